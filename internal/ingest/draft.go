package ingest

import (
	"context"
	"maps"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// draft is the part of a map that one transaction works on. It is read in
// batches, edited in memory, and saved as the difference.
type draft struct {
	tx store.Tx
	// found is the ledger as it was read, and ledger as it will be written.
	found, ledger store.Ledger
	changes       store.Changes

	// holders has an entry for every name that was fetched or given to a node.
	holders map[string][]model.Key
	// stored holds nodes as they were read, and nodes as they are now.
	stored, nodes map[model.Key]*model.Node
	// marks finds those nodes by their Marks.
	marks map[string]model.Key
	// joined maps a node that was merged away to the one that took it in.
	joined map[model.Key]model.Key
	// deleted is nil until readDeletions.
	deleted map[model.Deletion]bool

	edges edgeDraft
}

func newDraft(tx store.Tx) *draft {
	return &draft{
		tx: tx, found: tx.Ledger(), ledger: tx.Ledger(),
		holders: map[string][]model.Key{},
		stored:  map[model.Key]*model.Node{}, nodes: map[model.Key]*model.Node{},
		marks: map[string]model.Key{}, joined: map[model.Key]model.Key{},
		edges: edgeDraft{lists: map[rankedList][]model.Key{}, followed: map[model.Key]bool{}},
	}
}

// fetch reads the nodes that hold the names. It comes before any edit to them.
func (d *draft) fetch(ctx context.Context, names []string) error {
	if len(names) == 0 {
		return nil
	}
	holders, err := d.tx.Resolve(ctx, names)
	if err != nil {
		return err
	}
	maps.Copy(d.holders, holders)
	return d.fetchNodes(ctx, slices.Concat(slices.Collect(maps.Values(holders))...))
}

func (d *draft) fetchNodes(ctx context.Context, keys []model.Key) error {
	keys = slices.DeleteFunc(model.Distinct(slices.Clone(keys)), func(key model.Key) bool { return d.stored[key] != nil })
	if len(keys) == 0 {
		return nil
	}
	nodes, err := d.tx.Nodes(ctx, keys)
	for key, node := range nodes {
		d.stored[key], d.nodes[key] = node, new(*node)
		for _, mark := range node.Marks {
			d.marks[mark] = key
		}
	}
	return err
}

// read returns those of the nodes that exist, in order.
func (d *draft) read(ctx context.Context, keys []model.Key) ([]*model.Node, error) {
	err := d.fetchNodes(ctx, keys)
	nodes := model.Map(keys, func(key model.Key) *model.Node { return d.nodes[key] })
	return slices.DeleteFunc(nodes, func(node *model.Node) bool { return node == nil }), err
}

// stamp marks a node as the one that was stated last.
func (d *draft) stamp(node *model.Node) {
	d.ledger.Clock++
	node.Stated = d.ledger.Clock
}

// current follows merges to the key that a node has now.
func (d *draft) current(key model.Key) model.Key {
	for {
		next, moved := d.joined[key]
		if !moved {
			return key
		}
		key = next
	}
}

// holding returns the nodes of a kind that hold a name, oldest first.
func (d *draft) holding(name string, kind model.NodeKind) []*model.Node {
	var nodes []*model.Node
	for _, key := range model.Distinct(model.Map(d.holders[name], d.current)) {
		if node := d.nodes[key]; node != nil && key.Kind() == kind {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// bind lets later records of the same batch find a node by a name.
func (d *draft) bind(name string, node *model.Node) {
	if holders := d.holders[name]; len(holders) == 0 || holders[len(holders)-1] != node.Key {
		d.holders[name] = append(holders, node.Key)
	}
}

func (d *draft) create(kind model.NodeKind) *model.Node {
	d.ledger.LastSerial++
	node := &model.Node{Key: model.NewKey(d.ledger.LastSerial, kind)}
	d.nodes[node.Key] = node
	return node
}

// isNew reports whether this draft made the node.
func (d *draft) isNew(key model.Key) bool { return key.Serial() > d.found.LastSerial }

// join makes two papers one, with the edges of both, and returns it.
func (d *draft) join(a, b *model.Node) *model.Node {
	if a == b {
		return a
	}
	// The older key lives on, so that a server's index goes on finding the paper.
	if b.Key < a.Key {
		a, b = b, a
	}
	absorb(a, b)
	d.joined[b.Key] = a.Key
	delete(d.nodes, b.Key)
	return a
}

// remove deletes nodes with their edges.
func (d *draft) remove(ctx context.Context, keys []model.Key) error {
	err := d.fetchNodes(ctx, keys)
	for _, key := range keys {
		delete(d.nodes, key)
	}
	return err
}

// save writes what differs from the store. A draft without edits writes nothing.
func (d *draft) save(ctx context.Context) error {
	if err := d.diffEdges(ctx); err != nil {
		return err
	}
	d.diffNodes()
	if d.changes.IsEmpty() {
		return nil
	}
	d.changes.Ledger = d.ledger
	return d.tx.Apply(ctx, &d.changes)
}

// advance saves the draft and begins it afresh, for work that must read what it has written.
func (d *draft) advance(ctx context.Context) error {
	err := d.save(ctx)
	next := newDraft(d.tx)
	next.found, next.ledger, next.deleted = d.ledger, d.ledger, d.deleted
	*d = *next
	return err
}

func (d *draft) diffNodes() {
	for _, key := range slices.Sorted(maps.Keys(d.stored)) {
		if d.nodes[key] == nil {
			d.ledger.Removals++
			d.changes.RemoveNodes = append(d.changes.RemoveNodes, key)
			d.diffNames(key, identity.Names(d.stored[key]), nil)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(d.nodes)) {
		before, after := d.stored[key], d.nodes[key]
		switch {
		case before == nil:
			after.Revision = max(after.Revision, 1)
			d.changes.AddNodes = append(d.changes.AddNodes, after)
			d.diffNames(key, nil, identity.Names(after))
		case changed(before, after):
			if factsChanged(before, after) {
				after.Revision++
			}
			d.changes.UpdateNodes = append(d.changes.UpdateNodes, store.NodeUpdate{Before: before, After: after})
			d.diffNames(key, identity.Names(before), identity.Names(after))
		}
	}
}

// changed overlooks Stated, so that stating the same again is no write.
func changed(before, after *model.Node) bool {
	restated := *before
	restated.Stated = after.Stated
	return len(store.Differing(&restated, after)) > 0
}

// factsChanged overlooks the history, so that another mention of a node is no conflict for someone who is editing it.
func factsChanged(before, after *model.Node) bool {
	facts := *before
	facts.History = after.History
	return len(store.Differing(&facts, after)) > 0
}

func (d *draft) diffNames(key model.Key, before, after []string) {
	for _, name := range before {
		if !slices.Contains(after, name) {
			d.changes.RemoveNames = append(d.changes.RemoveNames, store.Name{Text: name, Key: key})
		}
	}
	for _, name := range after {
		if !slices.Contains(before, name) {
			d.changes.AddNames = append(d.changes.AddNames, store.Name{Text: name, Key: key})
		}
	}
}
