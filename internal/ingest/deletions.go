package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// readDeletions learns, once, what people have removed.
func (d *draft) readDeletions(ctx context.Context) error {
	if d.deleted != nil {
		return nil
	}
	deletions, err := d.tx.Deletions(ctx)
	d.deleted = make(map[model.Deletion]bool, len(deletions))
	for _, deletion := range deletions {
		d.deleted[deletion] = true
	}
	return err
}

// deletedNodes maps each name of a deleted node to the deletions that have it.
func (d *draft) deletedNodes() map[string][]model.Deletion {
	byName := map[string][]model.Deletion{}
	for deletion := range d.deleted {
		if deletion.Edge == 0 {
			byName[deletion.Name] = append(byName[deletion.Name], deletion)
		}
	}
	return byName
}

func (p *pass) recallDeletions(ctx context.Context) error {
	err := p.readDeletions(ctx)
	p.deletedByName = p.deletedNodes()
	return err
}

func (p *pass) wasDeleted(name string) bool { return len(p.deletedByName[name]) > 0 }

// remember and pardon come after readDeletions.
func (d *draft) remember(deletion model.Deletion) {
	if !d.deleted[deletion] {
		d.deleted[deletion] = true
		d.changes.AddDeletions = append(d.changes.AddDeletions, deletion)
	}
}

func (d *draft) pardon(deletion model.Deletion) {
	if d.deleted[deletion] {
		delete(d.deleted, deletion)
		d.changes.RemoveDeletions = append(d.changes.RemoveDeletions, deletion)
	}
}

// pardonNodes forgets the deletion of each node that had one of the names, under all its names.
func (d *draft) pardonNodes(names ...string) {
	byName, nodes := d.deletedNodes(), map[string]bool{}
	for _, name := range names {
		for _, deletion := range byName[name] {
			nodes[deletion.Target] = true
		}
	}
	for deletion := range d.deleted {
		if deletion.Edge == 0 && nodes[deletion.Target] {
			d.pardon(deletion)
		}
	}
}

// deletedNames are those by which a load could bring the node back, or a person ask for it.
func deletedNames(node *model.Node, sources sourceTable) []string {
	if node.Key.Kind() == model.KindPaper {
		return slices.Concat(node.IDs(), node.Marks, model.Map(node.Titles(), identity.TitleName))
	}
	return slices.Concat(node.IDs(), []string{formerTitleName(node.Title)}, model.Map(sources.vaultFilesOf(node), fileMark))
}

// formerTitleName is apart from a paper's TitleName, since a note may have a paper's title.
func formerTitleName(title string) string { return "former " + identity.TitleName(title) }

// meansDeleted reports whether a claim that fits no paper in the map is for one that a person deleted.
func (p *part) meansDeleted(c claim) bool {
	switch {
	case len(p.deleted) == 0:
		return false
	case slices.ContainsFunc(c.ids, identity.IsPublic):
		return p.spreadDeletion(slices.DeleteFunc(slices.Clone(c.ids), identity.Private.Is))
	case c.title == "":
		return slices.ContainsFunc(c.ids, p.wasDeleted)
	default:
		// Another file may use the same key for another paper, and the title may be that of one that was kept.
		byTitleAlone := identity.Weigh(c.title) == identity.Distinctive && len(p.holding(c.titleName, model.KindPaper)) == 0
		return p.wasDeleted(c.titleName) && (slices.ContainsFunc(c.ids, p.wasDeleted) || p.wasDeleted(p.markOf(c)) || byTitleAlone)
	}
}

// spreadDeletion reports whether one of a paper's ids was deleted, and then counts the others as deleted too.
func (p *part) spreadDeletion(ids []string) bool {
	at := slices.IndexFunc(ids, p.wasDeleted)
	if at < 0 {
		return false
	}
	for _, id := range ids {
		if deletion := (model.Deletion{Name: id, Target: p.deletedByName[ids[at]][0].Target}); !p.wasDeleted(id) {
			p.remember(deletion)
			p.deletedByName[id] = []model.Deletion{deletion}
		}
	}
	return true
}

// dropDeletedEdges leaves out what a load states against a person's deletion.
func (d *draft) dropDeletedEdges(ctx context.Context, stated []statedEdge) ([]statedEdge, error) {
	if !slices.ContainsFunc(stated, func(edge statedEdge) bool { return edge.tally != nil }) {
		return stated, nil
	}
	arcs, err := d.deletedArcs(ctx)
	if len(arcs) == 0 {
		return stated, err
	}
	return slices.DeleteFunc(stated, func(edge statedEdge) bool {
		if edge.tally == nil || len(arcs[edge.Arc]) == 0 {
			return false
		}
		edge.tally.Deleted++
		return true
	}), nil
}

// deletedArcs finds the edges that the deletions, which go by ids, mean now.
func (d *draft) deletedArcs(ctx context.Context) (map[model.Arc][]model.Deletion, error) {
	if err := d.readDeletions(ctx); err != nil {
		return nil, err
	}
	var ids []string
	for deletion := range d.deleted {
		if deletion.Edge != 0 {
			ids = append(ids, deletion.Name, deletion.Target)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	stored, err := d.tx.Resolve(ctx, ids)
	holders := func(id string) []model.Key {
		return model.Distinct(model.Map(slices.Concat(stored[id], d.holders[id]), d.current))
	}
	arcs := map[model.Arc][]model.Deletion{}
	for deletion := range d.deleted {
		if deletion.Edge == 0 {
			continue
		}
		for _, from := range holders(deletion.Name) {
			for _, to := range holders(deletion.Target) {
				arc := model.Arc{Kind: deletion.Edge, From: from, To: to}
				arcs[arc] = append(arcs[arc], deletion)
			}
		}
	}
	return arcs, err
}

// isDeleted reports, and counts, that a person deleted the direction or note with this id.
func (p *part) isDeleted(kind model.NodeKind, id string) bool {
	deleted := p.wasDeleted(id) && len(p.holding(id, kind)) == 0
	if deleted {
		p.tally.Deleted++
	}
	return deleted
}
