package ingest

import (
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// Fields are named in History.Edited as in store.Fields.
const (
	idField    = "id"
	titleField = "title"
	yearField  = "year"
	tagsField  = "tags"
	linksField = "links"
)

// keepEdited puts back the fields that a person set in was, and reports whether any had changed.
func keepEdited(node, was *model.Node) bool {
	if len(was.Edited) == 0 {
		return false
	}
	overwritten := *node
	for _, field := range store.FieldsNamed(was.Edited...) {
		switch field.Name {
		case idField:
			prefer(node, was.ID)
		case titleField:
			retitle(node, was.Title)
		default:
			field.Copy(node, was)
		}
	}
	return len(store.Differing(&overwritten, node)) > 0
}

// markEdited records the fields in which a person's version differs from the one before.
func markEdited(node, was *model.Node) {
	for _, field := range store.Differing(was, node) {
		node.Edited = model.Union(node.Edited, field.Name)
	}
}

// disagreements names the facts that two papers both have, and differently.
func disagreements(a, b *model.Node) (names []string) {
	facts := func(paper *model.Node) *model.Node {
		own := &model.Node{Title: paper.Title, PaperFacts: paper.PaperFacts}
		own.Reported, own.Citekeys = model.Reported{}, nil
		return own
	}
	for _, field := range store.Differing(facts(a), facts(b)) {
		if field.Get(a) != nil && field.Get(b) != nil {
			names = append(names, field.Name)
		}
	}
	return names
}

// prefer shows a paper under the one of its DOIs, say, that a person chose. The others go on finding it.
func prefer(paper *model.Node, id string) {
	if scheme, _ := identity.Split(id); identity.IsPublic(id) && scheme.Is(paper.ID) && id != paper.ID {
		rename(paper, id)
		paper.Edited = model.Union(paper.Edited, idField)
	}
}

// bestID returns the id to show a paper under once it has some more. A person's choice holds within its scheme.
func bestID(paper *model.Node, more ...string) string {
	best := identity.Best(append([]string{paper.ID}, more...)...)
	if scheme, _ := identity.Split(best); scheme.Is(paper.ID) && slices.Contains(paper.Edited, idField) {
		return paper.ID
	}
	return best
}
