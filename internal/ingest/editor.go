package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// Editor makes one person's edit, in one transaction. What it sets or removes,
// no later load undoes.
type Editor struct {
	d       *draft
	writer  *Writer
	person  model.Source
	sources sourceTable
}

// Version is a node as someone last saw it.
type Version struct {
	Key model.Key
	// Revision, unless it is nil, must still be the node's.
	Revision *int
}

// Edit commits all that edit does, or nothing. edit may be called again after a passing fault.
func Edit(ctx context.Context, st store.Store, person model.Source, edit func(*Editor) error) error {
	w := NewWriter(st, Options{})
	return w.update(ctx, func(d *draft) error {
		sources, err := d.readSources(ctx)
		if err != nil {
			return err
		}
		if err := d.readDeletions(ctx); err != nil {
			return err
		}
		e := &Editor{d: d, writer: w, person: d.number(person, sources), sources: sources}
		if err := d.advance(ctx); err != nil {
			return err
		}
		return edit(e)
	})
}

// nodes returns the nodes, and fails if one has gone since its key was looked up.
func (e *Editor) nodes(ctx context.Context, keys ...model.Key) ([]*model.Node, error) {
	nodes, err := e.d.read(ctx, keys)
	if err == nil && len(nodes) < len(keys) {
		err = model.Errorf(model.Conflict, "someone else has just deleted or merged one of the nodes; look again")
	}
	return nodes, err
}

// open returns a node unless it has changed since it was seen.
func (e *Editor) open(ctx context.Context, seen Version) (*model.Node, error) {
	nodes, err := e.nodes(ctx, seen.Key)
	if err != nil {
		return nil, err
	}
	node := nodes[0]
	if seen.Revision != nil && *seen.Revision != node.Revision {
		return nil, conflict(node, "%s has been changed since you read it: it is at revision %d, not %d", node.ID, node.Revision, *seen.Revision)
	}
	return node, nil
}

func conflict(node *model.Node, format string, args ...any) error {
	err := model.Errorf(model.Conflict, format, args...)
	err.Details = map[string]any{"id": node.ID, "revision": node.Revision}
	return err
}

// vouch makes the person a source of the nodes, so that unloading a file leaves them.
func (e *Editor) vouch(nodes ...*model.Node) {
	for _, node := range nodes {
		node.Sources = node.Sources.With(e.person.ID)
	}
}

// takeID shows a direction or a note under an id that no other node may hold.
func (e *Editor) takeID(ctx context.Context, node *model.Node, id string) error {
	if err := e.d.fetch(ctx, []string{id}); err != nil {
		return err
	}
	for _, other := range e.d.holding(id, node.Key.Kind()) {
		if other != node {
			return conflict(other, "the %v %s already has this title, or had it before it was renamed", node.Key.Kind(), other.ID)
		}
	}
	rename(node, id)
	e.d.pardonNodes(id)
	return nil
}

// Delete removes a node with its edges. An area takes its directions with it; their papers stay.
func (e *Editor) Delete(ctx context.Context, seen Version) error {
	node, err := e.open(ctx, seen)
	if err != nil {
		return err
	}
	parts, err := e.partsOf(ctx, node)
	if err != nil {
		return err
	}
	linking, err := e.d.drawingOn(ctx, []model.Key{node.Key})
	if err != nil {
		return err
	}
	// No file can bring back a note that was written here, and each run of discover starts afresh.
	couldReturn := !node.Discovered && (node.Key.Kind() != model.KindNote || len(node.Sources.Without(model.Sources{e.person.ID})) > 0)
	for _, gone := range append(parts, node) {
		delete(e.d.nodes, gone.Key)
		if !couldReturn {
			continue
		}
		for _, name := range deletedNames(gone, e.sources) {
			e.d.remember(model.Deletion{Name: name, Target: node.ID})
		}
	}
	if err := e.d.relink(ctx, linking); err != nil {
		return err
	}
	return e.sweep(ctx, node.Links)
}

// Link states edges of a kind from each of some nodes to another.
func (e *Editor) Link(ctx context.Context, kind model.EdgeKind, from []model.Key, to model.Key) error {
	nodes, err := e.ends(ctx, from, to)
	if err != nil {
		return err
	}
	if _, err := e.vouchForArea(ctx, nodes[0]); err != nil {
		return err
	}
	deleted, err := e.d.deletedArcs(ctx)
	e.vouch(nodes...)
	for _, key := range from {
		arc := model.Arc{Kind: kind, From: key, To: to}
		for _, deletion := range deleted[arc] {
			e.d.pardon(deletion)
		}
		e.d.state(arc, model.Sources{e.person.ID}, nil)
	}
	return err
}

// Unlink removes the edges that Link would state. Each must be there.
func (e *Editor) Unlink(ctx context.Context, kind model.EdgeKind, from []model.Key, to model.Key) error {
	if _, err := e.ends(ctx, from, to); err != nil {
		return err
	}
	edges, err := e.d.tx.Edges(ctx, from, kind, model.Out)
	if err != nil {
		return err
	}
	for _, key := range model.Distinct(slices.Clone(from)) {
		arc, deletion := model.Arc{Kind: kind, From: key, To: to}, model.Deletion{Edge: kind, Name: e.d.nodes[key].ID, Target: e.d.nodes[to].ID}
		if _, found := slices.BinarySearchFunc(edges, arc, func(edge model.Edge, arc model.Arc) int { return edge.Compare(arc) }); !found {
			return model.Errorf(model.NotFound, "there is no %v edge from %s to %s", kind, deletion.Name, deletion.Target)
		}
		e.d.changes.RemoveEdges = append(e.d.changes.RemoveEdges, arc)
		e.d.remember(deletion)
	}
	return nil
}

func (e *Editor) ends(ctx context.Context, from []model.Key, to model.Key) ([]*model.Node, error) {
	if slices.Contains(from, to) {
		return nil, model.Errorf(model.BadInput, "a paper cannot cite itself")
	}
	nodes, err := e.nodes(ctx, append([]model.Key{to}, from...)...)
	if err != nil {
		return nil, err
	}
	return nodes, refuseDiscovered(nodes[0])
}

// ForgetEdits lets the next load state a node again as its source has it. The node
// may be deleted. It reports whether there was anything to forget.
func (e *Editor) ForgetEdits(ctx context.Context, spelling string) (bool, error) {
	names := append(identity.Readings(spelling), spelling, identity.TitleName(spelling), formerTitleName(spelling))
	if err := e.d.fetch(ctx, []string{spelling}); err != nil {
		return false, err
	}
	found := false
	var returned []model.Key
	for _, node := range e.d.nodes {
		found, names, node.Edited = found || len(node.Edited) > 0, node.IDs(), nil
		// A vault's note goes back to living and dying with its file.
		if person := (model.Sources{e.person.ID}); len(e.sources.vaultFilesOf(node)) > 0 {
			node.Sources, node.EntryOf, returned = node.Sources.Without(person), node.EntryOf.Without(person), append(returned, node.Key)
		}
	}
	e.d.pardonNodes(names...)
	for deletion := range e.d.deleted {
		if deletion.Edge != 0 && (slices.Contains(names, deletion.Name) || slices.Contains(names, deletion.Target)) {
			e.d.pardon(deletion)
		}
	}
	found = found || len(e.d.changes.RemoveDeletions) > 0
	return found, e.d.relink(ctx, returned)
}

// set writes a value that was given.
func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}
