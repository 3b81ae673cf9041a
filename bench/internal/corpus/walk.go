package corpus

import "slices"

// Follow is a way to follow citations, spelt as in the API.
type Follow string

// The ways to follow citations.
const (
	References Follow = "REFERENCES"
	CitedBy    Follow = "CITED_BY"
	Both       Follow = "BOTH"
)

func (c *Corpus) neighbours(p Number, follow Follow) []Number {
	switch follow {
	case References:
		return c.References(p)
	case CitedBy:
		return c.Citers(p)
	default:
		return slices.Concat(c.References(p), c.Citers(p))
	}
}

// Levels returns the papers whose least distance from start is 0, 1, and so on up to hops.
func (c *Corpus) Levels(start Number, follow Follow, hops int) [][]Number {
	seen := make([]bool, len(c.Papers))
	seen[start] = true
	levels := make([][]Number, hops+1)
	levels[0] = []Number{start}
	for hop := range hops {
		for _, p := range levels[hop] {
			for _, next := range c.neighbours(p, follow) {
				if !seen[next] {
					seen[next] = true
					levels[hop+1] = append(levels[hop+1], next)
				}
			}
		}
	}
	return levels
}

// Chains returns the first n shortest chains of references from a paper to the
// start of levels, which followed CitedBy. The paper must be in the last level.
func (c *Corpus) Chains(from Number, levels [][]Number, n int) [][]Number {
	chains := [][]Number{{from}}
	for _, level := range slices.Backward(levels[:len(levels)-1]) {
		var longer [][]Number
		for _, chain := range chains {
			references := slices.Clone(c.References(chain[len(chain)-1]))
			nearer := slices.DeleteFunc(references, func(p Number) bool { return !slices.Contains(level, p) })
			for _, p := range c.MostCited(nearer, n-len(longer)) {
				longer = append(longer, append(slices.Clip(chain), p))
			}
		}
		chains = longer
	}
	return chains
}
