// Package corpus holds a citation graph as its files state it. It shares no code
// with citemap, so that it can say what the right answers are.
package corpus

import (
	"cmp"
	"slices"
)

// Paper is what the workloads ask about a paper.
type Paper struct {
	// ID is the id that a map gives it.
	ID string
	// Title and Date are empty, and Year is 0, where the files give none.
	Title, Date string
	Year        int
	// Reported is the citation count that the files claim.
	Reported int
}

// Number is a paper's place in Corpus.Papers.
type Number int32

// Corpus is a citation graph without self-citations or repeated edges.
type Corpus struct {
	Dir       string
	Papers    []Paper
	Citations int

	references, citers adjacency
}

// References returns the papers that p cites. The caller must not change the result.
func (c *Corpus) References(p Number) []Number { return c.references.of(p) }

// Citers returns the papers that cite p. The caller must not change the result.
func (c *Corpus) Citers(p Number) []Number { return c.citers.of(p) }

// All returns every paper, in the order of the files.
func (c *Corpus) All() []Number {
	all := make([]Number, len(c.Papers))
	for i := range all {
		all[i] = Number(i)
	}
	return all
}

// MostCited returns the first n of the papers by citation count, then by id.
func (c *Corpus) MostCited(papers []Number, n int) []Number {
	count := func(p Number) int { return max(c.Papers[p].Reported, len(c.Citers(p))) }
	return c.First(papers, n, func(a, b Number) int { return cmp.Compare(count(b), count(a)) })
}

// First returns the first n of the papers in an order, with ties broken by id.
func (c *Corpus) First(papers []Number, n int, order func(a, b Number) int) []Number {
	strict := func(a, b Number) int {
		if sign := order(a, b); sign != 0 {
			return sign
		}
		return cmp.Compare(c.Papers[a].ID, c.Papers[b].ID)
	}
	var first []Number
	for _, p := range papers {
		if place, _ := slices.BinarySearchFunc(first, p, strict); place < n {
			first = slices.Insert(first[:min(len(first), n-1)], place, p)
		}
	}
	return first
}
