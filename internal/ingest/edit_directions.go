package ingest

import (
	"context"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// CreateDirection makes a direction within an area or, if area is 0, at the top.
func (e *Editor) CreateDirection(ctx context.Context, title string, area model.Key) (model.Key, error) {
	direction := e.d.create(model.KindDirection)
	direction.IsArea = area == 0
	e.vouch(direction)
	areaTitle := ""
	if area != 0 {
		whole, err := e.open(ctx, Version{Key: area})
		if err != nil {
			return 0, err
		}
		if err := refuseDiscovered(whole); err != nil {
			return 0, err
		}
		if !whole.IsArea {
			return 0, model.Errorf(model.BadInput, "%s is part of an area, and cannot have parts of its own", whole.ID)
		}
		e.vouch(whole)
		e.d.state(model.Arc{Kind: model.PartOf, From: direction.Key, To: area}, direction.Sources, nil)
		areaTitle = whole.Title
	}
	return direction.Key, e.entitle(ctx, direction, areaTitle, title)
}

// RenameDirection gives a direction the id of its new title. The old id stays
// with it, so a file that has the old title still means it.
func (e *Editor) RenameDirection(ctx context.Context, seen Version, title string) error {
	direction, err := e.open(ctx, seen)
	if err != nil {
		return err
	}
	if err := refuseDiscovered(direction); err != nil {
		return err
	}
	areaTitle, err := e.areaTitleOf(ctx, direction)
	if err != nil {
		return err
	}
	direction.Edited = model.Union(direction.Edited, titleField)
	if err := e.entitle(ctx, direction, areaTitle, title); err != nil {
		return err
	}
	parts, err := e.partsOf(ctx, direction)
	for _, part := range parts {
		if err := e.entitle(ctx, part, title, part.Title); err != nil {
			return err
		}
	}
	return err
}

func (e *Editor) entitle(ctx context.Context, direction *model.Node, areaTitle, title string) error {
	if title == "" {
		return model.Errorf(model.BadInput, "a direction needs a title")
	}
	retitle(direction, title)
	return e.takeID(ctx, direction, identity.DirectionID(areaTitle, title))
}

func (e *Editor) areaTitleOf(ctx context.Context, direction *model.Node) (string, error) {
	edges, err := e.d.tx.Edges(ctx, []model.Key{direction.Key}, model.PartOf, model.Out)
	if err != nil || len(edges) == 0 {
		return "", err
	}
	area, err := e.open(ctx, Version{Key: edges[0].To})
	if err != nil {
		return "", err
	}
	return area.Title, nil
}

func (e *Editor) partsOf(ctx context.Context, node *model.Node) ([]*model.Node, error) {
	if !node.IsArea {
		return nil, nil
	}
	edges, err := e.d.tx.Edges(ctx, []model.Key{node.Key}, model.PartOf, model.In)
	if err != nil {
		return nil, err
	}
	return e.nodes(ctx, model.Map(edges, func(edge model.Edge) model.Key { return edge.From })...)
}

func refuseDiscovered(node *model.Node) error {
	if node.Discovered {
		return model.Errorf(model.BadInput,
			"%s was discovered, and the next discover will replace it; create a direction and place its papers there", node.ID)
	}
	return nil
}
