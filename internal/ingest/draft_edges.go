package ingest

import (
	"context"
	"slices"

	"citemap/internal/model"
	"citemap/internal/store"
)

// edgeDraft collects what a transaction says about edges. Keys may be those of
// nodes that were merged away later.
type edgeDraft struct {
	stated []statedEdge
	// lists replace the ranks of one side of a node.
	lists map[rankedList][]model.Key
	// followed are the notes whose links were followed.
	followed map[model.Key]bool
}

type statedEdge struct {
	model.Edge
	// tally is nil for an edge that is only being moved.
	tally *Tally
}

// rankedList names a ranked list: a page's references or citers, or what a note draws on.
type rankedList struct {
	owner  model.Key
	kind   model.EdgeKind
	follow model.Follow
}

func (d *draft) state(arc model.Arc, sources model.Sources, tally *Tally) {
	d.edges.stated = append(d.edges.stated, statedEdge{model.Edge{Arc: arc, Sources: sources}, tally})
}

// diffEdges works out which edges to add, update and remove.
func (d *draft) diffEdges(ctx context.Context) error {
	if err := d.moveEdges(ctx); err != nil {
		return err
	}
	lists := make(map[rankedList][]model.Key, len(d.edges.lists))
	for list, members := range d.edges.lists {
		list.owner = d.current(list.owner)
		lists[list] = model.Map(members, d.current)
	}
	stated, err := d.dropDeletedEdges(ctx, d.statedInOrder())
	if err != nil {
		return err
	}
	stored, err := d.storedAround(ctx, stated, lists)
	if err != nil {
		return err
	}
	for len(stated)+len(stored) > 0 {
		var before *model.Edge
		var after model.Edge
		if len(stated) == 0 || len(stored) > 0 && stored[0].Compare(stated[0].Arc) <= 0 {
			before, after, stored = &stored[0], stored[0], stored[1:]
		} else {
			after.Arc = stated[0].Arc
		}
		// The edges that a note's links lead to have the note's sources, and no others.
		if after.Kind == model.DrawsOn && d.edges.followed[after.From] {
			after.Sources = nil
		}
		for known := before != nil; len(stated) > 0 && stated[0].Arc == after.Arc; known, stated = true, stated[1:] {
			after = combine(after, stated[0].Edge)
			stated[0].count(known)
		}
		d.recordEdge(before, after, lists)
	}
	return nil
}

// moveEdges restates the edges of stored nodes that were merged away.
func (d *draft) moveEdges(ctx context.Context) error {
	var gone []model.Key
	for key := range d.joined {
		if !d.isNew(key) {
			gone = append(gone, key)
		}
	}
	if len(gone) == 0 {
		return nil
	}
	for _, kind := range model.EdgeKinds() {
		edges, err := d.tx.Edges(ctx, gone, kind, model.Both)
		if err != nil {
			return err
		}
		for _, edge := range edges {
			d.edges.stated = append(d.edges.stated, statedEdge{Edge: edge})
		}
	}
	return nil
}

// statedInOrder returns the stated edges under their final keys, without loops.
func (d *draft) statedInOrder() []statedEdge {
	stated := d.edges.stated[:0]
	for _, edge := range d.edges.stated {
		edge.From, edge.To = d.current(edge.From), d.current(edge.To)
		if edge.From != edge.To {
			stated = append(stated, edge)
		} else if edge.tally != nil && edge.Kind == model.Cites {
			edge.tally.SelfCitations++
		}
	}
	// The earlier source, which has the lower number, is the one that added the edge.
	slices.SortFunc(stated, func(a, b statedEdge) int {
		if order := a.Compare(b.Arc); order != 0 {
			return order
		}
		return slices.Compare(a.Sources, b.Sources)
	})
	return stated
}

// storedAround reads, in Arc order, every stored edge that the draft may affect.
func (d *draft) storedAround(ctx context.Context, stated []statedEdge, lists map[rankedList][]model.Key) ([]model.Edge, error) {
	ends := map[rankedList][]model.Key{}
	for _, edge := range stated {
		if !d.isNew(edge.From) && !d.isNew(edge.To) {
			side := rankedList{kind: edge.Kind, follow: model.Out}
			ends[side] = append(ends[side], edge.From)
		}
	}
	for list := range lists {
		if !d.isNew(list.owner) {
			side := rankedList{kind: list.kind, follow: list.follow}
			ends[side] = append(ends[side], list.owner)
		}
	}
	var stored []model.Edge
	for side, keys := range ends {
		edges, err := d.tx.Edges(ctx, model.Distinct(keys), side.kind, side.follow)
		if err != nil {
			return nil, err
		}
		// Most batches have one side, whose edges need no copy.
		if stored == nil {
			stored = edges
		} else {
			stored = store.InArcOrder(append(stored, edges...))
		}
	}
	if len(d.joined) == 0 {
		return stored, nil
	}
	// Edges of a node that was merged away go with it.
	return slices.DeleteFunc(stored, func(edge model.Edge) bool {
		return d.current(edge.From) != edge.From || d.current(edge.To) != edge.To
	}), nil
}

// combine unites two statements of one edge. The better rank stands.
func combine(a, b model.Edge) model.Edge {
	better := func(a, b int) int {
		if a == 0 || b == 0 {
			return max(a, b)
		}
		return min(a, b)
	}
	a.Rank, a.CiterRank = better(a.Rank, b.Rank), better(a.CiterRank, b.CiterRank)
	if a.Sources == nil {
		a.Sources = b.Sources
	} else {
		a.Sources = a.Sources.With(b.Sources...)
	}
	return a
}

func (e statedEdge) count(known bool) {
	switch {
	case e.tally == nil:
	case e.Kind == model.Cites && known:
		e.tally.KnownEdges++
	case !known:
		e.tally.Added.CountEdge(e.Kind)
	}
}

// recordEdge ranks an edge by the lists that cover it, and notes how it changed.
func (d *draft) recordEdge(before *model.Edge, after model.Edge, lists map[rankedList][]model.Key) {
	wanted := true
	if members, listed := lists[rankedList{after.From, after.Kind, model.Out}]; listed {
		after.Rank = slices.Index(members, after.To) + 1
		// A page lists some of a paper's references; a note lists all that it draws on.
		wanted = after.Rank > 0 || after.Kind != model.DrawsOn
	}
	if members, listed := lists[rankedList{after.To, after.Kind, model.In}]; listed {
		after.CiterRank = slices.Index(members, after.From) + 1
	}
	switch {
	case before == nil && wanted:
		d.changes.AddEdges = append(d.changes.AddEdges, after)
	case before == nil:
	case !wanted:
		d.changes.RemoveEdges = append(d.changes.RemoveEdges, after.Arc)
	case before.Rank != after.Rank || before.CiterRank != after.CiterRank || !slices.Equal(before.Sources, after.Sources):
		d.changes.UpdateEdges = append(d.changes.UpdateEdges, after)
	}
}
