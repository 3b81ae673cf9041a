package store

import (
	"iter"
	"slices"

	"citemap/internal/model"
)

// Changes is one batch of writes. A store applies its parts in the order of the fields.
type Changes struct {
	// Ledger replaces the map's ledger.
	Ledger        Ledger
	RemoveSources []model.SourceID
	AddSources    []model.Source

	RemoveDeletions []model.Deletion
	// AddDeletions holds only what is not there yet.
	AddDeletions []model.Deletion

	RemoveNames []Name
	RemoveEdges []model.Arc
	// RemoveNodes takes the nodes' edges with them.
	RemoveNodes []model.Key

	AddNodes    []*model.Node
	UpdateNodes []NodeUpdate
	// AddNames, like AddNodes and AddEdges, holds only what is not there yet.
	AddNames []Name
	// AddEdges join nodes that exist. They are written fastest in Arc order.
	AddEdges    []model.Edge
	UpdateEdges []model.Edge
}

// Name says that a node can be looked up by a text.
type Name struct {
	Text string
	Key  model.Key
}

// NodeUpdate carries the old node too, so that a store writes only what differs.
type NodeUpdate struct {
	Before, After *model.Node
}

// IsEmpty reports whether there is nothing to write but the ledger.
func (c *Changes) IsEmpty() bool {
	return len(c.RemoveSources)+len(c.AddSources)+len(c.RemoveDeletions)+len(c.AddDeletions)+
		len(c.RemoveNames)+len(c.RemoveEdges)+len(c.RemoveNodes)+len(c.AddNodes)+
		len(c.UpdateNodes)+len(c.AddNames)+len(c.AddEdges)+len(c.UpdateEdges) == 0
}

// BeyondNotes reports whether the changes touch anything but notes and their edges.
func (c *Changes) BeyondNotes() bool {
	other := func(key model.Key) bool { return key.Kind() != model.KindNote }
	otherEdge := func(edge model.Edge) bool { return other(edge.From) }
	otherName := func(name Name) bool { return other(name.Key) }
	return slices.ContainsFunc(c.RemoveNodes, other) ||
		slices.ContainsFunc(c.AddNodes, func(node *model.Node) bool { return other(node.Key) }) ||
		slices.ContainsFunc(c.UpdateNodes, func(update NodeUpdate) bool { return other(update.After.Key) }) ||
		slices.ContainsFunc(c.RemoveEdges, func(arc model.Arc) bool { return other(arc.From) }) ||
		slices.ContainsFunc(c.AddEdges, otherEdge) || slices.ContainsFunc(c.UpdateEdges, otherEdge) ||
		slices.ContainsFunc(c.AddNames, otherName) || slices.ContainsFunc(c.RemoveNames, otherName)
}

// Fans groups neighbouring edges that differ only in their target. It yields
// the first edge of each group and all the targets. Both stores write a fan
// much faster than its edges one by one.
func Fans(edges []model.Edge) iter.Seq2[model.Edge, []model.Key] {
	return func(yield func(model.Edge, []model.Key) bool) {
		for len(edges) > 0 {
			first := edges[0]
			var targets []model.Key
			for len(edges) > 0 && sameFan(first, edges[0]) {
				targets, edges = append(targets, edges[0].To), edges[1:]
			}
			if !yield(first, targets) {
				return
			}
		}
	}
}

func sameFan(a, b model.Edge) bool {
	return a.Kind == b.Kind && a.From == b.From && a.Rank == b.Rank && a.CiterRank == b.CiterRank &&
		slices.Equal(a.Sources, b.Sources)
}

// InArcOrder sorts edges and drops repeats, as Reader.Edges promises.
func InArcOrder(edges []model.Edge) []model.Edge {
	slices.SortFunc(edges, func(a, b model.Edge) int { return a.Compare(b.Arc) })
	return slices.CompactFunc(edges, func(a, b model.Edge) bool { return a.Arc == b.Arc })
}
