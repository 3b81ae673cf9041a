package neo4j

import (
	"context"
	"strings"

	driver "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"citemap/internal/model"
)

var schema = []string{
	`CREATE CONSTRAINT citemap_ledger IF NOT EXISTS FOR (n:CitemapLedger) REQUIRE n.map IS UNIQUE`,
	`CREATE CONSTRAINT citemap_key IF NOT EXISTS FOR (n:Citemap) REQUIRE n.key IS UNIQUE`,
	// Names are nodes because Neo4j cannot index the elements of a list.
	`CREATE INDEX citemap_name IF NOT EXISTS FOR (n:CitemapName) ON (n.name)`,
	"CREATE FULLTEXT INDEX citemap_text IF NOT EXISTS FOR (n:Citemap) " +
		"ON EACH [n.title, n.abstract, n.summary, n.body, n.hook, n.authors, n.otherTitles] " +
		"OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}",
	// This one is for people who type Cypher.
	`CREATE INDEX citemap_paper_id IF NOT EXISTS FOR (n:Paper) ON (n.id)`,
}

// ensureSchema runs before this process's first write, so that reading needs no right to write.
func (s *Store) ensureSchema(ctx context.Context) error {
	if s.hasSchema.Load() {
		return nil
	}
	err := s.inSession(ctx, driver.AccessModeWrite, callTimeout, func(ctx context.Context, session driver.SessionWithContext) error {
		for _, statement := range schema {
			_, err := session.ExecuteWrite(ctx, func(tx driver.ManagedTransaction) (any, error) {
				return runnerIn(ctx, tx)(ctx, statement, nil)
			}, serverTimeout(ctx))
			// IF NOT EXISTS does not cover another process making the same at the same moment.
			if err != nil && !strings.HasSuffix(codeOf(err), "AlreadyExists") {
				return err
			}
		}
		_, err := session.ExecuteWrite(ctx, func(tx driver.ManagedTransaction) (any, error) {
			return runnerIn(ctx, tx)(ctx, `UNWIND ['citemap_name', 'citemap_text'] AS name CALL db.awaitIndex(name) RETURN name`, nil)
		}, serverTimeout(ctx))
		return err
	})
	s.hasSchema.Store(err == nil)
	return err
}

var kindLabels = map[model.NodeKind]string{model.KindPaper: "Paper", model.KindDirection: "Direction", model.KindNote: "Note"}

// flagLabels are the fields that are labels here, not properties.
var flagLabels = map[string]string{"isArea": "Area", "isLine": "Line"}

// pattern writes a relationship that is followed from left to right, such as <-[r:CITES*1..3]-.
func pattern(variable string, kind model.EdgeKind, length string, follow model.Follow) string {
	relationship := "-[" + variable + ":" + kind.String() + length + "]-"
	switch follow {
	case model.Out:
		return relationship + ">"
	case model.In:
		return "<" + relationship
	default:
		return relationship
	}
}
