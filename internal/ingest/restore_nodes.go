package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

func (p *restorePass) restoreNodes(ctx context.Context, nodes []incoming) error {
	var names []string
	titles := map[string]string{}
	for _, in := range nodes {
		names = append(names, in.IDs()...)
		for _, title := range in.Titles() {
			if in.Key.Kind() == model.KindPaper {
				name := identity.TitleName(title)
				names, titles[name] = append(names, name), title
			}
		}
	}
	if err := p.fetch(ctx, names); err != nil {
		return err
	}
	for _, in := range nodes {
		var at place
		if in.Key.Kind() == model.KindPaper {
			at = p.restorePaper(in)
		} else {
			at = p.restoreNamed(in)
		}
		p.learnt.places[in.Key] = at
	}
	for name, title := range titles {
		if papers := p.holding(name, model.KindPaper); len(papers) > 1 && len(papers) <= maxNamesakes {
			p.learnt.namesakes[name] = namesakes{title, model.Map(papers, func(paper *model.Node) model.Key { return paper.Key })}
		}
	}
	return nil
}

// add gives the map a node as the backup has it.
func (p *restorePass) add(in incoming) *model.Node {
	node := p.create(in.Key.Kind())
	key := node.Key
	*node = *in.Node
	node.Key = key
	*map[model.NodeKind]*int{
		model.KindPaper: &p.tally.Added.Papers, model.KindDirection: &p.tally.Added.Directions, model.KindNote: &p.tally.Added.Notes,
	}[key.Kind()]++
	return node
}

// settle records that a node of the map stands for the incoming one.
func (p *restorePass) settle(node *model.Node, in incoming) place {
	p.ledger.Clock = max(p.ledger.Clock, node.Stated)
	p.learnt.restored[node.Key] = true
	for _, id := range in.IDs() {
		if !identity.IsPublic(id) {
			p.learnt.brought[store.Name{Text: id, Key: node.Key}] = true
		}
	}
	for _, name := range identity.Names(node) {
		p.bind(name, node)
	}
	for _, mark := range node.Marks {
		p.marks[mark] = node.Key
	}
	return place{key: node.Key, id: node.ID, removals: p.found.Removals}
}

func (p *restorePass) isRestored(node *model.Node) bool {
	return p.learnt.restored[node.Key] || p.known.restored[node.Key]
}

func (p *restorePass) wasBrought(id string, node *model.Node) bool {
	name := store.Name{Text: id, Key: node.Key}
	return p.learnt.brought[name] || p.known.brought[name]
}

// candidates returns the holders of an id that did not get it from another node of the backup.
func (p *restorePass) candidates(id string, kind model.NodeKind) []*model.Node {
	return slices.DeleteFunc(p.holding(id, kind), func(holder *model.Node) bool { return p.wasBrought(id, holder) })
}

// isNews reports whether the backup has a later state of a node than the map
// has, or a full record of it from a source that the map's lacks.
func (in incoming) isNews(node *model.Node) bool {
	if len(in.EntryOf) == 0 && len(node.EntryOf) > 0 {
		return false
	}
	return in.Revision > node.Revision || slices.ContainsFunc(in.EntryOf, func(id model.SourceID) bool { return !node.EntryOf.Has(id) })
}

// restoreNamed restores a direction or a note, which its ids alone identify.
func (p *restorePass) restoreNamed(in incoming) place {
	var holders []*model.Node
	for _, id := range in.IDs() {
		for _, holder := range p.holding(id, in.Key.Kind()) {
			// An id that a node has left behind may be another's by now.
			if holder.ID == in.ID || !p.isRestored(holder) && (holder.ID == id || id == in.ID) {
				holders = append(holders, holder)
			}
		}
	}
	if holders = model.Preferring(holders, func(holder *model.Node) bool { return holder.ID == in.ID }); len(holders) == 0 {
		return p.settle(p.add(in), in)
	}
	node := holders[0]
	differs := func() bool {
		return node.Title != in.Title || node.Hook != in.Hook || node.Summary != in.Summary || node.Body != in.Body
	}
	switch isNews := in.isNews(node); {
	case isNews && len(node.Edited) == 0:
		if differs() && len(node.EntryOf) > 0 && !node.EntryOf.Meets(in.EntryOf) {
			p.tally.warnf(in.line, "%s was in the map from another source; the backup's text has replaced it", in.ID)
		}
		p.replaceText(node, in)
	case isNews && differs():
		p.tally.warnf(in.line, "%s was edited in this map, so the backup's version of it was left out", in.ID)
	}
	rename(node, node.ID, in.IDs()...)
	retitle(node, node.Title, in.Titles()...)
	node.URLs = model.Union(node.URLs, in.URLs...)
	node.Sources, node.EntryOf = node.Sources.With(in.Sources...), node.EntryOf.With(in.EntryOf...)
	node.Revision = max(node.Revision, in.Revision)

	at := p.settle(node, in)
	at.keepsEdges = node.Key.Kind() == model.KindNote && differs()
	return at
}

// replaceText does to a node what loading its file again would.
func (p *restorePass) replaceText(node *model.Node, in incoming) {
	rename(node, in.ID)
	retitle(node, in.Title)
	node.NoteFacts, node.Tags, node.Waiting, node.Edited = in.NoteFacts, in.Tags, in.Waiting, in.Edited
	node.ReportedDirections = max(node.ReportedDirections, in.ReportedDirections)
	if node.Key.Kind() == model.KindNote {
		// The backup's edges follow in a later batch.
		p.edges.lists[listOf{node.Key, model.DrawsOn, model.Out}] = nil
	}
}
