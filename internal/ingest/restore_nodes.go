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
		if in.Key.Kind() != model.KindPaper {
			names = append(names, identity.FileName(identity.NotePath(in.ID)))
			continue
		}
		for _, title := range in.Titles() {
			name := identity.TitleName(title)
			names, titles[name] = append(names, name), title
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
			shared := namesakes{title: title}
			for _, paper := range papers {
				shared.keys, shared.sources = append(shared.keys, paper.Key), shared.sources.With(paper.Sources...)
			}
			p.learnt.namesakes[name] = shared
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
	p.tally.Added.CountNode(key.Kind())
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
