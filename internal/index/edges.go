package index

import (
	"context"
	"slices"

	"citemap/internal/model"
	"citemap/internal/walk"
)

// Adjacent implements walk.Walker.
func (x *Index) Adjacent(ctx context.Context, keys []model.Key, kind model.EdgeKind, follow model.Follow) ([]model.Key, error) {
	if kind == model.Cites {
		return x.adjacentPapers(keys, follow), ctx.Err()
	}
	var adjacent []model.Key
	for _, way := range []model.Follow{model.Out, model.In} {
		if follow&way == 0 {
			continue
		}
		for _, key := range keys {
			for _, far := range x.farEnds(end{key, way}, kind) {
				adjacent = append(adjacent, far.key)
			}
		}
	}
	return model.Distinct(adjacent), ctx.Err()
}

func (x *Index) adjacentPapers(keys []model.Key, follow model.Follow) []model.Key {
	scratch := x.borrow()
	defer x.giveBack(scratch)
	papers := x.ordinalsOf(keys)
	for _, way := range x.ways(follow) {
		for _, paper := range papers {
			// Starting a search marks papers without walking, and drops the repeats.
			scratch.forward.start(nil, way.of(paper)...)
		}
	}
	return model.Distinct(model.Map(scratch.forward.found, x.keyOf))
}

// EdgesAmong implements walk.Walker.
func (x *Index) EdgesAmong(_ context.Context, keys []model.Key, kind model.EdgeKind) ([]walk.Pair, error) {
	if kind == model.Cites {
		return x.citationsAmong(keys), nil
	}
	places := make(map[model.Key]int32, len(keys))
	for place, key := range keys {
		places[key] = int32(place)
	}
	var pairs []walk.Pair
	for from, key := range keys {
		for _, far := range x.farEnds(end{key, model.Out}, kind) {
			if to, among := places[far.key]; among {
				pairs = append(pairs, walk.Pair{From: int32(from), To: to})
			}
		}
	}
	slices.SortFunc(pairs, walk.Pair.Compare)
	return pairs, nil
}

func (x *Index) citationsAmong(keys []model.Key) []walk.Pair {
	scratch := x.borrow()
	defer x.giveBack(scratch)
	eachPaper := func(visit func(place int32, paper ordinal)) {
		for place, key := range keys {
			if paper, ok := x.ordinalOf(key); ok {
				visit(int32(place), paper)
			}
		}
	}
	references := 0
	eachPaper(func(place int32, paper ordinal) {
		scratch.notes[paper] = place + 1
		references += len(x.references.of(paper))
	})
	defer eachPaper(func(_ int32, paper ordinal) { scratch.notes[paper] = 0 })

	pairs := make([]walk.Pair, 0, references)
	var targets []int32
	eachPaper(func(from int32, paper ordinal) {
		targets = targets[:0]
		for _, cited := range x.references.of(paper) {
			if place := scratch.notes[cited]; place != 0 {
				targets = append(targets, place-1)
			}
		}
		slices.Sort(targets)
		for _, to := range targets {
			pairs = append(pairs, walk.Pair{From: from, To: to})
		}
	})
	return pairs
}
