package synth

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"citemap/internal/identity"
)

const size = 20_000

func generate(options Options) []entry { return slices.Collect(newField(options).entries) }

func within(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s is %.4g, want %v to %v", what, got, least, most)
	}
}

func TestTheSeedDecidesTheFiles(t *testing.T) {
	written := func(seed uint64, file string) []byte {
		dir := t.TempDir()
		if err := Write(dir, Options{Papers: 300, Seed: seed}); err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(filepath.Join(dir, file))
		return content
	}
	for _, file := range []string{PapersFile, CitationsFile} {
		if !bytes.Equal(written(1, file), written(1, file)) {
			t.Errorf("%s differs under one seed", file)
		}
		if bytes.Equal(written(1, file), written(2, file)) {
			t.Errorf("%s is the same under two seeds", file)
		}
	}
}

func TestEverySizeIsExact(t *testing.T) {
	for _, papers := range []int{1, 2, 3, 7, 409} {
		if got := len(generate(Options{Papers: papers})); got != papers {
			t.Errorf("got %d papers, want %d", got, papers)
		}
	}
}

func TestIDsAreValidDistinctAndMixed(t *testing.T) {
	seen, kinds := map[string]bool{}, map[string]float64{}
	for _, e := range generate(Options{Papers: size, Seed: 1}) {
		for kind, id := range map[string]string{"doi": e.DOI, "arxiv": e.ArXiv} {
			if id == "" {
				continue
			}
			if parsed, _ := identity.Parse(id); parsed != kind+":"+id || seen[id] {
				t.Fatalf("%s is read as %q; seen before: %v", id, parsed, seen[id])
			}
			seen[id] = true
			kinds[kind]++
		}
	}
	within(t, "the share with a DOI", kinds["doi"]/size, 0.77, 0.83)
	within(t, "the share with an arXiv id", kinds["arxiv"]/size, 0.32, 0.38)

	for _, e := range generate(Options{Papers: size, Seed: 2, OnlyDOIs: true}) {
		if seen[e.DOI] || e.ArXiv != "" {
			t.Fatalf("%+v could be a paper of the first graph", e.Paper)
		}
	}
}

func TestPapersComeInOrderOfPublication(t *testing.T) {
	entries := generate(Options{Papers: size, Seed: 1})
	dated := slices.DeleteFunc(entries, func(e entry) bool { return e.Date == "" })
	within(t, "the share with a date", float64(len(dated))/size, 0.8, 0.9)
	if !slices.IsSortedFunc(dated, func(a, b entry) int { return cmp.Compare(a.Date, b.Date) }) {
		t.Error("the dates are out of order")
	}
	if first, last := dated[0].Year, dated[len(dated)-1].Year; first != 1992 || last != 2025 {
		t.Errorf("the years run from %d to %d", first, last)
	}
}

func TestCitationsAreSkewedAndMostlyBackward(t *testing.T) {
	entries := generate(Options{Papers: size, Seed: 1})
	serials := map[string]int{}
	for serial, e := range entries {
		serials[e.id] = serial
	}
	citers := map[string]float64{}
	var edges, inCycles float64
	for citing, e := range entries {
		for i, id := range e.references {
			cited, exists := serials[id]
			if !exists || cited == citing || slices.Contains(e.references[:i], id) {
				t.Fatalf("%s cites %s, which is unknown, itself or a repeat", e.id, id)
			}
			if cited > citing {
				if !slices.Contains(entries[cited].references, e.id) {
					t.Fatalf("%s cites the later %s, which does not cite it back", e.id, id)
				}
				inCycles++
			}
			citers[id]++
			edges++
		}
	}
	within(t, "references a paper", edges/size, 12.5, 13.5)
	within(t, "the share of forward citations", inCycles/edges, 0.00005, 0.005)

	counts := slices.Sorted(maps.Values(citers))
	var ofTopHundredth float64
	for _, count := range counts[len(counts)-size/100:] {
		ofTopHundredth += count
	}
	within(t, "the top 1%'s share of citations", ofTopHundredth/edges, 0.15, 0.4)
	within(t, "the top count over the median", counts[len(counts)-1]/counts[len(counts)/2], 100, 2000)
}

func TestTheLatticeHasItsChains(t *testing.T) {
	chains := map[string]int{LatticeBottom: 1}
	for e := range lattice {
		for _, cited := range e.references {
			chains["doi:"+e.id] += chains["doi:"+cited]
		}
	}
	if chains[LatticeTop] != LatticeChains {
		t.Errorf("got %d chains, want %d", chains[LatticeTop], LatticeChains)
	}
}
