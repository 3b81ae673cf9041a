package ingest

import (
	"context"
	"maps"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// closingBatch is how many titles, or waiting papers, one transaction looks at.
const closingBatch = 2000

// maxNamesakes bounds the pairwise comparison. A title that more papers share is not distinctive.
const maxNamesakes = 50

// joinTitles joins the papers that share a title, where that is beyond doubt.
func (w *Writer) joinTitles(ctx context.Context) (Outcome, error) {
	var outcome Outcome
	for names := range slices.Chunk(slices.Sorted(maps.Keys(w.sharedTitles)), closingBatch) {
		var joins int
		var duplicates []Duplicate
		err := w.update(ctx, func(d *draft) error {
			joins, duplicates = 0, nil
			if err := d.fetch(ctx, names); err != nil {
				return err
			}
			for _, name := range names {
				joined, doubtful := d.joinNamesakes(w.sharedTitles[name], d.holding(name, model.KindPaper), w.firstSerial)
				joins, duplicates = joins+joined, append(duplicates, doubtful...)
			}
			return nil
		})
		if err != nil {
			return outcome, err
		}
		outcome.TitleJoins += joins
		outcome.DuplicateCount += len(duplicates)
		outcome.Duplicates = appendUpTo(model.MaxProblems, outcome.Duplicates, duplicates...)
	}
	return outcome, nil
}

// joinNamesakes settles the papers of one title. Nodes from firstSerial on are this load's own.
func (d *draft) joinNamesakes(title string, papers []*model.Node, firstSerial int64) (joins int, doubtful []Duplicate) {
	if len(papers) > maxNamesakes {
		return 0, nil
	}
	var left []*model.Node
	for _, group := range candidateGroups(papers) {
		if doubtAbout(title, group) != "" {
			left = append(left, group...)
			continue
		}
		kept := group[0]
		for _, other := range group[1:] {
			// Nobody has seen the number that this load gave a namesake for the time being.
			passing := other.ID
			kept = d.join(kept, other)
			if identity.IsNumbered(passing) && other.Key.Serial() >= firstSerial {
				kept.Aliases = model.SetWithout(slices.Clone(kept.Aliases), passing)
			}
			joins++
		}
		left = append(left, kept)
	}
	return joins, duplicatesAmong(title, left)
}

// couldBeOne reports whether nothing tells two papers of one title apart.
func couldBeOne(a, b *model.Node) bool {
	return (!identity.IsPublic(a.ID) || !identity.IsPublic(b.ID)) &&
		(a.Year == 0 || b.Year == 0 || a.Year == b.Year || slices.Contains(a.Edited, yearField) || slices.Contains(b.Edited, yearField)) &&
		!dismissed(a, b)
}

// candidateGroups splits papers into the groups that couldBeOne connects.
func candidateGroups(papers []*model.Node) [][]*model.Node {
	var groups [][]*model.Node
	for papers = slices.Clone(papers); len(papers) > 0; {
		group := []*model.Node{papers[0]}
		papers = papers[1:]
		for i := 0; i < len(group); i++ {
			papers = slices.DeleteFunc(papers, func(other *model.Node) bool {
				connected := couldBeOne(group[i], other)
				if connected {
					group = append(group, other)
				}
				return connected
			})
		}
		groups = append(groups, group)
	}
	return groups
}

// doubtAbout says why a group may not be joined, or returns "".
func doubtAbout(title string, group []*model.Node) string {
	weight := identity.Weigh(title)
	for i, a := range group {
		for _, b := range group[:i] {
			sharedAuthor := identity.ShareAuthor(a.Authors, b.Authors)
			switch {
			case !couldBeOne(a, b):
				return "the title fits more than one paper"
			case a.EntryOf.Meets(b.EntryOf):
				return "they are separate entries of one file"
			case weight == identity.Generic || weight == identity.Short && !sharedAuthor:
				return "the title is not distinctive"
			case len(a.Authors) > 0 && len(b.Authors) > 0 && !sharedAuthor:
				return "they have no author in common"
			}
		}
	}
	return ""
}
