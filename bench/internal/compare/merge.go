package compare

import (
	"context"
	"fmt"
	"slices"
	"time"

	"citemap/bench/internal/corpus"
	"citemap/bench/internal/rig"
)

const mergeBatch = 5000

// The label is not Paper, so that citemap's index on that costs the baseline nothing.
const (
	uniqueIDs      = `CREATE CONSTRAINT work_id IF NOT EXISTS FOR (p:Work) REQUIRE p.id IS UNIQUE`
	mergePapers    = `UNWIND $rows AS row MERGE (p:Work {id: row[0]}) SET p.title = row[1], p.year = row[2]`
	mergeCitations = `UNWIND $rows AS row MATCH (a:Work {id: row[0]}) MATCH (b:Work {id: row[1]}) MERGE (a)-[:CITES]->(b)`
	countBoth      = `RETURN COUNT { (:Work) }, COUNT { (:Work)-[:CITES]->() }`
)

// A merger loads as a team would by hand: batches of MERGE, with a row for each edge.
type merger struct{ db *rig.Neo4j }

// load times only the statements. Unlike citemap, it is not charged for reading the files.
func (m merger) load(ctx context.Context, c *corpus.Corpus) (time.Duration, error) {
	if _, err := m.db.Run(ctx, uniqueIDs, nil); err != nil {
		return 0, err
	}
	var papers, citations []any
	for _, p := range c.All() {
		paper := c.Papers[p]
		papers = append(papers, []any{paper.ID, nullIfZero(paper.Title), nullIfZero(paper.Year)})
		for _, cited := range c.References(p) {
			citations = append(citations, []string{paper.ID, c.Papers[cited].ID})
		}
	}

	began := time.Now()
	if err := m.inBatches(ctx, mergePapers, papers); err != nil {
		return 0, err
	}
	if err := m.inBatches(ctx, mergeCitations, citations); err != nil {
		return 0, err
	}
	return time.Since(began), m.check(ctx, c)
}

func (m merger) inBatches(ctx context.Context, statement string, rows []any) error {
	for batch := range slices.Chunk(rows, mergeBatch) {
		if _, err := m.db.Run(ctx, statement, map[string]any{"rows": batch}); err != nil {
			return err
		}
	}
	return nil
}

func (m merger) check(ctx context.Context, c *corpus.Corpus) error {
	records, err := m.db.Run(ctx, countBoth, nil)
	if err != nil {
		return err
	}
	if got, want := records[0].Values, []any{int64(len(c.Papers)), int64(c.Citations)}; !slices.Equal(got, want) {
		return fmt.Errorf("there are %v papers and citations, not %v", got, want)
	}
	return nil
}

func nullIfZero[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
