package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// Area is a group of directions that citemap found.
type Area struct {
	Title      string
	Directions []Direction
}

// Direction is a group of papers that citemap found.
type Direction struct {
	Title string
	// Summary says what sets it apart.
	Summary string
	Papers  []model.Key
}

var discovery = model.Source{Kind: model.SourceService, Name: "citemap discover"}

// ReplaceDiscovered puts new discovered directions in place of all the earlier
// ones, and leaves stated ones alone. The swap, with as many placements as one
// batch holds, is a single transaction.
func ReplaceDiscovered(ctx context.Context, st store.Store, areas []Area) error {
	w := NewWriter(st, Options{})
	var left []model.Edge
	err := w.update(ctx, func(d *draft) error {
		// Under the lock, no other run can add any between this scan and the commit.
		old, err := discoveredKeys(ctx, st)
		if err != nil {
			return err
		}
		if err := d.remove(ctx, old); err != nil {
			return err
		}
		sources, err := d.readSources(ctx)
		if err != nil {
			return err
		}
		left, err = d.placeSome(ctx, d.addDiscovered(areas, model.Sources{d.number(discovery, sources).ID}))
		return err
	})
	for len(left) > 0 && err == nil {
		batch := left
		err = w.update(ctx, func(d *draft) (err error) {
			left, err = d.placeSome(ctx, batch)
			return err
		})
	}
	return err
}

func discoveredKeys(ctx context.Context, st store.Store) (keys []model.Key, err error) {
	err = store.EachNode(ctx, st, model.KindDirection, store.FieldsNamed("discovered"), func(node *model.Node) {
		if node.Discovered {
			keys = append(keys, node.Key)
		}
	})
	return keys, err
}

// addDiscovered makes the directions, and returns the placements that are yet to be stated.
func (d *draft) addDiscovered(areas []Area, sources model.Sources) (placements []model.Edge) {
	add := func(area, title string) *model.Node {
		node := d.create(model.KindDirection)
		node.ID, node.Title, node.Sources = identity.DiscoveredID(area, title), title, sources
		node.IsArea, node.Discovered = area == "", true
		return node
	}
	for _, area := range areas {
		whole := add("", area.Title)
		for _, direction := range area.Directions {
			part := add(area.Title, direction.Title)
			part.Summary = direction.Summary
			d.state(model.Arc{Kind: model.PartOf, From: part.Key, To: whole.Key}, sources, nil)
			for _, paper := range direction.Papers {
				placements = append(placements, model.Edge{Arc: model.Arc{Kind: model.PlacedIn, From: paper, To: part.Key}, Sources: sources})
			}
		}
	}
	return store.InArcOrder(placements)
}

// placeSome states a batch of the placements, but none whose ends have gone meanwhile, and returns the rest.
func (d *draft) placeSome(ctx context.Context, placements []model.Edge) (left []model.Edge, err error) {
	const atOnce = 30_000
	batch := placements[:min(atOnce, len(placements))]
	var ends []model.Key
	for _, placement := range batch {
		ends = append(ends, placement.From, placement.To)
	}
	if err := d.fetchNodes(ctx, slices.DeleteFunc(ends, d.isNew)); err != nil {
		return nil, err
	}
	for _, placement := range batch {
		if d.nodes[placement.From] != nil && d.nodes[placement.To] != nil {
			d.state(placement.Arc, placement.Sources, nil)
		}
	}
	return placements[len(batch):], nil
}
