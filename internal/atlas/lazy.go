package atlas

import (
	"context"

	"citemap/internal/index"
	"citemap/internal/model"
	"citemap/internal/walk"
)

// lazyWalker stands in for an index that is not built yet. Look-ups go to the
// store, and only a traversal waits for the index.
type lazyWalker struct {
	walk.Finder
	index func(context.Context) (*index.Index, error)
}

func onIndex[T any](ctx context.Context, w lazyWalker, ask func(*index.Index) (T, error)) (T, error) {
	x, err := w.index(ctx)
	if err != nil {
		var nothing T
		return nothing, err
	}
	return ask(x)
}

func (w lazyWalker) List(ctx context.Context, query walk.Query) (walk.Page, error) {
	return onIndex(ctx, w, func(x *index.Index) (walk.Page, error) { return x.List(ctx, query) })
}

func (w lazyWalker) Among(ctx context.Context, papers []model.Key, query walk.Query) (walk.Page, error) {
	return onIndex(ctx, w, func(x *index.Index) (walk.Page, error) { return x.Among(ctx, papers, query) })
}

func (w lazyWalker) Members(ctx context.Context, directions []model.Key, query walk.Query) (pages, error) {
	return onIndex(ctx, w, func(x *index.Index) (pages, error) { return x.Members(ctx, directions, query) })
}

func (w lazyWalker) Neighbours(ctx context.Context, papers []model.Key, follow model.Follow, query walk.Query) (pages, error) {
	return onIndex(ctx, w, func(x *index.Index) (pages, error) { return x.Neighbours(ctx, papers, follow, query) })
}

func (w lazyWalker) Adjacent(ctx context.Context, keys []model.Key, kind model.EdgeKind, follow model.Follow) ([]model.Key, error) {
	return onIndex(ctx, w, func(x *index.Index) ([]model.Key, error) { return x.Adjacent(ctx, keys, kind, follow) })
}

func (w lazyWalker) Reach(ctx context.Context, starts []model.Key, route walk.Walk, query walk.Query) (walk.Reached, error) {
	return onIndex(ctx, w, func(x *index.Index) (walk.Reached, error) { return x.Reach(ctx, starts, route, query) })
}

func (w lazyWalker) Paths(ctx context.Context, from, to model.Key, route walk.Walk, first int) (walk.Chains, error) {
	return onIndex(ctx, w, func(x *index.Index) (walk.Chains, error) { return x.Paths(ctx, from, to, route, first) })
}

func (w lazyWalker) EdgesAmong(ctx context.Context, keys []model.Key, kind model.EdgeKind) ([]walk.Pair, error) {
	return onIndex(ctx, w, func(x *index.Index) ([]walk.Pair, error) { return x.EdgesAmong(ctx, keys, kind) })
}
