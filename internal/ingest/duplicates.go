package ingest

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/store"
)

// PossibleDuplicates lists, by id, the papers that share a title and that nobody has told apart.
func PossibleDuplicates(ctx context.Context, st store.Store) ([]Duplicate, error) {
	groups, err := groupByTitle(ctx, st)
	if err != nil {
		return nil, err
	}
	var duplicates []Duplicate
	for some := range slices.Chunk(groups, closingBatch) {
		nodes, err := st.Nodes(ctx, slices.Concat(some...))
		if err != nil {
			return nil, err
		}
		for _, keys := range some {
			papers := model.Map(slices.DeleteFunc(keys, func(key model.Key) bool { return nodes[key] == nil }), func(key model.Key) *model.Node { return nodes[key] })
			if len(papers) > 1 {
				duplicates = append(duplicates, duplicatesAmong(papers[0].Title, papers)...)
			}
		}
	}
	slices.SortFunc(duplicates, func(a, b Duplicate) int { return slices.Compare(a.IDs, b.IDs) })
	return slices.CompactFunc(duplicates, func(a, b Duplicate) bool { return slices.Equal(a.IDs, b.IDs) }), nil
}

// groupByTitle groups papers by a hash of their titles, which takes little memory on a large map.
func groupByTitle(ctx context.Context, st store.Store) (groups [][]model.Key, err error) {
	type titled struct {
		hash uint64
		key  model.Key
	}
	var all []titled
	seed := maphash.MakeSeed()
	err = store.EachNode(ctx, st, model.KindPaper, store.FieldsNamed("title", "otherTitles"), func(paper *model.Node) {
		for _, title := range paper.Titles() {
			all = append(all, titled{maphash.String(seed, identity.TitleName(title)), paper.Key})
		}
	})
	slices.SortFunc(all, func(a, b titled) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.key, b.key)) })
	for all = slices.Compact(all); len(all) > 0; {
		end := 1
		for end < len(all) && all[end].hash == all[0].hash {
			end++
		}
		if end > 1 && end <= maxNamesakes {
			groups = append(groups, model.Map(all[:end], func(t titled) model.Key { return t.key }))
		}
		all = all[end:]
	}
	return groups, err
}

// duplicatesAmong returns the one group, if there is any, of the papers of a title that may be one.
func duplicatesAmong(title string, all []*model.Node) []Duplicate {
	papers := slices.DeleteFunc(slices.Clone(all), func(a *model.Node) bool {
		return !slices.ContainsFunc(all, func(b *model.Node) bool { return a != b && !dismissed(a, b) })
	})
	if len(papers) < 2 {
		return nil
	}
	reason := ""
	for _, group := range candidateGroups(papers) {
		reason = cmp.Or(doubtAbout(title, group), reason)
	}
	first := papers[0]
	sharesAuthor := func(other *model.Node) bool { return identity.ShareAuthor(first.Authors, other.Authors) }
	if weight := identity.Weigh(title); reason == "" &&
		(weight == identity.Distinctive || weight == identity.Short && slices.ContainsFunc(papers[1:], sharesAuthor)) {
		reason = "their identifiers or their years differ"
	}
	if reason == "" {
		return nil
	}
	slices.SortFunc(papers, func(a, b *model.Node) int { return cmp.Compare(a.ID, b.ID) })
	return []Duplicate{{
		Title: title, Reason: reason,
		IDs:  model.Map(papers, func(paper *model.Node) string { return paper.ID }),
		Keys: model.Map(papers, func(paper *model.Node) model.Key { return paper.Key }),
	}}
}

func dismissed(a, b *model.Node) bool {
	return slices.Contains(a.DistinctFrom, b.Key) || slices.Contains(b.DistinctFrom, a.Key)
}
