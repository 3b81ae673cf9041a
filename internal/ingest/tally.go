package ingest

import "citemap/internal/model"

// maxExamples bounds a list of examples; its count goes on.
const maxExamples = 3

// Tally says what one source's records did to the map.
type Tally struct {
	// Added counts what was not in the map before. A paper that is joined to
	// another by its title at the end of the load was added first.
	Added model.Stats
	// Merged counts the full records that met a paper already in the map.
	Merged int
	// KnownEdges counts citations that the map had already, or that came twice.
	KnownEdges int
	// SelfCitations were dropped.
	SelfCitations int
	// Deleted counts the statements that were left out because a person had deleted their node or edge.
	Deleted int
	// Skipped are the records and citations that could not be stored.
	Skipped model.Problems
	// Warnings are about records that were stored.
	Warnings model.Problems
	// Unmatched are the loose references and the links that still wait for their target.
	Unmatched model.Problems
	// ForeignKeys counts the private keys that were already there from another
	// folder and were taken to mean the same papers. ForeignKeyExamples names a few.
	ForeignKeys        int
	ForeignKeyExamples []string
}

func appendUpTo[T any](limit int, list []T, more ...T) []T {
	return append(list, more[:min(len(more), limit-len(list))]...)
}

func (t *Tally) skip(line int, cause string) { t.Skipped.Addf(line, "%s", cause) }

func (t *Tally) warnf(line int, format string, args ...any) {
	t.Warnings.Addf(line, format, args...)
}

func (t *Tally) add(more Tally) {
	t.Added = t.Added.Plus(more.Added)
	t.Deleted += more.Deleted
	t.Merged += more.Merged
	t.KnownEdges += more.KnownEdges
	t.SelfCitations += more.SelfCitations
	t.Skipped.Absorb(more.Skipped)
	t.Warnings.Absorb(more.Warnings)
	t.ForeignKeys += more.ForeignKeys
	t.ForeignKeyExamples = appendUpTo(maxExamples, t.ForeignKeyExamples, more.ForeignKeyExamples...)
}

// Outcome says what the end of a load did.
type Outcome struct {
	// TitleJoins counts the papers that were joined to another by their title.
	TitleJoins int
	// ReferencesMatched counts the loose references, of any load, that found their paper.
	ReferencesMatched int
	// DuplicateCount counts the titles shared by papers that were left apart.
	// Duplicates lists the first of them.
	DuplicateCount int
	Duplicates     []Duplicate
}

// Duplicate is a group of papers that may be one.
type Duplicate struct {
	Title string
	// IDs and Keys name the papers, in order of id.
	IDs  []string
	Keys []model.Key
	// Reason says why they were not joined.
	Reason string
}

func (t *Tally) foreignKey(key string) {
	t.ForeignKeys++
	t.ForeignKeyExamples = appendUpTo(maxExamples, t.ForeignKeyExamples, key)
}
