package similar

import (
	"citemap/internal/analysis"
)

// Work is a paper outside a set, with the papers in the set that a citation joins it to, by number.
type Work struct {
	Paper  int32
	Linked []int32
}

// PriorWorks returns the papers that most of a set cite, and ties by number. A nil keep keeps all.
func (f *Finder) PriorWorks(set []int32, keep func(int32) bool, limit int) []Work {
	return f.works(set, f.graph.References, f.graph.Citers, keep, limit)
}

// DerivativeWorks returns the papers that cite most of a set, and ties by number. A nil keep keeps all.
func (f *Finder) DerivativeWorks(set []int32, keep func(int32) bool, limit int) []Work {
	return f.works(set, f.graph.Citers, f.graph.References, keep, limit)
}

func (f *Finder) works(set []int32, out, back func(int32) []int32, keep func(int32) bool, limit int) []Work {
	set = analysis.Set(set)
	links := f.tallies.Get()
	defer f.tallies.Put(links)
	for _, paper := range set {
		links.AddEach(out(paper), 1)
	}
	links.Drop(set)

	var works []Work
	for _, top := range links.Top(keep, limit) {
		works = append(works, Work{Paper: top.Paper, Linked: analysis.Intersect(set, back(top.Paper))})
	}
	return works
}
