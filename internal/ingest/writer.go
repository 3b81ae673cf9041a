// Package ingest turns records into nodes and edges. Every rule of identity and
// merging is written here, once, above the stores.
//
// Records are written in batches. Each batch settles identity inside the map's
// write lock, so writers may run side by side, and a load that was killed is
// completed by running it again.
package ingest

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// A batch is committed once its records weigh this much; see weigh.
const defaultBatchWeight = 60_000

// Options adjust one load.
type Options struct {
	// Namespace keeps this load's private keys apart from all others.
	Namespace string
	// BatchWeight overrides the size of a transaction, counted roughly in edges.
	BatchWeight int
	// IsGone, if set, reports whether a file that was once loaded no longer exists.
	IsGone func(model.Source) bool
}

// Writer carries out one load. It belongs to one goroutine.
type Writer struct {
	store   store.Store
	options Options
	feeds   []*Feed

	batch  []statement
	weight int
	// postponed are citations that must wait for the end of the load; see cite.
	postponed []statement
	// sharedTitles maps the names of titles that this load saw on several papers to one spelling.
	sharedTitles map[string]string
	// firstSerial is that of the first node that this load could have made.
	firstSerial int64
	superseded  model.Sources
	// onlyNotes says that the load has had no record that a waiting reference could match.
	onlyNotes bool
	// sources and removals are as of the last transaction.
	sources  sourceTable
	removals int64
}

// NewWriter starts a load into st.
func NewWriter(st store.Store, options Options) *Writer {
	if options.BatchWeight == 0 {
		options.BatchWeight = defaultBatchWeight
	}
	return &Writer{store: st, options: options, sharedTitles: map[string]string{}, onlyNotes: true}
}

// Finish writes the last batch, joins papers by title, matches the references
// that were waiting and follows the links of all notes.
func (w *Writer) Finish(ctx context.Context) (Outcome, error) {
	if err := w.finishRestoring(ctx); err != nil {
		return Outcome{}, err
	}
	if err := w.flush(ctx); err != nil {
		return Outcome{}, err
	}
	for _, citation := range w.postponed {
		if err := w.queue(ctx, citation); err != nil {
			return Outcome{}, err
		}
	}
	if err := w.flush(ctx); err != nil {
		return Outcome{}, err
	}
	// A vault that has moved leaves its old files among the sources.
	if len(w.superseded) > 0 {
		if _, err := w.DropDeletedNotes(ctx, func(source model.Source) bool { return w.superseded.Has(source.ID) }); err != nil {
			return Outcome{}, err
		}
	}
	outcome, err := w.joinTitles(ctx)
	if err != nil {
		return outcome, err
	}
	if !w.onlyNotes {
		outcome.ReferencesMatched, err = w.matchAll(ctx, identity.WaitingName, (*matcher).matchReferences, explainReference)
	}
	if err == nil {
		_, err = w.matchAll(ctx, identity.LinkingName, (*matcher).followLinks, explainLink)
	}
	return outcome, err
}

func (w *Writer) queue(ctx context.Context, s statement) error {
	w.batch = append(w.batch, s)
	if w.weight += weigh(s.record); w.weight < w.options.BatchWeight {
		return nil
	}
	return w.flush(ctx)
}

func (w *Writer) flush(ctx context.Context) error {
	if len(w.batch) == 0 {
		return nil
	}
	var done *pass
	var firstSerial int64
	err := w.update(ctx, func(d *draft) error {
		done, firstSerial = newPass(w, d), d.found.LastSerial+1
		return done.run(ctx, w.batch)
	})
	if err != nil {
		return err
	}
	// Only a committed pass may change what outlives it: the store may repeat one.
	w.firstSerial = cmp.Or(w.firstSerial, firstSerial)
	w.sources, w.removals = done.sources, done.ledger.Removals
	w.postponed = append(w.postponed, done.postponed...)
	w.superseded = w.superseded.With(done.superseded...)
	maps.Copy(w.sharedTitles, done.sharedTitles)
	current := w.batch[len(w.batch)-1].feed
	for feed, part := range done.parts {
		feed.absorb(part, feed == current)
	}
	w.batch, w.weight = slices.Delete(w.batch, 0, len(w.batch)), 0
	return nil
}

// update commits whatever edit does to a draft of the map.
func (w *Writer) update(ctx context.Context, edit func(*draft) error) error {
	return w.store.Update(ctx, func(tx store.Tx) error {
		d := newDraft(tx)
		if err := edit(d); err != nil {
			return err
		}
		return d.save(ctx)
	})
}
