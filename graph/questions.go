package graph

import (
	"context"

	"citemap/internal/analysis/similar"
	"citemap/internal/atlas"
	"citemap/internal/model"
)

// These resolvers give rankings, which have a first but no further pages.

func (r queryResolver) Search(ctx context.Context, query string, kinds []model.NodeKind, first *int) (*atlas.SearchResult, error) {
	if kinds == nil {
		kinds = model.NodeKinds()
	}
	return top(r.check(), first, func(first int) (*atlas.SearchResult, error) { return viewOf(ctx).Search(ctx, query, kinds, first) })
}

func (r queryResolver) Similar(ctx context.Context, to []string, by *similar.Method, filter *PaperFilter, first *int) (*atlas.SimilarResult, error) {
	c := r.check()
	c.ids("to", to)
	method := given(c, "by", by)
	return top(c, first, func(first int) (*atlas.SimilarResult, error) {
		return viewOf(ctx).Similar(ctx, to, method, filterOf(filter), first)
	})
}

func (r queryResolver) PriorWorks(ctx context.Context, of []string, filter *PaperFilter, first *int) (*atlas.LinkedPapers, error) {
	return r.works(ctx, of, model.Out, filter, first)
}

func (r queryResolver) DerivativeWorks(ctx context.Context, of []string, filter *PaperFilter, first *int) (*atlas.LinkedPapers, error) {
	return r.works(ctx, of, model.In, filter, first)
}

func (r queryResolver) works(ctx context.Context, of []string, follow model.Follow, filter *PaperFilter, first *int) (*atlas.LinkedPapers, error) {
	c := r.check()
	c.ids("of", of)
	return top(c, first, func(first int) (*atlas.LinkedPapers, error) {
		return viewOf(ctx).Works(ctx, of, follow, filterOf(filter), first)
	})
}

func (r queryResolver) MainPath(ctx context.Context, of []string) (*atlas.MainPath, error) {
	c := r.check()
	c.ids("of", of)
	return then(c, func() (*atlas.MainPath, error) { return viewOf(ctx).MainPath(ctx, of) })
}

func (r queryResolver) ReadingOrder(ctx context.Context, of, alreadyRead []string, first *int) (*atlas.ReadingOrder, error) {
	c := r.check()
	c.ids("of", of)
	c.ids("alreadyRead", alreadyRead)
	return top(c, first, func(first int) (*atlas.ReadingOrder, error) {
		return viewOf(ctx).ReadingOrder(ctx, of, alreadyRead, first)
	})
}

func (r queryResolver) Ask(ctx context.Context, question string, notes, papers *int) (*atlas.Inquiry, error) {
	c := r.check()
	mostNotes, mostPapers := c.size("notes", notes), c.size("papers", papers)
	return then(c, func() (*atlas.Inquiry, error) { return viewOf(ctx).Ask(ctx, question, mostNotes, mostPapers) })
}

func (r directionResolver) KeyPapers(ctx context.Context, direction *atlas.Direction, first *int) ([]*atlas.LinkedPaper, error) {
	return top(r.check(), first, func(first int) ([]*atlas.LinkedPaper, error) { return direction.KeyPapers(ctx, first) })
}

func (r directionResolver) Newest(ctx context.Context, direction *atlas.Direction, first *int) ([]*atlas.Paper, error) {
	return top(r.check(), first, func(first int) ([]*atlas.Paper, error) { return direction.Newest(ctx, first) })
}

func (r directionResolver) BuildsOn(ctx context.Context, direction *atlas.Direction, first *int) ([]*atlas.DirectionLink, error) {
	return top(r.check(), first, func(first int) ([]*atlas.DirectionLink, error) { return direction.Flows(ctx, model.Out, first) })
}

func (r directionResolver) Feeds(ctx context.Context, direction *atlas.Direction, first *int) ([]*atlas.DirectionLink, error) {
	return top(r.check(), first, func(first int) ([]*atlas.DirectionLink, error) { return direction.Flows(ctx, model.In, first) })
}

func (r directionResolver) Suggestions(ctx context.Context, direction *atlas.Direction, first *int) ([]*atlas.Suggestion, error) {
	return top(r.check(), first, func(first int) ([]*atlas.Suggestion, error) { return direction.Suggestions(ctx, first) })
}

func (r noteResolver) Related(ctx context.Context, note *atlas.Note, kind *atlas.NoteKind, first *int) ([]*atlas.RelatedNote, error) {
	return top(r.check(), first, func(first int) ([]*atlas.RelatedNote, error) { return note.Related(ctx, kind, first) })
}

func (r noteResolver) Review(ctx context.Context, note *atlas.Note, first *int) (*atlas.Review, error) {
	return top(r.check(), first, func(first int) (*atlas.Review, error) { return note.Review(ctx, first) })
}

func (r mainPathResolver) Heaviest(_ context.Context, path *atlas.MainPath, first *int) ([]*atlas.SearchPathEdge, error) {
	return top(r.check(), first, func(first int) ([]*atlas.SearchPathEdge, error) { return path.Heaviest(first), nil })
}

func top[T any](c *checker, first *int, rank func(first int) (T, error)) (T, error) {
	count := c.first(first)
	return then(c, func() (T, error) { return rank(count) })
}
