package ingest

import (
	"citemap/internal/model"
	"citemap/internal/store"
)

// Fields are named in History.Edited as in store.Fields.
const (
	idField    = "id"
	titleField = "title"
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
			rename(node, was.ID)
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
