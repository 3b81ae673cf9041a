package ingest

import (
	"context"
	"fmt"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// matchWaiting turns the loose references whose paper has arrived into edges,
// whichever load brought them, and returns how many it turned.
func (w *Writer) matchWaiting(ctx context.Context) (int, error) {
	holders, err := w.store.Resolve(ctx, []string{identity.WaitingName})
	if err != nil {
		return 0, err
	}
	feeds := map[model.SourceID]*Feed{}
	for _, feed := range w.feeds {
		feeds[feed.source.ID] = feed
	}
	matched := 0
	for keys := range slices.Chunk(holders[identity.WaitingName], closingBatch) {
		var m *matcher
		err := w.update(ctx, func(d *draft) error {
			m = &matcher{draft: d, tallies: map[model.SourceID]*Tally{}}
			return m.run(ctx, keys)
		})
		if err != nil {
			return matched, err
		}
		matched += m.matched
		for source, tally := range m.tallies {
			if feed := feeds[source]; feed != nil {
				feed.tally.add(*tally)
			}
		}
		for _, reference := range m.unmatched {
			if feed := feeds[reference.Source]; feed != nil {
				feed.tally.Unmatched.note(feed.looseLines[reference.Text], fmt.Sprintf("no paper matches the reference %.200q", reference.Text))
			}
		}
	}
	return matched, nil
}

// matcher is one attempt at the waiting references of some papers.
type matcher struct {
	*draft
	sources   sourceTable
	tallies   map[model.SourceID]*Tally
	matched   int
	unmatched []model.Waiting
}

func (m *matcher) run(ctx context.Context, keys []model.Key) (err error) {
	if m.sources, err = m.readSources(ctx); err != nil {
		return err
	}
	if err := m.fetchNodes(ctx, keys); err != nil {
		return err
	}
	var papers []*model.Node
	var names []string
	for _, key := range keys {
		if paper := m.nodes[key]; paper != nil {
			papers = append(papers, paper)
			for _, reference := range paper.Waiting {
				names = append(names, m.keyOf(reference), identity.TitleName(reference.Text))
			}
		}
	}
	if err := m.fetch(ctx, names); err != nil {
		return err
	}
	for _, paper := range papers {
		paper.Waiting = slices.DeleteFunc(slices.Clone(paper.Waiting), func(reference model.Waiting) bool {
			return m.match(paper, reference)
		})
		m.unmatched = append(m.unmatched, paper.Waiting...)
	}
	return nil
}

func (m *matcher) keyOf(reference model.Waiting) string {
	return identity.InNamespace(m.sources.byID[reference.Source].Namespace, identity.Key(reference.Text))
}

// match states the citation if the reference is the key or the title of exactly one paper.
func (m *matcher) match(citing *model.Node, reference model.Waiting) bool {
	source := m.sources.byID[reference.Source]
	candidates := model.Preferring(m.holding(m.keyOf(reference), model.KindPaper), func(paper *model.Node) bool {
		return m.sources.fromFolder(paper, source)
	})
	if len(candidates) == 0 {
		candidates = m.holding(identity.TitleName(reference.Text), model.KindPaper)
		// A plain title means something only among the rows of its own table.
		if len(candidates) > 0 && identity.Weigh(reference.Text) != identity.Distinctive {
			candidates = slices.DeleteFunc(candidates, func(paper *model.Node) bool { return !paper.EntryOf.Has(source.ID) })
		}
	}
	if len(candidates) != 1 {
		return false
	}
	if m.tallies[source.ID] == nil {
		m.tallies[source.ID] = &Tally{}
	}
	cited := candidates[0]
	cited.Sources = cited.Sources.With(source.ID)
	m.state(model.Arc{Kind: model.Cites, From: citing.Key, To: cited.Key}, model.Sources{source.ID}, m.tallies[source.ID])
	m.matched++
	return true
}
