package ingest

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// sourceTable holds a map's sources, to be found either way.
type sourceTable struct {
	byID map[model.SourceID]model.Source
	// ids is keyed by sources without their ID.
	ids map[model.Source]model.SourceID
}

func (d *draft) readSources(ctx context.Context) (sourceTable, error) {
	list, err := d.tx.Sources(ctx)
	table := sourceTable{byID: map[model.SourceID]model.Source{}, ids: map[model.Source]model.SourceID{}}
	for _, source := range list {
		table.add(source)
	}
	return table, err
}

func (t sourceTable) add(source model.Source) {
	id := source.ID
	t.byID[id] = source
	source.ID = 0
	t.ids[source] = id
}

// number returns the source with its ID, adding it to the map if it is new.
func (d *draft) number(source model.Source, table sourceTable) model.Source {
	source.ID = 0
	if source.ID = table.ids[source]; source.ID == 0 {
		d.ledger.LastSource++
		source.ID = d.ledger.LastSource
		table.add(source)
		d.changes.AddSources = append(d.changes.AddSources, source)
	}
	return source
}

// fromFolder reports whether the paper was stated by a source in the same folder
// as the given one, which is likely to mean the same by a private key.
func (t sourceTable) fromFolder(paper *model.Node, source model.Source) bool {
	return paper.Sources.Has(source.ID) || slices.ContainsFunc(paper.Sources, func(id model.SourceID) bool {
		return filepath.Dir(t.byID[id].Name) == filepath.Dir(source.Name)
	})
}

// vaultFilesOf returns the Markdown files that hold the note, as opposed to pages and edits.
func (t sourceTable) vaultFilesOf(note *model.Node) model.Sources {
	return slices.DeleteFunc(slices.Clone(note.EntryOf), func(id model.SourceID) bool {
		file, isMarkdown := identity.CutMarkdown(strings.TrimPrefix(filepath.ToSlash(t.byID[id].Name), model.UploadPrefix))
		return !isMarkdown || !slices.Contains(identity.Names(note), identity.FileName(file))
	})
}
