package ingest

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
	"citemap/internal/store"
)

// restoration carries a backup into a map. Each of its nodes is matched to one
// of the map's or added as it is, so an empty map becomes the backed-up one and
// a second load finds nothing to do.
type restoration struct {
	batch  []*record.Stored
	weight int
	learnt
}

// learnt is what a restoration knows from its committed batches, or what one batch adds to that.
type learnt struct {
	// sources and places are keyed by the backup's numbers and keys.
	sources map[model.SourceID]model.SourceID
	places  map[model.Key]place
	// restored holds the map's nodes that stand for one of the backup's.
	restored map[model.Key]bool
	// brought holds the private ids that the backup gave to nodes. If it gives
	// one to another node too, it keeps the two apart.
	brought map[store.Name]bool
	// namesakes holds, by title name, titles that a restored paper shares with others.
	namesakes map[string]namesakes
	// distinct holds the backup's DistinctFrom, which may point at nodes further down.
	distinct map[model.Key][]model.Key
}

// place is the node of the map that stands for one of the backup's. Its key is 0 if there is none.
type place struct {
	key model.Key
	id  string
	// removals is the ledger's count when the key was last known to be good.
	removals int64
	// keepsEdges says that the node is a note whose text, and so whose edges, are the map's own.
	keepsEdges bool
}

type namesakes struct {
	title string
	keys  []model.Key
}

func newLearnt() learnt {
	return learnt{
		sources: map[model.SourceID]model.SourceID{}, places: map[model.Key]place{}, restored: map[model.Key]bool{},
		brought: map[store.Name]bool{}, namesakes: map[string]namesakes{}, distinct: map[model.Key][]model.Key{},
	}
}

func (l learnt) add(more learnt) {
	maps.Copy(l.sources, more.sources)
	maps.Copy(l.places, more.places)
	maps.Copy(l.restored, more.restored)
	maps.Copy(l.brought, more.brought)
	maps.Copy(l.namesakes, more.namesakes)
	maps.Copy(l.distinct, more.distinct)
}

// restore takes one line of a backup. Nodes come before their edges.
func (f *Feed) restore(ctx context.Context, stored *record.Stored) error {
	if f.restoring == nil {
		// Files that were named before the backup are loaded before it.
		if err := f.writer.flush(ctx); err != nil {
			return err
		}
		f.restoring = &restoration{learnt: newLearnt()}
	}
	if stored.Source == nil && stored.Node == nil && stored.Edges == nil && stored.Deletion == nil {
		return f.endRestoring(ctx)
	}
	r := f.restoring
	r.batch, r.weight = append(r.batch, stored), r.weight+max(1, len(stored.Edges))
	if node := stored.Node; node != nil {
		r.weight += weigh(&record.Note{NoteFacts: model.NoteFacts{Body: cmp.Or(node.Body, node.Abstract)}}) + len(node.Waiting)
	}
	if r.weight < f.writer.options.BatchWeight {
		return nil
	}
	return f.flushRestoring(ctx)
}

func (f *Feed) flushRestoring(ctx context.Context) error {
	r := f.restoring
	// A backup has its nodes in one run, so this is seldom more than one transaction.
	for len(r.batch) > 0 {
		end := 1
		for end < len(r.batch) && (r.batch[end].Edges == nil) == (r.batch[0].Edges == nil) {
			end++
		}
		if err := f.commitRestoring(ctx, func(p *restorePass) error { return p.run(ctx, r.batch[:end]) }); err != nil {
			return err
		}
		r.batch = r.batch[end:]
	}
	r.batch, r.weight = nil, 0
	return nil
}

// commitRestoring keeps what a pass learnt only once it is committed: the store may repeat one.
func (f *Feed) commitRestoring(ctx context.Context, run func(*restorePass) error) error {
	var done *restorePass
	err := f.writer.update(ctx, func(d *draft) (err error) {
		done = &restorePass{draft: d, feed: f, known: f.restoring.learnt, learnt: newLearnt()}
		if done.table, err = d.readSources(ctx); err != nil {
			return err
		}
		return run(done)
	})
	if err == nil {
		f.restoring.add(done.learnt)
		f.tally.add(done.tally)
		f.writer.firstSerial = cmp.Or(f.writer.firstSerial, done.found.LastSerial+1)
	}
	return err
}

// endRestoring writes what had to wait for the last node.
func (f *Feed) endRestoring(ctx context.Context) error {
	if err := f.flushRestoring(ctx); err != nil {
		return err
	}
	r := f.restoring
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(r.distinct)), closingBatch) {
		if err := f.commitRestoring(ctx, func(p *restorePass) error { return p.distinguish(ctx, keys) }); err != nil {
			return err
		}
	}
	// Titles that the backup alone shares were settled in its own map.
	for name, shared := range r.namesakes {
		if slices.ContainsFunc(shared.keys, func(key model.Key) bool { return !r.restored[key] }) {
			f.writer.sharedTitles[name] = shared.title
		}
	}
	f.restoring = nil
	return nil
}

// finishRestoring keeps what there is of the backups that were cut short.
func (w *Writer) finishRestoring(ctx context.Context) error {
	for _, feed := range w.feeds {
		if feed.restoring != nil {
			if err := feed.endRestoring(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// restorePass is one attempt at writing a batch of a backup.
type restorePass struct {
	*draft
	feed  *Feed
	table sourceTable
	// known is only read.
	known, learnt learnt
	tally         Tally
}

// run takes either edges only, or none.
func (p *restorePass) run(ctx context.Context, batch []*record.Stored) error {
	if batch[0].Edges != nil {
		return p.restoreEdges(ctx, batch)
	}
	var nodes []incoming
	var deletions []model.Deletion
	for _, stored := range batch {
		switch {
		case stored.Source != nil:
			p.restoreSource(*stored.Source)
		case stored.Node != nil:
			nodes = append(nodes, p.translate(stored))
		default:
			deletions = append(deletions, model.Deletion{
				Edge: stored.Deletion.Edge, Name: p.inNamespace(stored.Deletion.Name), Target: p.inNamespace(stored.Deletion.Target),
			})
		}
	}
	if err := p.restoreNodes(ctx, nodes); err != nil {
		return err
	}
	return p.restoreDeletions(ctx, deletions)
}

func (p *restorePass) inNamespace(id string) string {
	return identity.InNamespace(p.feed.source.Namespace, id)
}
