package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
)

// claim is what a record or a mention offers to tell which paper it means.
type claim struct {
	ids              []string
	title, titleName string
	// mark stands in for an id, within one source.
	mark string
}

func mentionClaim(mention *record.Mention) claim {
	c := claim{ids: mention.IDs, title: mention.Title}
	if c.title != "" {
		c.titleName = identity.TitleName(c.title)
	}
	if len(c.ids) == 0 {
		c.mark = fmt.Sprintf("%s/%d#mention", c.titleName, mention.Year)
	}
	return c
}

func (c claim) eachName(visit func(string)) {
	for _, id := range c.ids {
		visit(id)
	}
	if c.titleName != "" {
		visit(c.titleName)
	}
}

// identify returns the paper that a claim means, joining the nodes that hold its
// ids or making one. It returns nil for a bare key that fits several papers.
func (p *part) identify(c claim, line int) (paper *model.Node, existed bool) {
	meet := func(other *model.Node) {
		if paper == nil {
			paper = other
		} else if other != nil {
			paper = p.join(paper, other)
		}
	}
	for _, id := range c.ids {
		if !identity.Private.Is(id) {
			for _, holder := range p.holding(id, model.KindPaper) {
				meet(holder)
			}
		}
	}
	for _, id := range c.ids {
		if identity.Private.Is(id) {
			holder, ambiguous := p.keyHolder(id, c, paper, line)
			if ambiguous && paper == nil && c.title == "" {
				return nil, false
			}
			meet(holder)
		}
	}
	if paper == nil && c.mark != "" {
		paper = p.marked(c)
	}
	if existed = paper != nil; !existed {
		paper = p.create(model.KindPaper)
		p.tally.Added.Papers++
	}
	if len(c.ids) == 0 {
		paper.Marks = model.Union(paper.Marks, p.markOf(c))
	}
	paper.Sources = paper.Sources.With(p.source.ID)
	p.name(paper, c)
	return paper, existed
}

func (p *part) markOf(c claim) string { return fmt.Sprintf("%d/%s", p.source.ID, c.mark) }

// marked finds the paper that the same record made when its source was last
// loaded, even if the record has gained an id since.
func (p *part) marked(c claim) *model.Node {
	for _, holder := range p.holding(c.titleName, model.KindPaper) {
		if slices.Contains(holder.Marks, p.markOf(c)) && (len(c.ids) == 0 || identity.TitleOnly.Is(holder.ID)) {
			return holder
		}
	}
	return nil
}

// keyHolder returns the paper that a private key means here, if it is in the
// map. known is the paper that the claim's other ids led to, or nil.
func (p *part) keyHolder(key string, c claim, known *model.Node, line int) (holder *model.Node, ambiguous bool) {
	holders := p.holding(key, model.KindPaper)
	if len(holders) == 0 || slices.Contains(holders, known) {
		return nil, false
	}
	ids, title := c.ids, c.title
	if known != nil {
		ids, title = slices.Concat(ids, known.IDs()), cmp.Or(title, known.Title)
	}
	fitting := slices.DeleteFunc(slices.Clone(holders), func(holder *model.Node) bool {
		return identity.Disagree(ids, holder.IDs()) || identity.PlainlyDiffers(title, holder.Titles())
	})
	if len(fitting) == 0 {
		p.tally.warnf(line, "%s is already the key of another paper, %s; the two are kept apart. "+
			"If these files number their papers separately, load them with --namespace", key, describe(holders[0]))
		return nil, false
	}
	fitting = model.Preferring(fitting, func(paper *model.Node) bool { return p.sources.fromFolder(paper, p.source) })
	fitting = model.Preferring(fitting, func(paper *model.Node) bool { return paper.EntryOf.Has(p.source.ID) })
	fitting = model.Preferring(fitting, func(paper *model.Node) bool { return slices.Contains(paper.Titles(), title) })
	if len(fitting) > 1 && title == "" && len(ids) == 1 {
		p.tally.skip(line, fmt.Sprintf("%s is the key of both %s and %s; load each set of files with its own --namespace",
			key, describe(fitting[0]), describe(fitting[1])))
		return nil, true
	}
	if !p.sources.fromFolder(fitting[0], p.source) {
		p.tally.ForeignKeys++
		p.tally.ForeignKeyExamples = appendUpTo(maxExamples, p.tally.ForeignKeyExamples, key)
	}
	return fitting[0], false
}

// name gives a paper the claim's ids and makes it findable by them.
func (p *part) name(paper *model.Node, c claim) {
	best := paper.ID
	for _, id := range c.ids {
		p.bind(id, paper)
		holders := p.holding(id, model.KindPaper)
		if len(holders) == 1 {
			p.settled[id] = paper.Key
		}
		// Papers may share a key, but never the id that they are shown under.
		if !slices.ContainsFunc(holders, func(other *model.Node) bool { return other != paper && other.ID == id }) {
			best = identity.Best(id, cmp.Or(best, id))
		}
	}
	if best == "" {
		best = p.unusedID(c)
	}
	rename(paper, best, c.ids...)
	p.bind(best, paper)

	if c.titleName != "" {
		p.bind(c.titleName, paper)
		if len(p.holding(c.titleName, model.KindPaper)) > 1 {
			p.sharedTitles[c.titleName] = c.title
		}
	}
}

// unusedID makes an id from a title. Only papers with that title can hold one like it.
func (p *part) unusedID(c claim) string {
	taken := map[string]bool{}
	for _, holder := range p.holding(c.titleName, model.KindPaper) {
		for _, id := range holder.IDs() {
			taken[id] = true
		}
	}
	first := identity.TitleOnlyID(c.title)
	id := first
	for n := 2; taken[id]; n++ {
		id = identity.Numbered(first, n)
	}
	return id
}

func describe(paper *model.Node) string {
	if paper.Title == "" {
		return paper.ID
	}
	return fmt.Sprintf("%q (%s)", paper.Title, paper.ID)
}
