package ingest

import (
	"context"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// CreateDirection makes a direction within an area or, if within is 0, at the top.
func (e *Editor) CreateDirection(ctx context.Context, title string, within model.Key) (model.Key, error) {
	direction := e.d.create(model.KindDirection)
	e.vouch(direction)
	if direction.IsArea = within == 0; direction.IsArea {
		return direction.Key, e.entitle(ctx, direction, nil, title)
	}
	area, err := e.open(ctx, Version{Key: within})
	if err != nil {
		return 0, err
	}
	if err := refuseDiscovered(area); err != nil {
		return 0, err
	}
	if !area.IsArea {
		return 0, model.Errorf(model.BadInput, "%s is part of an area, and cannot have parts of its own", area.ID)
	}
	e.vouch(area)
	e.d.state(model.Arc{Kind: model.PartOf, From: direction.Key, To: within}, direction.Sources, nil)
	return direction.Key, e.entitle(ctx, direction, area, title)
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
	area, err := e.vouchForArea(ctx, direction)
	if err != nil {
		return err
	}
	e.vouch(direction)
	if err := e.entitle(ctx, direction, area, title); err != nil {
		return err
	}
	parts, err := e.partsOf(ctx, direction)
	for _, part := range parts {
		if err := e.entitle(ctx, part, direction, part.Title); err != nil {
			return err
		}
	}
	return err
}

// entitle names a direction within an area, or an area if that is nil.
func (e *Editor) entitle(ctx context.Context, direction, area *model.Node, title string) error {
	if title == "" {
		return model.Errorf(model.BadInput, "a direction needs a title")
	}
	retitle(direction, title)
	ids := []string{identity.DirectionID("", title)}
	if area != nil {
		ids = partIDs(area, title)
	}
	for _, id := range slices.Backward(ids) {
		if err := e.takeID(ctx, direction, id); err != nil {
			return err
		}
	}
	return nil
}

// vouchForArea keeps a direction in its area whatever is unloaded. It returns the area, or nil for any other node.
func (e *Editor) vouchForArea(ctx context.Context, direction *model.Node) (area *model.Node, err error) {
	edges, err := e.d.tx.Edges(ctx, []model.Key{direction.Key}, model.PartOf, model.Out)
	for _, edge := range edges {
		if area, err = e.open(ctx, Version{Key: edge.To}); err != nil {
			return nil, err
		}
		e.vouch(area)
		e.d.state(edge.Arc, model.Sources{e.person.ID}, nil)
	}
	return area, err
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
