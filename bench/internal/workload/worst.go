package workload

import (
	"fmt"
	"slices"

	"citemap/bench/internal/corpus"
	"citemap/bench/internal/synth"
)

const subgraphNodes = 2000

// Worst returns the hardest questions that someone might ask in good faith.
// The corpus must have synth's lattice.
func Worst(c *corpus.Corpus) []*Workload {
	o := oracle{c}
	hub := o.MostCited(o.All(), 1)[0]
	// The first year has the fewest papers, so a walk goes far before it has enough of them.
	firstYear := o.Papers[0].Year
	inFirstYear := func(p corpus.Number) bool { return o.Papers[p].Year <= firstYear }
	subgraph := func(arguments string) string {
		return fmt.Sprintf(`subgraph(around: [%q], maxNodes: %d, %s) { nodes { id } edges { source target } }`,
			o.id(hub), subgraphNodes, arguments)
	}
	return []*Workload{
		single("reach, BOTH, 10 hops from the hub",
			fmt.Sprintf(`reach(from: [%q], follow: BOTH, maxHops: 10) %s`, o.id(hub), counted), o.reach(hub, corpus.Both, 10)),
		single("subgraph, 2,000 nodes around the hub",
			subgraph(`hops: 2`), o.subgraph(hub, 2, func(corpus.Number) bool { return true })),
		single(fmt.Sprintf("subgraph, 5 hops, only papers of %d", firstYear),
			subgraph(fmt.Sprintf(`hops: 5, filter: {yearTo: %d}`, firstYear)), o.subgraph(hub, 5, inFirstYear)),
		latticePaths(corpus.References),
		latticePaths(corpus.Both),
	}
}

// latticePaths checks only the chains' lengths: among so many, which are given is not promised.
func latticePaths(follow corpus.Follow) *Workload {
	return single(fmt.Sprintf("paths, %s, %d million chains", follow, synth.LatticeChains/1_000_000),
		fmt.Sprintf(`paths(from: %q, to: %q, follow: %s) { truncated nodes { hops } }`, synth.LatticeTop, synth.LatticeBottom, follow),
		object{"truncated": true, "nodes": slices.Repeat([]object{{"hops": synth.LatticeHops}}, chainCount)})
}

func (o oracle) subgraph(centre corpus.Number, hops int, picked func(corpus.Number) bool) object {
	nodes := []corpus.Number{centre}
	for _, level := range o.Levels(centre, corpus.Both, hops)[1:] {
		level = slices.DeleteFunc(level, func(p corpus.Number) bool { return !picked(p) })
		nodes = append(nodes, o.MostCited(level, subgraphNodes-len(nodes))...)
	}
	edges := []object{}
	for _, source := range nodes {
		for _, target := range nodes {
			if slices.Contains(o.References(source), target) {
				edges = append(edges, object{"source": o.id(source), "target": o.id(target)})
			}
		}
	}
	return object{"nodes": each(nodes, func(p corpus.Number) object { return object{"id": o.id(p)} }), "edges": edges}
}
