package loader_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"citemap/internal/model"
	"citemap/internal/store"
	"citemap/internal/store/sqlite"
	"citemap/loader"
)

// bench is an empty map and a working folder to load files from.
type bench struct {
	*testing.T
	store store.Store
}

func newBench(t *testing.T, files map[string]string) bench {
	t.Helper()
	st, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "map.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { st.Close() })
	t.Chdir(t.TempDir())
	writeFiles(t, ".", files)
	return bench{t, st}
}

// result is a load as a user sees it.
type result struct {
	text, warnings, json string
	err                  error
}

func (b bench) try(opts loader.Options, paths ...string) result {
	b.Helper()
	report, loadErr := loader.Load(b.Context(), b.store, paths, opts)
	var text, warnings strings.Builder
	encoded, err := json.Marshal(report)
	if err = errors.Join(err, report.WriteText(&text), report.WriteWarnings(&warnings)); err != nil {
		b.Fatal(err)
	}
	return result{text.String(), warnings.String(), string(encoded), loadErr}
}

func (b bench) load(paths ...string) result {
	b.Helper()
	r := b.try(loader.Options{}, paths...)
	if r.err != nil {
		b.Fatal(r.err)
	}
	return r
}

func (b bench) wantStats(want model.Stats) {
	b.Helper()
	if got, err := b.store.Stats(b.Context()); err != nil || got != want {
		b.Errorf("the map holds %+v (%v), want %+v", got, err, want)
	}
}

func (b bench) wantText(got string, parts ...string) {
	b.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func (b bench) wantError(r result, parts ...string) {
	b.Helper()
	if r.err == nil {
		b.Fatalf("the load succeeded:\n%s", r.text)
	}
	b.wantText(r.err.Error(), parts...)
}

func (b bench) node(id string) *model.Node {
	b.Helper()
	keys, err := b.store.Resolve(b.Context(), []string{id})
	if err != nil || len(keys[id]) != 1 {
		b.Fatalf("%s resolves to %v (%v)", id, keys[id], err)
	}
	nodes, err := b.store.Nodes(b.Context(), keys[id])
	if err != nil {
		b.Fatal(err)
	}
	return nodes[keys[id][0]]
}

func writeFiles(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
