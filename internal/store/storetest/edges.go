package storetest

import (
	"citemap/internal/model"
	"citemap/internal/store"
)

func (s *subject) edges(kind model.EdgeKind, follow model.Follow, keys ...model.Key) result {
	s.Helper()
	return s.got(s.Edges(s.Context(), keys, kind, follow))
}

func edgeOrder(s *subject) {
	ab, ba, farA := edge(model.Cites, paperA, paperB), edge(model.Cites, paperB, paperA), edge(model.Cites, paperFar, paperA)
	ab.Rank, ba.CiterRank, farA.Sources = 3, 7, model.Sources{1, 2, 40}
	drawn, placed := edge(model.DrawsOn, note, paperA), edge(model.PlacedIn, paperA, direction)
	s.fill(farA, placed, ba, drawn, ab)

	s.edges(model.Cites, model.Out, paperA).want([]model.Edge{ab})
	s.edges(model.Cites, model.In, paperA).want([]model.Edge{ba, farA})
	s.edges(model.Cites, model.Both, paperB, paperA, paperB).want([]model.Edge{ab, ba, farA})
	s.edges(model.DrawsOn, model.Both, paperA).want([]model.Edge{drawn})
	s.edges(model.PlacedIn, model.In, direction).want([]model.Edge{placed})
	s.edges(model.PartOf, model.Both, direction).want([]model.Edge{})
	s.got(s.Stats(s.Context())).want(model.Stats{Papers: 3, Directions: 1, Notes: 1, Cites: 3, DrawsOn: 1})
}

func changedEdges(s *subject) {
	ab, aFar, ba := edge(model.Cites, paperA, paperB), edge(model.Cites, paperA, paperFar), edge(model.Cites, paperB, paperA)
	ab.Rank = 1
	s.fill(ab, aFar, ba)

	ab.Rank, ab.CiterRank, ab.Sources = 0, 2, model.Sources{1, 2}
	s.apply(store.Changes{UpdateEdges: []model.Edge{ab}, RemoveEdges: []model.Arc{ba.Arc, {Kind: model.Cites, From: paperFar, To: paperB}}})
	s.edges(model.Cites, model.Both, paperA).want([]model.Edge{ab, aFar})
	s.got(s.Stats(s.Context())).want(model.Stats{Papers: 3, Directions: 1, Notes: 1, Cites: 2})
}

func removedNode(s *subject) {
	kept := edge(model.Cites, paperB, paperFar)
	s.fill(kept, edge(model.Cites, paperA, paperB), edge(model.Cites, paperFar, paperA), edge(model.DrawsOn, note, paperA),
		edge(model.PlacedIn, paperA, direction))

	s.apply(store.Changes{RemoveNodes: []model.Key{paperA}})
	s.got(s.Nodes(s.Context(), []model.Key{paperA})).want(nodes{})
	s.edges(model.Cites, model.Both, paperB, paperFar).want([]model.Edge{kept})
	s.edges(model.PlacedIn, model.In, direction).want([]model.Edge{})
	s.got(s.Stats(s.Context())).want(model.Stats{Papers: 2, Directions: 1, Notes: 1, Cites: 1})
}
