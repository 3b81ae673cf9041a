package atlas

import (
	"context"
	"slices"

	"citemap/internal/model"
	"citemap/internal/walk"
)

// ReachConnection is a page of the papers that a walk found.
type ReachConnection struct {
	*PaperConnection
	// CountByHop has an entry for every hop allowed, from the first.
	CountByHop []int
}

// Reach returns each paper within some hops of the starts, once, nearest first.
func (v *View) Reach(ctx context.Context, from []string, route walk.Walk, filter Filter, paging Paging) (*ReachConnection, error) {
	query, err := v.resolveQuery(ctx, filter, paging, byDistance)
	if err != nil {
		return nil, err
	}
	starts, err := v.papersMeantBy(ctx, from)
	if err != nil {
		return nil, err
	}
	reached := walk.Reached{CountByHop: make([]int, route.MaxHops)}
	if len(starts) > 0 && route.MaxHops > 0 {
		reached, err = v.walker.Reach(ctx, starts, route, query)
	}
	return &ReachConnection{connect(v.newLevel(), reached.Page, byDistance, newPaper), reached.CountByHop}, err
}

// papersMeantBy returns the papers named, with those of the notes and directions named.
func (v *View) papersMeantBy(ctx context.Context, spellings []string) ([]model.Key, error) {
	rows, err := v.require(ctx, spellings, anyKind)
	if err != nil {
		return nil, err
	}
	keys := keysOf(rows)
	// An area's parts come in before the placements are followed.
	for _, step := range []step{
		{model.KindNote, model.DrawsOn, model.Out},
		{model.KindDirection, model.PartOf, model.In},
		{model.KindDirection, model.PlacedIn, model.In},
	} {
		found, err := step.take(ctx, v.walker, keys)
		if err != nil {
			return nil, err
		}
		keys = slices.Concat(keys, found)
	}
	return model.Distinct(model.KeysOfKind(keys, model.KindPaper)), nil
}

func keysOf(rows []walk.Row) []model.Key {
	return model.Map(rows, func(row walk.Row) model.Key { return row.Key })
}

// step leads from nodes of one kind along one kind of edge.
type step struct {
	from   model.NodeKind
	edge   model.EdgeKind
	follow model.Follow
}

// take returns the nodes that the step leads to from those keys that it applies to.
func (s step) take(ctx context.Context, walker walk.Walker, keys []model.Key) ([]model.Key, error) {
	if keys = model.KeysOfKind(keys, s.from); len(keys) == 0 {
		return nil, nil
	}
	return walker.Adjacent(ctx, keys, s.edge, s.follow)
}
