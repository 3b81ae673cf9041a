package neo4j

import (
	"context"
	"slices"

	"citemap/internal/model"
	"citemap/internal/walk"
)

// walker implements walk.Walker with one statement for each call. It holds no graph in memory.
type walker struct{ run runner }

// Walker returns the walker that runs inside Neo4j. It cannot order by walk.PageRank.
func (s *Store) Walker() walk.Walker { return walker{s.read} }

// citationsOfP is the larger of p's reported count and its citers, which Neo4j keeps count of.
const citationsOfP = `reduce(most = COUNT { (p)<-[:CITES]-() }, reported IN [p.reportedCitedBy] |
	CASE WHEN reported > most THEN reported ELSE most END)`

// rowOfP is read by asRow.
const rowOfP = `[p.key, p.id, p.title, p.year, ` + citationsOfP + `, p:Area, p:Line]`

func asRow(value any) walk.Row {
	row := as[[]any](value)
	return walk.Row{
		Key: asKey(row[0]), ID: as[string](row[1]), Title: as[string](row[2]), Year: asInt(row[3]),
		CitationCount: asInt(row[4]), IsArea: as[bool](row[5]), IsLine: as[bool](row[6]),
	}
}

func (w walker) Resolve(ctx context.Context, ids []string) (map[string][]walk.Row, error) {
	const query = `UNWIND $ids AS id MATCH (name:CitemapName {name: id}) MATCH (p:Citemap {key: name.key}) RETURN id, ` + rowOfP
	rows, err := w.run(ctx, query, params{"ids": model.Distinct(slices.Clone(ids))})
	found := map[string][]walk.Row{}
	for _, row := range rows {
		id := as[string](row[0])
		found[id] = append(found[id], asRow(row[1]))
	}
	return found, err
}

func (w walker) Rows(ctx context.Context, keys []model.Key) (map[model.Key]walk.Row, error) {
	rows, err := w.run(ctx, `UNWIND $keys AS key MATCH (p:Citemap {key: key}) RETURN key, `+rowOfP, params{"keys": integers(keys)})
	found := make(map[model.Key]walk.Row, len(rows))
	for _, row := range rows {
		found[asKey(row[0])] = asRow(row[1])
	}
	return found, err
}

func (w walker) All(ctx context.Context, kind model.NodeKind) ([]walk.Row, error) {
	rows, err := w.run(ctx, `MATCH (p:`+kindLabels[kind]+`) WHERE p:Citemap RETURN `+rowOfP, nil)
	return model.Map(rows, func(row []any) walk.Row { return asRow(row[0]) }), err
}

func (w walker) Related(ctx context.Context, keys []model.Key, kind model.EdgeKind, follow model.Follow) (map[model.Key][]walk.Related, error) {
	query := `UNWIND $keys AS key MATCH (:Citemap {key: key})` + pattern("r", kind, "", follow) + `(p:Citemap) RETURN key, r.rank, ` + rowOfP
	rows, err := w.run(ctx, query, params{"keys": model.Distinct(integers(keys))})
	related := map[model.Key][]walk.Related{}
	for _, row := range rows {
		key := asKey(row[0])
		related[key] = append(related[key], walk.Related{Row: asRow(row[2]), Rank: asInt(row[1])})
	}
	return related, err
}

func (w walker) Adjacent(ctx context.Context, keys []model.Key, kind model.EdgeKind, follow model.Follow) ([]model.Key, error) {
	query := `UNWIND $keys AS key MATCH (:Citemap {key: key})` + pattern("", kind, "", follow) + `(p)
		WITH DISTINCT p WHERE p:Citemap RETURN collect(p.key)`
	rows, err := w.run(ctx, query, params{"keys": integers(keys)})
	if err != nil {
		return nil, err
	}
	return model.Distinct(asList(rows[0][0], asKey)), nil
}

// EdgesAmong fetches each node's targets and picks among them here: a paper has
// few references, and Cypher has no cheap test for membership of a list.
func (w walker) EdgesAmong(ctx context.Context, keys []model.Key, kind model.EdgeKind) ([]walk.Pair, error) {
	query := `UNWIND $keys AS key MATCH (n:Citemap {key: key}) RETURN key, [(n)` + pattern("", kind, "", model.Out) + `(p:Citemap) | p.key]`
	rows, err := w.run(ctx, query, params{"keys": integers(keys)})
	places := make(map[model.Key]int32, len(keys))
	for place, key := range keys {
		places[key] = int32(place)
	}
	var pairs []walk.Pair
	for _, row := range rows {
		from := places[asKey(row[0])]
		for _, target := range as[[]any](row[1]) {
			if to, among := places[asKey(target)]; among && to != from {
				pairs = append(pairs, walk.Pair{From: from, To: to})
			}
		}
	}
	slices.SortFunc(pairs, walk.Pair.Compare)
	return slices.Compact(pairs), err
}
