package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestExport(t *testing.T) {
	inFolderWith(t, map[string]string{"papers.csv": "id,title,area,references\na,Tides,Coasts,b;c\n", "kept.jsonl": "kept"})
	for _, tc := range []struct {
		args string
		want result
	}{
		{"export -o kept.jsonl", result{1, "", "the map is empty, so kept.jsonl was not replaced"}},
		{"load papers.csv", result{0, "3 papers", ""}},
		{"export -o map.jsonl.gz", result{0, "", ""}},
		{"load map.jsonl.gz --db copy.db", result{0, "Added 3 papers, 2 citations, 1 direction", ""}},
		{"export --format bibtex --db copy.db --around b c --hops 0", result{0, "@misc{key-b, } @misc{key-c, }", ""}},
		{"export --format csv --around a --max-nodes 2", result{0, "key:a,,Tides", "cut off at 2 nodes"}},
		{"export --format markdown --around a", result{0, "# Tides ID: key:a", ""}},
		{"export --format markdown --direction Coasts", result{0, "# Coasts", ""}},
		{"export --format markdown -o pages", result{0, "", ""}},
		{"load pages/papers/key-a.md --db page.db", result{0, "Added 3 papers, 2 citations, 1 direction", ""}},
		{"export --format markdown", result{1, "", "a folder or a .zip"}},
		{"export", result{1, "", "needs --format"}},
		{"export map.csv", result{1, "", "-o for a file"}},
		{"export --format pdf", result{1, "", "must be one of"}},
		{"export --format csv --hops 2", result{1, "", "need --around"}},
		{"export -o kept.jsonl --around z", result{1, "", `"z"`}},
		{"export --format jsonl -o citemap.db", result{1, "", "the map's own file"}},
		{"export -o no/such/folder.csv", result{1, "", "writing no/such/folder.csv: no such file"}},
	} {
		got := run(t, nil, strings.Fields(tc.args)...)
		if got.status != tc.want.status || !strings.Contains(got.stdout, tc.want.stdout) || !strings.Contains(got.stderr, tc.want.stderr) {
			t.Errorf("%s\n got: %+v\nwant: %+v", tc.args, got, tc.want)
		}
	}
	if kept, _ := os.ReadFile("kept.jsonl"); string(kept) != "kept" {
		t.Errorf("a failed export left %q", kept)
	}
}
