package ingest

import (
	"cmp"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
)

// addNote replaces a note's text and its edges, but for what a person has edited.
func (p *part) addNote(rec *record.Note) {
	id := identity.NoteID(rec.Title, rec.IsLine)
	if rec.Path != "" {
		id = p.vaultID(rec)
	}
	note := p.named(model.KindNote, id, rec.Title)
	if note == nil {
		return
	}
	was := *note
	retitle(note, rec.Title, rec.Aliases...)
	if rec.Path != "" {
		note.OtherTitles = except(slices.Clone(rec.Aliases), rec.Title)
	}
	note.NoteFacts, note.Tags = rec.NoteFacts, tagSet(rec.Tags)
	note.EntryOf = note.EntryOf.With(p.source.ID)
	p.stamp(note)
	if keepEdited(note, &was) {
		p.tally.warnf(rec.Line, "%s was edited in the map, and those edits stand; the mutation forgetEdits lets the file win", note.ID)
	}
	if !slices.Contains(note.Edited, linksField) {
		p.drawOn(note, rec)
		p.releaseDropped(note, was.Links)
	}
}

func (p *part) drawOn(note *model.Node, rec *record.Note) {
	// One sequence of ranks covers the notes and then the papers.
	var drawnOn []model.Key
	for _, mention := range rec.Notes {
		if other := p.named(model.KindNote, identity.NoteID(mention.Title, false), mention.Title); other != nil {
			if len(other.EntryOf) == 0 {
				other.Summary = cmp.Or(mention.Summary, other.Summary)
			}
			drawnOn = append(drawnOn, other.Key)
		}
	}
	for i := range rec.Papers {
		if paper, found := p.mention(&rec.Papers[i], rec.Line); found {
			drawnOn = append(drawnOn, paper)
		}
	}
	for _, key := range drawnOn {
		p.link(model.DrawsOn, note.Key, key)
	}
	// Links are followed, and ranked, once the whole load is in.
	if len(note.Links) == 0 {
		note.Waiting = nil
		p.edges.lists[listOf{note.Key, model.DrawsOn, model.Out}] = drawnOn
	}
}

// releaseDropped notes the papers that the note's file no longer names. Without
// it, each half-typed DOI in a watched vault would stay in the map.
func (p *part) releaseDropped(note *model.Node, oldLinks []string) {
	for _, link := range oldLinks {
		if identity.IsPublic(link) && !slices.Contains(note.Links, link) {
			p.released = append(p.released, release{link, note.Links, p.source.ID})
		}
	}
}

// vaultID returns the id of the note that the file held before, or else the one
// from its path, numbered if another vault's note has that path.
func (p *part) vaultID(rec *record.Note) string {
	namesakes := p.holding(identity.FileName(rec.Path), model.KindNote)
	if at := slices.IndexFunc(namesakes, func(note *model.Node) bool { return note.EntryOf.Has(p.source.ID) }); at >= 0 {
		p.bind(namesakes[at].ID, namesakes[at])
		return namesakes[at].ID
	}
	first := identity.VaultNoteID(p.source.Namespace, rec.Path, rec.IsLine)
	for n := 1; ; n++ {
		id := identity.Numbered(first, n)
		at := slices.IndexFunc(namesakes, func(note *model.Node) bool { return slices.Contains(note.IDs(), id) })
		if at < 0 {
			return id
		}
		if p.mayReplace(namesakes[at], rec) {
			p.bind(id, namesakes[at])
			return id
		}
	}
}

// mayReplace reports whether a file is the same note as one from elsewhere: a copy, or a vault that has moved.
func (p *part) mayReplace(note *model.Node, rec *record.Note) bool {
	return note.Body == rec.Body || !slices.ContainsFunc(note.EntryOf, func(id model.SourceID) bool {
		return !p.feed.writer.isGone(p.sources.byID[id])
	})
}
