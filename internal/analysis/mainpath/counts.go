package mainpath

import (
	"math"
	"math/big"
	"slices"
)

// pathCounts uses big floats because the number of paths grows exponentially
// with a network's depth, and can pass the range of float64.
type pathCounts struct {
	// arriving counts the paths from a start to each node; leaving, those from it to an end.
	arriving, leaving []big.Float
	total             *big.Float
	scratch           big.Float
}

func (g *subgraph) countPaths(order []int32) *pathCounts {
	backwards := slices.Clone(order)
	slices.Reverse(backwards)
	counts := &pathCounts{arriving: accumulate(order, g.references), leaving: accumulate(backwards, g.citers), total: new(big.Float)}
	for _, node := range order {
		if g.endsPaths(node) {
			counts.total.Add(counts.total, &counts.arriving[node])
		}
	}
	return counts
}

// accumulate gives each node the sum over the nodes before it, or 1 if there are none.
func accumulate(order []int32, before [][]int32) []big.Float {
	sums := make([]big.Float, len(order))
	for _, node := range order {
		if len(before[node]) == 0 {
			sums[node].SetInt64(1)
		}
		for _, earlier := range before[node] {
			sums[node].Add(&sums[node], &sums[earlier])
		}
	}
	return sums
}

// through returns an edge's count and share, and a weight for summing. The
// weight is the count scaled by a power of two, so equal totals stay equal.
func (c *pathCounts) through(cited, citing int32) (count, share, weight float64) {
	paths := c.scratch.Mul(&c.arriving[cited], &c.leaving[citing])
	count = saturate(paths)
	weight, _ = new(big.Float).SetMantExp(paths, -c.total.MantExp(nil)).Float64()
	share, _ = paths.Quo(paths, c.total).Float64()
	return count, min(share, 1), weight
}

func saturate(x *big.Float) float64 {
	rounded, _ := x.Float64()
	return min(rounded, math.MaxFloat64)
}
