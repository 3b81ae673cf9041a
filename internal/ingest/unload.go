package ingest

import (
	"context"
	"slices"

	"citemap/internal/model"
	"citemap/internal/store"
)

// A source with more nodes than unloadAtOnce is unloaded in steps of unloadStep.
const (
	unloadAtOnce = 30_000
	unloadStep   = 5000
)

// Unload removes what only the given sources stated, and counts it. It restores
// no field and undoes no merge. If it is interrupted, running it again completes it.
func Unload(ctx context.Context, st store.Store, sources model.Sources) (removed model.Stats, err error) {
	w := NewWriter(st, Options{})
	var left []model.Key
	for done := false; !done && err == nil; {
		var step model.Stats
		keys := left
		err = w.update(ctx, func(d *draft) (err error) {
			batch := keys
			// The last step looks under the lock, so that no load can add to the source behind it.
			if done = false; len(keys) == 0 {
				if batch, err = statedBy(ctx, st, sources); err != nil {
					return err
				}
				done = len(batch) <= unloadAtOnce
			}
			if left = nil; !done {
				batch, left = batch[:min(unloadStep, len(batch))], batch[min(unloadStep, len(batch)):]
			}
			if step, err = d.withdraw(ctx, batch, sources); done {
				d.removeSources(sources)
			}
			return err
		})
		if err == nil {
			removed = removed.Plus(step)
		}
	}
	return removed, err
}

func statedBy(ctx context.Context, st store.Store, sources model.Sources) (keys []model.Key, err error) {
	err = st.Scan(ctx, func(scanner store.Scanner) error {
		for _, kind := range model.NodeKinds() {
			err := scanner.ScanNodes(ctx, kind, store.FieldsNamed("sources"), func(node *model.Node) {
				if node.Sources.Meets(sources) {
					keys = append(keys, node.Key)
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	// Newest first: those cite the rest, so few edges go uncounted with their targets.
	slices.Sort(keys)
	slices.Reverse(keys)
	return keys, err
}

// removeSources counts as a removal, which tells a load under way to number its sources again.
func (d *draft) removeSources(sources model.Sources) {
	d.ledger.Removals++
	d.changes.RemoveSources = sources
}

// withdraw takes the sources from the nodes and from the edges that leave them,
// and removes whatever is left with none. A source that states an edge also states the node that it leaves.
func (d *draft) withdraw(ctx context.Context, keys []model.Key, sources model.Sources) (removed model.Stats, err error) {
	nodes, err := d.read(ctx, keys)
	if err != nil {
		return removed, err
	}
	var gone []model.Key
	for _, node := range nodes {
		if forget(node, sources); len(node.Sources) == 0 {
			gone = append(gone, node.Key)
			delete(d.nodes, node.Key)
			removed.CountNode(node.Key.Kind())
		}
	}
	for _, kind := range model.EdgeKinds() {
		edges, err := d.tx.Edges(ctx, keys, kind, model.Out)
		if err != nil {
			return removed, err
		}
		for _, edge := range edges {
			d.withdrawEdge(edge, sources, &removed)
		}
	}
	if err := d.awaitAgain(ctx, gone, sources); err != nil {
		return removed, err
	}
	linking, err := d.drawingOn(ctx, gone)
	if err != nil {
		return removed, err
	}
	return removed, d.relink(ctx, linking)
}

func (d *draft) withdrawEdge(edge model.Edge, sources model.Sources, removed *model.Stats) {
	if !edge.Sources.Meets(sources) {
		return
	}
	if edge.Sources = edge.Sources.Without(sources); len(edge.Sources) > 0 {
		d.changes.UpdateEdges = append(d.changes.UpdateEdges, edge)
		return
	}
	removed.CountEdge(edge.Kind)
	// A node takes its edges with it, which is faster.
	if d.nodes[edge.From] != nil {
		d.changes.RemoveEdges = append(d.changes.RemoveEdges, edge.Arc)
	}
}

// forget drops all that a node remembers of the sources.
func forget(node *model.Node, sources model.Sources) {
	node.Sources, node.EntryOf = node.Sources.Without(sources), node.EntryOf.Without(sources)
	node.Waiting = slices.DeleteFunc(slices.Clone(node.Waiting), func(w model.Waiting) bool { return sources.Has(w.Source) })
	node.Marks = slices.DeleteFunc(slices.Clone(node.Marks), func(mark string) bool {
		source, _, _ := splitMark(mark)
		return sources.Has(source)
	})
	if node.Key.Kind() == model.KindPaper {
		setTaggings(node, slices.DeleteFunc(slices.Clone(node.TaggedBy), func(t model.Tagging) bool { return sources.Has(t.Source) }))
	} else if len(node.EntryOf) == 0 {
		node.Links = nil
	}
}
