package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"citemap/internal/atlas"
	"citemap/internal/ingest"
	"citemap/internal/model"
	"citemap/internal/store"
	"citemap/loader"
)

func (r mutationResolver) SaveNote(ctx context.Context, input NoteInput) (*atlas.Note, error) {
	c := r.check()
	note, seen := c.note(input), atlas.Seen{ID: valueOf(input.ID), Revision: input.Revision}
	return then(c, func() (*atlas.Note, error) { return r.atlas.SaveNote(ctx, seen, note, input.DrawsOn) })
}

func (r mutationResolver) DeleteNote(ctx context.Context, id string, revision *int) (*string, error) {
	return r.atlas.Delete(ctx, model.KindNote, atlas.Seen{ID: id, Revision: revision})
}

func (r mutationResolver) AddPaper(ctx context.Context, input PaperInput) (*atlas.Paper, error) {
	c := r.check()
	paper := c.paper(input)
	return then(c, func() (*atlas.Paper, error) { return r.atlas.AddPaper(ctx, paper) })
}

func (r mutationResolver) CorrectPaper(ctx context.Context, id string, input PaperInput, revision *int) (*atlas.Paper, error) {
	c := r.check()
	paper := c.paper(input)
	return then(c, func() (*atlas.Paper, error) {
		return r.atlas.CorrectPaper(ctx, atlas.Seen{ID: id, Revision: revision}, paper)
	})
}

func (r mutationResolver) MergePapers(ctx context.Context, ids []string) (*atlas.Paper, error) {
	c := r.check()
	c.ids("ids", ids)
	return then(c, func() (*atlas.Paper, error) { return r.atlas.MergePapers(ctx, ids) })
}

func (r mutationResolver) DismissDuplicates(ctx context.Context, ids []string) ([]*atlas.Paper, error) {
	c := r.check()
	c.ids("ids", ids)
	return then(c, func() ([]*atlas.Paper, error) { return r.atlas.DismissDuplicates(ctx, ids) })
}

func (r mutationResolver) DeletePaper(ctx context.Context, id string, revision *int) (*string, error) {
	return r.atlas.Delete(ctx, model.KindPaper, atlas.Seen{ID: id, Revision: revision})
}

func (r mutationResolver) AddCitation(ctx context.Context, from, to string) (*atlas.Paper, error) {
	return r.atlas.Cite(ctx, (*ingest.Editor).Link, from, to)
}

func (r mutationResolver) RemoveCitation(ctx context.Context, from, to string) (*atlas.Paper, error) {
	return r.atlas.Cite(ctx, (*ingest.Editor).Unlink, from, to)
}

func (r mutationResolver) CreateDirection(ctx context.Context, title string, area *string) (*atlas.Direction, error) {
	c := r.check()
	title = c.title(title)
	return then(c, func() (*atlas.Direction, error) { return r.atlas.CreateDirection(ctx, title, valueOf(area)) })
}

func (r mutationResolver) RenameDirection(ctx context.Context, id, title string, revision *int) (*atlas.Direction, error) {
	c := r.check()
	title = c.title(title)
	return then(c, func() (*atlas.Direction, error) {
		return r.atlas.RenameDirection(ctx, atlas.Seen{ID: id, Revision: revision}, title)
	})
}

func (r mutationResolver) DeleteDirection(ctx context.Context, id string, revision *int) (*string, error) {
	return r.atlas.Delete(ctx, model.KindDirection, atlas.Seen{ID: id, Revision: revision})
}

func (r mutationResolver) PlacePapers(ctx context.Context, papers []string, direction string) (*atlas.Direction, error) {
	return r.place(ctx, (*ingest.Editor).Link, papers, direction)
}

func (r mutationResolver) UnplacePapers(ctx context.Context, papers []string, direction string) (*atlas.Direction, error) {
	return r.place(ctx, (*ingest.Editor).Unlink, papers, direction)
}

func (r mutationResolver) place(ctx context.Context, link atlas.Linking, papers []string, direction string) (*atlas.Direction, error) {
	c := r.check()
	c.ids("papers", papers)
	return then(c, func() (*atlas.Direction, error) { return r.atlas.Place(ctx, link, papers, direction) })
}

func (r mutationResolver) AcceptSuggestion(ctx context.Context, paper string, direction *string) (*atlas.Paper, error) {
	return r.atlas.AcceptSuggestion(ctx, paper, valueOf(direction))
}

func (r mutationResolver) ForgetEdits(ctx context.Context, id string) (*bool, error) {
	forgot, err := r.atlas.ForgetEdits(ctx, id)
	return &forgot, err
}

func (r mutationResolver) Upload(ctx context.Context, file graphql.Upload, strict *bool, namespace *string, columns []string, dateOrder, paper *string,
) (report *loader.UploadReport, err error) {
	upload := loader.Upload{Name: file.Filename, Content: file.File, MaxBytes: r.limits.DecompressedBytes}
	options := loader.Options{Strict: valueOf(strict), Namespace: valueOf(namespace), Columns: columns, DateOrder: valueOf(dateOrder), Paper: valueOf(paper)}
	err = r.atlas.Write(ctx, func(st store.Store) (err error) {
		report, err = loader.LoadUpload(ctx, st, upload, options)
		return err
	})
	return report, err
}

func (r mutationResolver) Unload(ctx context.Context, source string) (*atlas.UnloadReport, error) {
	return r.atlas.Unload(ctx, source)
}
