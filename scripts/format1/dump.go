package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	driver "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"citemap/internal/model"
	"citemap/internal/store/neo4j"
)

// dump returns one Cypher statement that makes all of a database's nodes and relationships.
func dump(ctx context.Context, config neo4j.Config) (string, error) {
	db, err := driver.NewDriverWithContext(config.URI, driver.BasicAuth(config.Username, config.Password, ""))
	if err != nil {
		return "", err
	}
	defer db.Close(ctx)
	result, err := driver.ExecuteQuery(ctx, db, `MATCH (n) RETURN n, [(n)-[r]->() | r]`, nil, driver.EagerResultTransformer)
	if err != nil {
		return "", err
	}
	variables := map[string]string{}
	var nodes, relationships []string
	for i, record := range result.Records {
		node := record.Values[0].(driver.Node)
		variables[node.ElementId] = fmt.Sprint("n", i)
		nodes = append(nodes, fmt.Sprintf("(n%d:%s %s)", i, strings.Join(node.Labels, ":"), literal(node.Props)))
	}
	for _, record := range result.Records {
		for _, value := range record.Values[1].([]any) {
			r := value.(driver.Relationship)
			relationships = append(relationships,
				fmt.Sprintf("(%s)-[:%s %s]->(%s)", variables[r.StartElementId], r.Type, literal(r.Props), variables[r.EndElementId]))
		}
	}
	return "CREATE\n" + strings.Join(append(nodes, relationships...), ",\n") + "\n", nil
}

func literal(value any) string {
	switch value := value.(type) {
	case map[string]any:
		properties := model.Map(slices.Sorted(maps.Keys(value)), func(name string) string { return name + ": " + literal(value[name]) })
		return "{" + strings.Join(properties, ", ") + "}"
	case driver.Date:
		return fmt.Sprintf("date(%q)", value)
	default:
		// Cypher writes texts, numbers, flags and lists of them as JSON does.
		text, _ := json.Marshal(value)
		return string(text)
	}
}
