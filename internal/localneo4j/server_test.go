package localneo4j_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"citemap/internal/localneo4j"
	"citemap/internal/neo4jtest"
)

func TestServerKeepsItsDataUntilClosed(t *testing.T) {
	server, err := localneo4j.Start(t.Context(), localneo4j.Options{Password: `-odd "pass\word" #1`})
	if errors.Is(err, localneo4j.ErrUnavailable) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	d := neo4jtest.Database{URI: server.URI(), Username: localneo4j.Username, Password: server.Password(), Name: localneo4j.Database}

	for name, end := range map[string]func(context.Context) error{"Stop": server.Stop, "Kill": server.Kill} {
		params := map[string]any{"name": name}
		d.Cypher(t, "CREATE (:Before {name: $name})", params)
		if err := end(t.Context()); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if err := server.Resume(t.Context()); err != nil {
			t.Fatalf("Resume after %s: %v", name, err)
		}
		if rows := d.Cypher(t, "MATCH (b:Before {name: $name}) RETURN b.name", params); len(rows) != 1 {
			t.Errorf("after %s, found %v; want the one node made before", name, rows)
		}
	}

	databases := filepath.Join(server.DataDir(), "databases")
	if _, err := os.Stat(databases); err != nil {
		t.Errorf("before Close: %v", err)
	}
	if err := server.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(databases); err == nil {
		t.Errorf("%s is still there after Close", databases)
	}
}
