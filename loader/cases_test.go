package loader_test

import (
	"slices"
	"strings"
	"testing"

	"citemap/internal/model"
	"citemap/internal/shareddata"
	"citemap/loader"
)

func TestFaultsOfOtherTools(t *testing.T) {
	tests := map[string]struct {
		content string
		want    model.Stats
		id      string
		titles  []string
		says    []string
	}{
		"missing DOIs are not equal": {
			content: "title,year,doi\nKelp,2020,\nSilt,2021,\nSpray,2022,NA\nFoam,2023,NA\n",
			want:    model.Stats{Papers: 4},
		},
		"one DOI under two titles": {
			content: "title,doi\nForeword,10.5555/volume\nCounting Waves at Dusk,10.5555/volume\n",
			want:    model.Stats{Papers: 1},
			id:      "doi:10.5555/volume", titles: []string{"Counting Waves at Dusk", "Foreword"},
			says: []string{"in.csv:3:", "line 2", "Foreword"},
		},
		"spellings of a DOI": {
			content: "doi\n10.5555/XyZ.1\nhttps://doi.org/10.5555/xyz.1\nhttp://dx.doi.org/10.5555/XYZ.1\ndoi:10.5555/xyz.1\n",
			want:    model.Stats{Papers: 1},
			id:      "doi:10.5555/xyz.1",
		},
		"spellings of an arXiv id": {
			content: "id\narXiv:2102.99902\nhttps://arxiv.org/abs/2102.99902v3\n10.48550/ARXIV.2102.99902\n",
			want:    model.Stats{Papers: 1},
			id:      "arxiv:2102.99902",
		},
		"a paper cites itself": {
			content: "citing,cited\n10.5555/x,10.5555/X\n10.5555/x,10.5555/y\n10.5555/y,10.5555/x\n",
			want:    model.Stats{Papers: 2, Cites: 2},
			says:    []string{"1 self-citation"},
		},
		"a UTF-8 mark": {
			content: "\uFEFF\"id\",\"title\"\nk,Écume\n",
			want:    model.Stats{Papers: 1},
			id:      "key:k", titles: []string{"Écume"},
		},
		"a UTF-16 mark": {
			content: "\xff\xfe" + strings.Join(strings.Split("id,title\nk,", ""), "\x00") + "\x00\xc9\x00c\x00u\x00m\x00e\x00",
			want:    model.Stats{Papers: 1},
			id:      "key:k", titles: []string{"Écume"},
		},
		"Windows-1252": {
			content: "id,title\nk,\xc9cume\n",
			want:    model.Stats{Papers: 1},
			id:      "key:k", titles: []string{"Écume"},
			says: []string{"in.csv:2: the text is not UTF-8"},
		},
		"renamed headers and a cell too many": {
			content: "Work ID,Title,Year\nhttps://openalex.org/W2,Kelp,2021,\n",
			want:    model.Stats{Papers: 1},
			id:      "openalex:W2", titles: []string{"Kelp"},
			says: []string{"no references"},
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, map[string]string{"in.csv": tt.content})
			r := b.load("in.csv")
			b.wantStats(tt.want)
			b.wantText(r.text+r.warnings, tt.says...)
			if tt.id != "" && !slices.Equal(b.node(tt.id).Titles(), tt.titles) {
				t.Errorf("titles = %q, want %q", b.node(tt.id).Titles(), tt.titles)
			}
		})
	}
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	for content, name := range map[string]string{
		"<?xml version=\"1.0\"?><feed/>":                   "XML",
		"%PDF-1.7\n":                                       "PDF",
		"PK\x03\x04....xl/workbook.xml":                    "xlsx",
		"PK\x03\x04....papers.csv":                         "zip",
		"\x89PNG\r\n\x1a\n\x01\x02\x03\x04":                "binary data",
		"```csv\nid,title\nk,Kelp\n```\n":                  "code fence",
		`{"id": "W2", "title": "Kelp", "authorships": []}`: "OpenAlex",
		`[{"type": "book", "title": "K", "issued": {}}]`:   "CSL-JSON",
		"Nr,Name\n1,Kelp\n":                                "--column title=",
		"Dear reader,\nthis folder holds my data.\nEnjoy.": "not a known format",
		" \n": "empty",
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, map[string]string{"x.ris": content})
			b.wantError(b.try(loader.Options{}, "x.ris"), "x.ris: ", name)
			b.wantStats(model.Stats{})
		})
	}
}

func TestRealCorpora(t *testing.T) {
	for folders, want := range map[string]model.Stats{
		"pages":           {Papers: 121, Directions: 2, Notes: 18, Cites: 111, DrawsOn: 38},
		"pages arxiv-llm": {Papers: 2869, Directions: 2, Notes: 18, Cites: 22576, DrawsOn: 38},
		"cora":            {Papers: 2708, Cites: 5429},
		"scifact":         {Papers: 5183},
		"main-path":       {Papers: 11, Cites: 12},
	} {
		t.Run(folders, func(t *testing.T) {
			var paths []string
			for folder := range strings.FieldsSeq(folders) {
				paths = append(paths, shareddata.Path(t, "data", folder))
			}
			b := newBench(t, nil)
			if r := b.load(paths...); folders == "pages" && r.warnings != "" {
				t.Errorf("warnings:\n%s", r.warnings)
			}
			b.wantStats(want)
		})
	}
}
