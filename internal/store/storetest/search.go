package storetest

import (
	"fmt"

	"citemap/internal/model"
	"citemap/internal/store"
)

func (s *subject) found(query store.SearchQuery) result {
	s.Helper()
	if query.Kinds == nil {
		query.Kinds = model.NodeKinds()
	}
	if query.Limit == 0 {
		query.Limit = 10
	}
	hits, err := s.Search(s.Context(), query)
	return s.got(model.Map(hits, func(hit store.Hit) model.Key { return hit.Key }), err)
}

func words(words ...string) store.SearchQuery { return store.SearchQuery{Words: words} }

func search(s *subject) {
	s.found(words("dune")).want([]model.Key{})
	drifting := &model.Node{Key: paperA, ID: "key:a", Title: "Drifting dunes", PaperFacts: model.PaperFacts{Abstract: "Dunes drift at night."}}
	s.apply(store.Changes{AddNodes: []*model.Node{
		drifting, {Key: paperFar, ID: "key:far"},
		{Key: paperB, ID: "key:b", Title: "Tides", PaperFacts: model.PaperFacts{Abstract: "Tides near one dune.", Authors: []string{"Kim Doe"}}},
		{Key: direction, ID: "direction:d", Title: "Rivers"},
		{Key: note, ID: "note:n", Title: "Why?", NoteFacts: model.NoteFacts{Body: "Rivers feed beaches."}},
	}})
	s.found(words("dunes", "drifted")).want([]model.Key{paperA, paperB})
	s.found(store.SearchQuery{Words: []string{"dunes", "drifted"}, Limit: 1}).want([]model.Key{paperA})
	s.found(store.SearchQuery{Words: []string{"river"}, Kinds: []model.NodeKind{model.KindNote}}).want([]model.Key{note})
	s.found(store.SearchQuery{Prefix: "bea"}).want([]model.Key{note})
	s.found(words("doe")).want([]model.Key{paperB})

	s.apply(store.Changes{
		UpdateNodes: []store.NodeUpdate{{Before: drifting, After: &model.Node{Key: paperA, ID: "key:a", Title: "Reefs"}}},
		RemoveNodes: []model.Key{paperB, paperFar},
	})
	s.found(words("dunes")).want([]model.Key{})
	s.found(words("reef")).want([]model.Key{paperA})
}

func searchText(s *subject) {
	s.apply(store.Changes{AddNodes: []*model.Node{{Key: paperA, ID: "key:a", Title: "Multi-hop questions for GPT-4.5"}}})
	s.found(words()).want([]model.Key{})
	s.found(words("4.5")).want([]model.Key{paperA})
	s.found(words(`"`, `\`, "title:x", "*", "(", "not", "near", "a\x00b", awkward, "multi-hop")).want([]model.Key{paperA})

	many := store.SearchQuery{Prefix: "quest"}
	for i := range store.MaxSearchWords {
		many.Words = append(many.Words, fmt.Sprint("word", i))
	}
	s.found(many).want([]model.Key{paperA})
}
