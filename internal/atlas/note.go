package atlas

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/walk"
	"citemap/internal/wikilink"
)

// Note is a note or a line of inquiry in a reply.
type Note struct{ member }

func newNote(m member) *Note { return &Note{m} }

// NoteKind tells lines of inquiry from other notes.
type NoteKind int

// The kinds of note.
const (
	PlainNote NoteKind = iota
	Line
)

func noteKindOf(row walk.Row) NoteKind {
	if row.IsLine {
		return Line
	}
	return PlainNote
}

// Kind returns the kind of note.
func (n *Note) Kind() NoteKind { return noteKindOf(n.row) }

// Hook returns the sentence that introduces a line, or nil.
func (n *Note) Hook(ctx context.Context) (*string, error) {
	return stored(ctx, n.member, func(n *model.Node) *string { return optional(n.Hook) })
}

// Summary returns nil if the note has none.
func (n *Note) Summary(ctx context.Context) (*string, error) {
	return stored(ctx, n.member, func(n *model.Node) *string { return optional(n.Summary) })
}

// Body returns the note's Markdown, or nil.
func (n *Note) Body(ctx context.Context) (*string, error) {
	return stored(ctx, n.member, func(n *model.Node) *string { return optional(n.Body) })
}

// Notes returns a page of the notes drawn on, in the source's order.
func (n *Note) Notes(ctx context.Context, paging Paging) (*Connection[*Note], error) {
	return pageBy(ctx, n.member, relation{model.DrawsOn, model.Out, model.KindNote}, paging, newNote)
}

// Papers returns a page of the papers drawn on, closest first.
func (n *Note) Papers(ctx context.Context, paging Paging) (*Connection[*Paper], error) {
	return pageBy(ctx, n.member, relation{model.DrawsOn, model.Out, model.KindPaper}, paging, newPaper)
}

// Link is a [[link]] in a note's body.
type Link struct {
	Text string
	// Node is nil while the target is missing.
	Node Node
}

// Links returns each link of the body, in order. A link leads to whichever of
// the nodes that the note draws on it names.
func (n *Note) Links(ctx context.Context) ([]Link, error) {
	type links struct{}
	v := n.level.view
	return ask(ctx, n.member, links{}, func(keys []model.Key) (map[model.Key][]Link, error) {
		drawnOn, err := v.walker.Related(ctx, keys, model.DrawsOn, model.Out)
		if err != nil {
			return nil, err
		}
		next := v.newLevel()
		answers := make(map[model.Key][]Link, len(keys))
		for _, key := range keys {
			body, err := stored(ctx, member{walk.Row{Key: key}, n.level}, func(n *model.Node) string { return n.Body })
			if err != nil {
				return nil, err
			}
			answers[key] = linksIn(body, drawnOn[key], next)
		}
		return answers, nil
	})
}

func linksIn(body string, drawnOn []walk.Related, next *level) []Link {
	// Where two share a title, the one that comes first in the note's own list has it.
	slices.SortFunc(drawnOn, func(a, b walk.Related) int { return b.Rank - a.Rank })
	targets := map[string]walk.Row{}
	for _, target := range drawnOn {
		targets[identity.TitleName(target.Title)], targets[identity.TitleName(target.ID)] = target.Row, target.Row
	}
	return model.Map(wikilink.All(body), func(text string) Link {
		for _, spelling := range []string{text, wikilink.Target(text)} {
			if row, ok := targets[identity.TitleName(spelling)]; ok {
				return Link{Text: text, Node: newNode(next.admit(row))}
			}
		}
		return Link{Text: text}
	})
}
