package atlas

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/ingest"
	"citemap/internal/model"
	"citemap/internal/record"
)

var asking = model.Source{Kind: model.SourcePerson, Name: "citemap ask"}

// ErrLineExists refuses to save over a line that was not itself saved from an inquiry.
var ErrLineExists = errors.New("the map already has a line with this question")

// Save stores an inquiry as a line, and returns its id.
func (a *Atlas) Save(ctx context.Context, inquiry *Inquiry, replace bool) (string, error) {
	if len(inquiry.Evidence) == 0 {
		return "", errors.New("nothing bears on the question, so there is no line to save")
	}
	id := identity.NoteID(inquiry.Question, true)
	if !replace {
		if err := a.checkOwnLine(ctx, id); err != nil {
			return "", err
		}
	}
	line := &record.Note{
		Title:     inquiry.Question,
		NoteFacts: model.NoteFacts{IsLine: true, Body: inquiry.Answer},
		Notes:     model.Map(inquiry.Notes, func(note *Note) record.NoteMention { return record.NoteMention{Title: note.Title()} }),
		Papers: model.Map(inquiry.Papers, func(paper *Paper) record.Mention {
			return record.Mention{IDs: []string{paper.ID()}, Title: paper.row.Title}
		}),
	}
	if inquiry.WrittenBy != nil {
		line.Hook = fmt.Sprintf("Model-written, by %s.", *inquiry.WrittenBy)
	}
	writer := ingest.NewWriter(a.store, ingest.Options{})
	if err := writer.Feed(asking).Add(ctx, line); err != nil {
		return "", err
	}
	_, err := writer.Finish(ctx)
	return id, err
}

// checkOwnLine fails if the line exists and any other source has stated it.
func (a *Atlas) checkOwnLine(ctx context.Context, id string) error {
	holders, err := a.store.Resolve(ctx, []string{id})
	if err != nil {
		return err
	}
	lines, err := a.store.Nodes(ctx, holders[id])
	if err != nil {
		return err
	}
	sources, err := a.store.Sources(ctx)
	for _, line := range lines {
		if at := slices.IndexFunc(sources, func(s model.Source) bool { return line.EntryOf.Has(s.ID) && s.Name != asking.Name }); at >= 0 {
			return fmt.Errorf("%w, from %s", ErrLineExists, sources[at].Name)
		}
	}
	return err
}
