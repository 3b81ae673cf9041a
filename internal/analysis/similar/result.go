package similar

import (
	"slices"

	"citemap/internal/analysis"
	"citemap/internal/analysis/text"
)

// Hit is a related paper.
type Hit struct {
	Paper int32
	Score float64
	// The counts are summed over the given papers, like the scores of Coupling and
	// CoCitation: a reference shared with two of them counts twice.
	SharedReferences, SharedCiters int
	// TextSimilarity is the cosine to the given papers' centre, from 0 to 1.
	TextSimilarity float64
}

// Result holds the hits, and works out their reasons on request. It is safe for concurrent use.
type Result struct {
	Hits []Hit

	graph analysis.Graph
	texts *text.Index
	// These describe the given papers together.
	vector             text.Vector
	references, citers []int32
	voters             []analysis.Scored
}

// SharedReferences returns, by number, the papers cited by both a hit and a given paper.
func (r *Result) SharedReferences(hit int32) []int32 {
	return analysis.Intersect(r.references, r.graph.References(hit))
}

// SharedCiters returns, by number, the papers that cite both a hit and a given paper.
func (r *Result) SharedCiters(hit int32) []int32 {
	return analysis.Intersect(r.citers, r.graph.Citers(hit))
}

// SharedTerms returns up to limit words that a hit shares with the given papers, the most telling first.
func (r *Result) SharedTerms(hit int32, limit int) []string {
	return r.texts.SharedTerms(r.vector, hit, limit)
}

// Voters returns the neighbours of the given papers that voted for a hit by
// citing it, closest first. Only Combined has any.
func (r *Result) Voters(hit int32) []int32 {
	var voters []int32
	for _, voter := range r.voters {
		if _, cites := slices.BinarySearch(r.graph.References(voter.Paper), hit); cites {
			voters = append(voters, voter.Paper)
		}
	}
	return voters
}
