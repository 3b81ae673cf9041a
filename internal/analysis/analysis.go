// Package analysis declares what the algorithms in its subpackages share.
//
// The algorithms know papers only by number and touch no store. Each gives the
// same result on every run: none depends on map order, the clock or scheduling.
package analysis

import (
	"cmp"
	"slices"
)

// Graph is a citation graph whose papers are numbered from 0 to Len()-1. It may
// have cycles, but no paper cites itself. The lists are sorted and read-only.
//
// Ties go to the lower number, so the most cited papers should come first.
type Graph interface {
	Len() int
	References(paper int32) []int32
	Citers(paper int32) []int32
}

// Scored is a paper with its score in some ranking.
type Scored struct {
	Paper int32
	Score float64
}

// ByScore orders papers highest score first, and ties by number.
func ByScore(a, b Scored) int {
	switch {
	case a.Score > b.Score:
		return -1
	case a.Score < b.Score:
		return 1
	}
	return cmp.Compare(a.Paper, b.Paper)
}

// Set returns a sorted copy of papers without repeats.
func Set(papers []int32) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(papers)))
}

// Intersect returns what two sorted lists share. Its cost follows the shorter one.
func Intersect(a, b []int32) []int32 {
	if len(a) > len(b) {
		a, b = b, a
	}
	var shared []int32
	for _, paper := range a {
		at, found := slices.BinarySearch(b, paper)
		if found {
			shared = append(shared, paper)
		}
		b = b[at:]
	}
	return shared
}
