package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
)

func explainReference(reference model.Waiting) string {
	return fmt.Sprintf("no paper matches the reference %.200q", reference.Text)
}

// matchReferences turns those waiting references of the papers whose target has arrived into edges.
func (m *matcher) matchReferences(ctx context.Context, keys []model.Key) error {
	papers, err := m.read(ctx, keys)
	if err != nil {
		return err
	}
	var names []string
	for _, paper := range papers {
		for _, reference := range paper.Waiting {
			names = append(names, m.keyOf(reference), identity.TitleName(reference.Text), placeOf(reference.Reference))
			names = append(names, model.Map(reference.Titles, identity.TitleName)...)
		}
	}
	if err := m.fetch(ctx, names); err != nil {
		return err
	}
	for _, paper := range papers {
		paper.Waiting = slices.DeleteFunc(slices.Clone(paper.Waiting), func(reference model.Waiting) bool {
			return m.match(paper, reference)
		})
		m.unmatched = append(m.unmatched, paper.Waiting...)
	}
	return nil
}

func (m *matcher) keyOf(reference model.Waiting) string {
	return identity.InNamespace(m.sources.byID[reference.Source].Namespace, identity.Key(reference.Text))
}

func placeOf(reference model.Reference) string {
	return identity.PlaceName(reference.Year, reference.Volume, reference.Page)
}

// match states the citation if the reference fits exactly one paper.
func (m *matcher) match(citing *model.Node, reference model.Waiting) bool {
	candidates := m.byWholeText(reference)
	if len(candidates) == 0 {
		candidates = m.byParts(reference.Reference)
	}
	if len(candidates) != 1 {
		return false
	}
	cited := candidates[0]
	m.state(model.Arc{Kind: model.Cites, From: citing.Key, To: cited.Key}, model.Sources{reference.Source}, m.tallyOf(reference.Source))
	m.matched++
	return true
}

// byWholeText returns the papers whose key or title the reference is.
func (m *matcher) byWholeText(reference model.Waiting) []*model.Node {
	source := m.sources.byID[reference.Source]
	candidates := model.Preferring(m.holding(m.keyOf(reference), model.KindPaper), func(paper *model.Node) bool {
		return m.sources.fromFolder(paper, source)
	})
	if len(candidates) > 0 {
		return candidates
	}
	candidates = m.holding(identity.TitleName(reference.Text), model.KindPaper)
	// A plain title means something only among the rows of its own table.
	if len(candidates) > 0 && identity.Weigh(reference.Text) != identity.Distinctive {
		candidates = slices.DeleteFunc(candidates, func(paper *model.Node) bool { return !paper.EntryOf.Has(source.ID) })
	}
	return candidates
}

// byParts returns the papers that fit by title, by author and place, or best of all by both.
func (m *matcher) byParts(reference model.Reference) []*model.Node {
	printed := slices.DeleteFunc(m.holding(placeOf(reference), model.KindPaper), func(paper *model.Node) bool {
		return !identity.CitesAuthor(reference.Author, paper.Authors)
	})
	var titled []*model.Node
	for _, title := range reference.Titles {
		for _, paper := range m.holding(identity.TitleName(title), model.KindPaper) {
			if fitsByTitle(reference, title, paper) {
				titled = append(titled, paper)
			}
		}
	}
	if len(titled) == 0 {
		return printed
	}
	titled = model.Preferring(model.FirstOfEach(titled), func(paper *model.Node) bool { return slices.Contains(printed, paper) })
	return model.Preferring(titled, func(paper *model.Node) bool { return paper.Year == reference.Year })
}

// fitsByTitle asks more of the other parts the less the title tells.
func fitsByTitle(reference model.Reference, title string, paper *model.Node) bool {
	sameAuthor := identity.CitesAuthor(reference.Author, paper.Authors)
	otherAuthor := !sameAuthor && reference.Author != "" && len(paper.Authors) > 0
	otherVolume := reference.Volume != "" && paper.Volume != "" && !strings.EqualFold(reference.Volume, paper.Volume)
	yearsApart := 0
	if reference.Year != 0 && paper.Year != 0 {
		yearsApart = max(reference.Year-paper.Year, paper.Year-reference.Year)
	}
	// A paper is often online the year before it is in print.
	if otherAuthor || otherVolume || yearsApart > 1 {
		return false
	}
	switch identity.Weigh(title) {
	case identity.Distinctive:
		return sameAuthor || yearsApart == 0
	case identity.Short:
		return sameAuthor
	default:
		return sameAuthor && paper.Year != 0 && reference.Year == paper.Year
	}
}

// awaitAgain turns the citations that were matched to papers which are about to go back into references that wait.
func (d *draft) awaitAgain(ctx context.Context, gone []model.Key, unloaded model.Sources) error {
	edges, err := d.tx.Edges(ctx, model.KeysOfKind(gone, model.KindPaper), model.Cites, model.In)
	if err != nil {
		return err
	}
	edges = slices.DeleteFunc(edges, func(edge model.Edge) bool { return len(edge.Sources.Without(unloaded)) == 0 })
	if err := d.fetchNodes(ctx, model.Map(edges, func(edge model.Edge) model.Key { return edge.From })); err != nil {
		return err
	}
	for _, edge := range edges {
		for _, source := range edge.Sources.Without(unloaded) {
			if citing := d.nodes[edge.From]; citing != nil {
				await(citing, model.Waiting{Reference: referenceTo(d.stored[edge.To]), Source: source})
			}
		}
	}
	return nil
}

func referenceTo(paper *model.Node) model.Reference {
	return model.Reference{
		Text: cmp.Or(paper.Title, identity.Private.In(paper.IDs()), paper.ID), Titles: paper.Titles(),
		Author: cmp.Or(paper.Authors...), Year: paper.Year, Volume: paper.Volume, Page: paper.Pages,
	}
}
