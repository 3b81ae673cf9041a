package ingest

import (
	"cmp"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

func (p *restorePass) restorePaper(in incoming) place {
	paper := p.match(in)
	if paper == nil && p.isDeletedPaper(in) {
		p.tally.Deleted++
		return place{}
	}
	given := *in.Node
	given.ID, given.Aliases = p.freeIDs(in, paper)
	if paper == nil {
		return p.settle(p.add(incoming{&given, in.line}), in)
	}
	p.tally.Merged++
	// Of two papers of the backup that are one in this map, the first decides.
	if stated := paper.Stated; in.isNews(paper) && !p.isRestored(paper) && in.Stated > 0 {
		given.Stated = max(in.Stated, stated+1)
	} else if stated > 0 {
		given.Stated = min(in.Stated, stated)
		// The map has seen these references, and may have matched them since.
		given.Waiting = slices.DeleteFunc(slices.Clone(in.Waiting), func(w model.Waiting) bool { return paper.EntryOf.Has(w.Source) })
	}
	if in.isNews(paper) && keepEdited(new(given), paper) {
		p.warnOfEdits(in)
	}
	absorb(paper, &given)
	return p.settle(paper, in)
}

func (p *restorePass) isDeletedPaper(in incoming) bool {
	// An id made of a title may have been another paper's here.
	c := claim{ids: slices.DeleteFunc(in.IDs(), identity.TitleOnly.Is), title: in.Title, titleName: identity.TitleName(in.Title)}
	return len(p.deleted) > 0 && (p.meansDeleted(c) || slices.ContainsFunc(in.Marks, p.wasDeleted))
}

// match returns the map's paper that the incoming one is, or nil. It joins them if there are several.
func (p *restorePass) match(in incoming) (paper *model.Node) {
	for _, id := range in.IDs() {
		if identity.IsPublic(id) {
			for _, holder := range p.holding(id, model.KindPaper) {
				paper = p.unite(paper, p.nodes[p.current(holder.Key)])
			}
		}
	}
	for _, mark := range in.Marks {
		// The same record made both, but a title may have joined each to another paper.
		isPublic := identity.IsPublic(in.ID) || paper != nil && identity.IsPublic(paper.ID)
		marked := p.nodes[p.current(p.marks[mark])]
		if marked != nil && (!isPublic || !identity.IsPublic(marked.ID)) {
			paper = p.unite(paper, marked)
		}
	}
	for _, id := range in.IDs() {
		if identity.Private.Is(id) && (paper == nil || !slices.Contains(paper.IDs(), id)) {
			paper = p.unite(paper, p.holderOfKey(id, in, paper))
		}
	}
	if paper == nil && identity.TitleOnly.Is(in.ID) && len(in.Marks) == 0 {
		return p.twin(in)
	}
	return paper
}

// unite is join for papers that may be nil.
func (p *restorePass) unite(a, b *model.Node) *model.Node {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	var brought []string
	for _, paper := range []*model.Node{a, b} {
		brought = append(brought, slices.DeleteFunc(paper.IDs(), func(id string) bool { return !p.wasBrought(id, paper) })...)
	}
	restored, paper := p.isRestored(a) || p.isRestored(b), p.join(a, b)
	p.learnt.restored[paper.Key] = restored
	for _, id := range brought {
		p.learnt.brought[store.Name{Text: id, Key: paper.Key}] = true
	}
	return paper
}

// holderOfKey returns the one paper that a private key can mean, or nil. known is
// the paper that the other ids led to, or nil.
func (p *restorePass) holderOfKey(key string, in incoming, known *model.Node) *model.Node {
	holders := p.candidates(key, model.KindPaper)
	if len(holders) == 0 {
		return nil
	}
	c := claim{ids: in.IDs(), year: in.Year, authors: in.Authors}
	if known != nil {
		c.ids = slices.Concat(c.ids, known.IDs())
	}
	fitting := slices.DeleteFunc(slices.Clone(holders), func(holder *model.Node) bool {
		c.title = cmp.Or(sharedTitle(in, holder), in.Title)
		return !c.fits(holder) || known != nil && dismissed(known, holder)
	})
	fitting = model.Preferring(fitting, func(holder *model.Node) bool { return holder.Sources.Meets(in.Sources) })
	fitting = model.Preferring(fitting, func(holder *model.Node) bool { return holder.Title == in.Title })
	fitting = model.Preferring(fitting, func(holder *model.Node) bool { return holder.ID == in.ID })
	if len(fitting) != 1 {
		p.tally.warnf(in.line, "%s is already the key of another paper, %s; the two are kept apart. "+
			"If the two maps number their papers separately, load the backup with --namespace", key, describe(holders[0]))
		return nil
	}
	if !slices.ContainsFunc(in.Sources, func(id model.SourceID) bool { return p.sources.fromFolder(fitting[0], p.sources.byID[id]) }) {
		p.tally.foreignKey(key)
	}
	return fitting[0]
}

func sharedTitle(in incoming, paper *model.Node) string {
	for _, title := range in.Titles() {
		if slices.Contains(paper.Titles(), title) {
			return title
		}
	}
	return ""
}

// twin finds again a paper that has nothing to be known by but its title, its year and its sources.
func (p *restorePass) twin(in incoming) *model.Node {
	twins := slices.DeleteFunc(slices.Concat(p.holding(in.ID, model.KindPaper), p.namesakesOf(in)), func(paper *model.Node) bool {
		return p.isRestored(paper) || !slices.ContainsFunc(paper.IDs(), identity.TitleOnly.Is) ||
			in.Title != "" && sharedTitle(in, paper) == "" || in.Year != 0 && in.Year != paper.Year ||
			!paper.Sources.Meets(in.Sources) && len(paper.Sources)+len(in.Sources) > 0
	})
	return cmp.Or(model.Preferring(twins, func(paper *model.Node) bool { return slices.Contains(paper.IDs(), in.ID) })...)
}

func (p *restorePass) namesakesOf(in incoming) []*model.Node {
	if in.Title == "" {
		return nil
	}
	return p.holding(identity.TitleName(in.Title), model.KindPaper)
}

// freeIDs returns the ids that the incoming paper can have in this map. paper is its match, or nil.
func (p *restorePass) freeIDs(in incoming, paper *model.Node) (best string, aliases []string) {
	var kept, shown []string
	for _, id := range in.IDs() {
		others := slices.DeleteFunc(p.holding(id, model.KindPaper), func(holder *model.Node) bool { return holder == paper })
		// Papers may share a key, but neither an id made of a title nor the id that they are shown under.
		if identity.TitleOnly.Is(id) && slices.ContainsFunc(others, func(other *model.Node) bool { return !p.wasBrought(id, other) }) {
			continue
		}
		if kept = append(kept, id); !slices.ContainsFunc(others, func(other *model.Node) bool { return other.ID == id }) {
			shown = append(shown, id)
		}
	}
	switch {
	case slices.Contains(shown, in.ID):
		best = in.ID
	case len(shown) > 0:
		best = identity.Best(shown...)
	case paper != nil:
		best = paper.ID
	default:
		best = p.numberedID(in)
	}
	return best, model.SetWithout(kept, best)
}

// numberedID makes an id from a title. Only papers with that title can hold one like it.
func (p *restorePass) numberedID(in incoming) string {
	first := identity.TitleOnlyID(cmp.Or(in.Title, in.ID))
	holders := p.namesakesOf(in)
	for _, id := range in.IDs() {
		holders = append(holders, p.holding(id, model.KindPaper)...)
	}
	return identity.Numbered(first, lastNumber(first, holders)+1)
}
