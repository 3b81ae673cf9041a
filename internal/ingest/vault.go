package ingest

import (
	"context"
	"path/filepath"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

func (w *Writer) isGone(source model.Source) bool {
	return source.Kind == model.SourceFile && w.options.IsGone != nil && w.options.IsGone(source)
}

// DropDeletedNotes unloads the notes of the Markdown files that within accepts
// and that are gone, and returns how many left the map.
func (w *Writer) DropDeletedNotes(ctx context.Context, within func(model.Source) bool) (dropped int, err error) {
	sources, err := w.store.Sources(ctx)
	var names []string
	var gone model.Sources
	for _, source := range sources {
		if file, isMarkdown := identity.CutMarkdown(source.Name); isMarkdown && within(source) && w.isGone(source) {
			names, gone = append(names, identity.FileName(filepath.ToSlash(file))), append(gone, source.ID)
		}
	}
	if err != nil || len(gone) == 0 {
		return 0, err
	}
	err = w.update(ctx, func(d *draft) error {
		removed, err := w.dropNotes(ctx, d, names, gone)
		dropped = removed.Notes
		return err
	})
	return dropped, err
}

func (w *Writer) dropNotes(ctx context.Context, d *draft, names []string, gone model.Sources) (removed model.Stats, err error) {
	table, err := d.readSources(ctx)
	if err != nil {
		return removed, err
	}
	if err := d.fetch(ctx, names); err != nil {
		return removed, err
	}
	var notes []model.Key
	var files model.Sources
	for key, note := range d.nodes {
		if note.EntryOf.Meets(gone) {
			notes = append(notes, key)
			// A vault that has moved has its old place among its sources too.
			files = files.With(slices.DeleteFunc(slices.Clone(note.EntryOf), func(id model.SourceID) bool { return !w.isGone(table.byID[id]) })...)
		}
	}
	// A note's file states only the note, and the papers whose ids it gives.
	edges, err := d.tx.Edges(ctx, notes, model.DrawsOn, model.Out)
	if err != nil {
		return removed, err
	}
	for _, edge := range edges {
		notes = append(notes, edge.To)
	}
	if removed, err = d.withdraw(ctx, model.Distinct(notes), files); err != nil {
		return removed, err
	}
	d.removeSources(files)
	return removed, nil
}

// release is a paper's id that a note's file gave and no longer does.
type release struct {
	id string
	// links are the note's links now, which may name the paper by another id.
	links  []string
	source model.SourceID
}

// releasePapers takes a file from the sources of the papers that it no longer names.
func (d *draft) releasePapers(ctx context.Context, releases []release) error {
	if err := d.fetch(ctx, model.Map(releases, func(r release) string { return r.id })); err != nil {
		return err
	}
	for _, r := range releases {
		for _, paper := range d.holding(r.id, model.KindPaper) {
			if slices.ContainsFunc(paper.IDs(), func(id string) bool { return slices.Contains(r.links, id) }) {
				continue
			}
			if paper.Sources = paper.Sources.Without(model.Sources{r.source}); len(paper.Sources) == 0 {
				delete(d.nodes, paper.Key)
			}
		}
	}
	return nil
}
