package cell_test

import (
	"slices"
	"strings"
	"testing"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/loader/internal/cell"
)

func TestCount(t *testing.T) {
	for _, s := range []string{"1234", "1,234", "1.234", "1 234", "1234.0", "1.234,00", "1.234E+03", "１２３４"} {
		if n, ok := cell.Count(s); !ok || n != 1234 {
			t.Errorf("Count(%q) = %d, %t", s, n, ok)
		}
	}
	for _, s := range []string{"", "-1", "1.5", "12,34", "inf", "NaN", "about 12", "1e30"} {
		if n, ok := cell.Count(s); ok {
			t.Errorf("Count(%q) = %d", s, n)
		}
	}
}

func TestParseDate(t *testing.T) {
	tests := []struct {
		spellings            string
		year                 int
		dayFirst, monthFirst model.Date
	}{
		{"2024-09-03|2024/9/3|20240903|2024-09-03T23:10:00-05:00|2024-09-03 00:00:00|45538", 2024, 20240903, 20240903},
		{"3 Sep 2024|3rd of September 2024|Sept. 3, 2024|03-SEP-24|2024 Sep 3|Tue, 03 Sep 2024 10:00:00 GMT", 2024, 20240903, 20240903},
		{"03/09/2024|3.9.2024|3-9-24|3/9/2024 12:00 AM", 2024, 20240903, 20240309},
		{"25/09/2024", 2024, 20240925, 0},
		{"9/25/98", 1998, 0, 19980925},
		{"2024|2024-09|Sep 2024|Autumn 2024|2024.0", 2024, 0, 0},
	}
	for _, tt := range tests {
		for s := range strings.SplitSeq(tt.spellings, "|") {
			got, ok := cell.ParseDate(s)
			if !ok || got.Year != tt.year || got.DayFirst != tt.dayFirst || got.MonthFirst != tt.monthFirst {
				t.Errorf("ParseDate(%q) = %+v, %t", s, got, ok)
			}
		}
	}
	for _, s := range []string{"soon", "2023-02-30", "31/31/2020", "12"} {
		if got, ok := cell.ParseDate(s); ok {
			t.Errorf("ParseDate(%q) = %+v", s, got)
		}
	}
}

func TestID(t *testing.T) {
	tests := []struct {
		text      string
		scheme    identity.Scheme
		id, fault string
	}{
		{"0001001", "", "key:0001001", ""},
		{"2101.00010", "", "arxiv:2101.00010", ""},
		{"0704.0010", "", "arxiv:0704.0010", ""},
		{"Doe 2020", "", "key:Doe 2020", ""},
		{"omid:br/1 doi:10.5555/A pmid:7", "", "doi:10.5555/a", ""},
		{"99999901.0", identity.PubMed, "pmid:99999901", ""},
		{"470667", identity.SemanticScholar, "corpusid:470667", ""},
		{"see below", identity.DOI, "", "not a valid doi"},
		{"2101.0001", "", "arxiv:2101.0001", "zeros were dropped"},
		{"704.0001", identity.ArXiv, "", "zeros were dropped"},
		{"1301.378", "", "key:1301.378", "zeros were dropped"},
		{"1.23E+11", "", "", "rounded number"},
		{"35.0", "", "key:35", "formatted as a number"},
		{"12,345", "", "key:12345", "formatted as a number"},
	}
	for _, tt := range tests {
		id, fault := cell.ID(tt.text, tt.scheme)
		if id != tt.id || !strings.Contains(fault, tt.fault) || (fault == "") != (tt.fault == "") {
			t.Errorf("ID(%q, %q) = %q, %q", tt.text, tt.scheme, id, fault)
		}
	}
}

func TestAuthors(t *testing.T) {
	for s, want := range map[string][]string{
		"Jo Doe; Kay Roe":                 {"Jo Doe", "Kay Roe"},
		"Doe, Jo|Roe, Kay":                {"Doe, Jo", "Roe, Kay"},
		"Jo Doe, Kay Roe, and Lee Poe":    {"Jo Doe", "Kay Roe", "Lee Poe"},
		"Jo Doe, Kay Roe & Lee Poe":       {"Jo Doe", "Kay Roe", "Lee Poe"},
		"Doe, Jo and De Roe, Kay Ann":     {"Doe, Jo", "De Roe, Kay Ann"},
		"Doe, J., Roe, K. A., & Poe, L.":  {"Doe, J.", "Roe, K. A.", "Poe, L."},
		"Doe J, Roe KA, et al.":           {"Doe J", "Roe KA"},
		"Jo Doe, Jr., Kay Roe":            {"Jo Doe, Jr.", "Kay Roe"},
		`['Jo Doe', "Kay O'Roe"]`:         {"Jo Doe", "Kay O'Roe"},
		"Jo Doe\nKay Roe":                 {"Jo Doe", "Kay Roe"},
		"Doe, Jo":                         {"Doe, Jo"},
		"Doe, Jo Ann":                     {"Doe, Jo Ann"},
		"van der Doe, Jo Ann":             {"van der Doe, Jo Ann"},
		"Doe, Jo, Roe, Kay":               {"Doe, Jo, Roe, Kay"},
		"Sand and Sea Consortium; Jo Doe": {"Sand and Sea Consortium", "Jo Doe"},
	} {
		if got := cell.Authors(s); !slices.Equal(got, want) {
			t.Errorf("Authors(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestReferences(t *testing.T) {
	const serial = "10.5555/(SICI)1-2(199009)41:6<391::AID-X1>3.0.CO;2-9"
	for s, want := range map[string][]string{
		"a; b;c;":                    {"a", "b", "c"},
		"10.5555/a;10.5555/b;k1":     {"10.5555/a", "10.5555/b", "k1"},
		serial + ";k1":               {serial, "k1"},
		"10.5555/a;b; 10.5555/c":     {"10.5555/a;b", "10.5555/c"},
		"10.5555/a, 2101.00010":      {"10.5555/a", "2101.00010"},
		"10.5555/a,b":                {"10.5555/a,b"},
		"doe2020, roe2019":           {"doe2020", "roe2019"},
		"11 12 13":                   {"11", "12", "13"},
		"[2101.00010, 'k1']":         {"2101.00010", "k1"},
		"Doe, Tides, 2020\nNA\nReef": {"Doe, Tides, 2020", "Reef"},
	} {
		if got := cell.References(s); !slices.Equal(got, want) {
			t.Errorf("References(%q) = %q, want %q", s, got, want)
		}
	}
}

func FuzzCells(f *testing.F) {
	for _, seed := range []string{"3 Sep 24", "01/02/2024", "Doe, J. and Roe, K.", "10.5555/a;b; k", "['a', 'b']", "704.001"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if items := slices.Concat(cell.Authors(s), cell.References(s), cell.Items(s), cell.URLs(s)); slices.Contains(items, "") {
			t.Errorf("an empty item among %q", items)
		}
		if date, _ := cell.ParseDate(s); date.DayFirst != 0 && model.DateOf(date.DayFirst.Time()) != date.DayFirst {
			t.Errorf("%d is not in the calendar", date.DayFirst)
		}
		if id, fault := cell.ID(s, identity.PubMed); id == "" && fault == "" {
			t.Error("an id was dropped without a word")
		}
	})
}
