package atlas

import (
	"context"
	"maps"
	"slices"

	"citemap/internal/model"
	"citemap/internal/walk"
)

// Sets of nodes are sorted slices of keys, as the walkers give them.

func has(set []model.Key, key model.Key) bool {
	_, found := slices.BinarySearch(set, key)
	return found
}

func union(sets ...[]model.Key) []model.Key { return model.Distinct(slices.Concat(sets...)) }

func unionOf(sets links) []model.Key { return union(slices.Collect(maps.Values(sets))...) }

// without returns a new list of those keys that are not in the set.
func without(keys, set []model.Key) []model.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key model.Key) bool { return has(set, key) })
}

// within returns a new list of those keys that are in the set.
func within(keys, set []model.Key) []model.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key model.Key) bool { return !has(set, key) })
}

func keysOf(rows []walk.Row) []model.Key {
	return model.Map(rows, func(row walk.Row) model.Key { return row.Key })
}

func rowsOf(items []walk.Item) []walk.Row {
	return model.Map(items, func(item walk.Item) walk.Row { return item.Row })
}

func firstOf[T any](list []T, count int) []T { return list[:min(count, len(list))] }

// sift returns the rows of those papers that pass a filter, most cited first.
func (v *View) sift(ctx context.Context, papers []model.Key, filter walk.Filter) ([]walk.Row, error) {
	if len(papers) == 0 {
		return nil, nil
	}
	page, err := v.walker.Among(ctx, papers, walk.Query{Filter: filter, First: len(papers)})
	return rowsOf(page.Items), err
}

// rowSet holds the rows of some nodes.
type rowSet map[model.Key]walk.Row

func rowSetOf(rows []walk.Row) rowSet {
	set := make(rowSet, len(rows))
	for _, row := range rows {
		set[row.Key] = row
	}
	return set
}

func (v *View) rows(ctx context.Context, keys []model.Key) (rowSet, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return v.walker.Rows(ctx, keys)
}

// of returns the rows that it has of the keys, in their order.
func (s rowSet) of(keys []model.Key) []walk.Row {
	rows := make([]walk.Row, 0, len(keys))
	for _, key := range keys {
		if row, ok := s[key]; ok {
			rows = append(rows, row)
		}
	}
	return rows
}

// mostReasons bounds each list that is given as the reason for a result.
const mostReasons = 100

func (s rowSet) reasons(keys []model.Key) []walk.Row { return s.mostCited(keys, mostReasons) }

func (s rowSet) mostCited(keys []model.Key, first int) []walk.Row {
	rows := s.of(keys)
	slices.SortFunc(rows, walk.CompareMostCited)
	return firstOf(rows, first)
}
