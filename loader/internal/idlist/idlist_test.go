package idlist_test

import (
	"strings"
	"testing"

	"citemap/loader/internal/format/formattest"
	"citemap/loader/internal/idlist"
)

var cases = map[string]formattest.Case{
	"as people type them": {
		Content: "# to read\n- [ ] arXiv: 2101.99901v2 the one on tides\n2. <https://doi.org/10.5555/A>\n\nPMID 99999901, doi:10.5555/b; 10.5555/c;10.5555/d\n" +
			"10.5555/(SICI)1<2::A>3.0.CO;2-9\n\"10.5555/e\",Dunes,2020\n[Reefs at night](https://doi.org/10.5555/f)\nDoe, J. (2020). Bays. doi: 10.5555/g.\n",
		Papers: []string{"arxiv:2101.99901", "doi:10.5555/a", "pmid:99999901", "doi:10.5555/b", "doi:10.5555/c", "doi:10.5555/d",
			"doi:10.5555/(sici)1<2::a>3.0.co;2-9", "doi:10.5555/e", "doi:10.5555/f", "doi:10.5555/g"},
	},
	"as a program prints them": {
		Content: "[\n \"10.5555/a\",\n \"2101.99901\"\n]\n",
		Papers:  []string{"doi:10.5555/a", "arxiv:2101.99901"},
	},
	"lines that name no paper": {
		Content:  "Reading list\nhttps://example.org/tides\n10.5555/a\n2101.0001\n",
		Papers:   []string{"doi:10.5555/a", "arxiv:2101.0001"},
		Problems: []string{`1: "Reading list" is not`, `2: "https://example.org/tides" is not`, `4: the id "2101.0001" looks like`},
	},
}

func TestRead(t *testing.T) { formattest.Run(t, idlist.Detect, cases) }

func TestListsThatCannotBeRead(t *testing.T) {
	formattest.WantOther(t, idlist.Detect, "See 10.5555/a for more.\n", "Name,Ref\nTides,https://doi.org/10.5555/a\n", "")
	for content, advice := range map[string]string{"99999901\n99999902\n": `"pmid"`, "https://example.org/tides\n": "none of the addresses"} {
		if _, err := formattest.Read(idlist.Detect, content); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q gave %v, want a word on %s", content, err, advice)
		}
	}
}

func FuzzRead(f *testing.F) { formattest.Fuzz(f, idlist.Detect, formattest.Contents(cases)...) }
