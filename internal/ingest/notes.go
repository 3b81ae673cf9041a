package ingest

import (
	"cmp"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
)

// addNote replaces a note's text and its edges.
func (p *part) addNote(rec *record.Note) {
	note := p.named(model.KindNote, identity.NoteID(rec.Title, rec.IsLine), rec.Title)
	retitle(note, rec.Title)
	note.NoteFacts = rec.NoteFacts
	note.EntryOf = note.EntryOf.With(p.source.ID)

	// One sequence of ranks covers the notes and then the papers.
	var drawnOn []model.Key
	for _, mention := range rec.Notes {
		other := p.named(model.KindNote, identity.NoteID(mention.Title, false), mention.Title)
		if len(other.EntryOf) == 0 {
			other.Summary = cmp.Or(mention.Summary, other.Summary)
		}
		drawnOn = append(drawnOn, other.Key)
	}
	for i := range rec.Papers {
		if paper, found := p.mention(&rec.Papers[i], rec.Line); found {
			drawnOn = append(drawnOn, paper)
		}
	}
	for _, key := range drawnOn {
		p.link(model.DrawsOn, note.Key, key)
	}
	p.edges.lists[listOf{note.Key, model.DrawsOn, model.Out}] = drawnOn
}
