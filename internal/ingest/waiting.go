package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// matcher is one attempt at the waiting references of some papers, or the links of some notes.
type matcher struct {
	*draft
	sources sourceTable
	tallies map[model.SourceID]*Tally
	matched int
	// unmatched are the references and links that go on waiting.
	unmatched []model.Waiting
}

func (d *draft) newMatcher(ctx context.Context) (*matcher, error) {
	sources, err := d.readSources(ctx)
	return &matcher{draft: d, sources: sources, tallies: map[model.SourceID]*Tally{}}, err
}

func (m *matcher) tallyOf(source model.SourceID) *Tally {
	if m.tallies[source] == nil {
		m.tallies[source] = &Tally{}
	}
	return m.tallies[source]
}

// matchAll runs a matcher over all the holders of a name, whichever load brought
// them, and returns how many references it turned into edges.
func (w *Writer) matchAll(ctx context.Context, name string, run func(*matcher, context.Context, []model.Key) error,
	explain func(model.Waiting) string,
) (matched int, err error) {
	holders, err := w.store.Resolve(ctx, []string{name})
	if err != nil {
		return 0, err
	}
	feeds := map[model.SourceID]*Feed{}
	for _, feed := range w.feeds {
		feeds[feed.source.ID] = feed
	}
	for keys := range slices.Chunk(holders[name], closingBatch) {
		var m *matcher
		err := w.update(ctx, func(d *draft) (err error) {
			if m, err = d.newMatcher(ctx); err != nil {
				return err
			}
			return run(m, ctx, keys)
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
		for _, waiting := range m.unmatched {
			if feed := feeds[waiting.Source]; feed != nil {
				feed.tally.Unmatched.Addf(feed.looseLines[waiting.Text], "%s", explain(waiting))
			}
		}
	}
	return matched, nil
}

// holdersOf returns the nodes that hold a name, without reading them.
func (d *draft) holdersOf(ctx context.Context, name string) ([]model.Key, error) {
	holders, err := d.tx.Resolve(ctx, []string{name})
	return holders[name], err
}

// matchEverything is for an edit, which is one transaction: it gives whatever waits another try.
func (d *draft) matchEverything(ctx context.Context, papersChanged bool) error {
	m, err := d.newMatcher(ctx)
	if err != nil {
		return err
	}
	if papersChanged {
		papers, err := d.holdersOf(ctx, identity.WaitingName)
		if err != nil {
			return err
		}
		if err := m.matchReferences(ctx, papers); err != nil {
			return err
		}
	}
	notes, err := d.holdersOf(ctx, identity.DanglingName)
	if err != nil {
		return err
	}
	return m.followLinks(ctx, notes)
}
