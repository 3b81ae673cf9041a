package mainpath_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"citemap/internal/analysis"
	"citemap/internal/analysis/internal/corpus"
	"citemap/internal/analysis/mainpath"
)

func find(t testing.TB, m *corpus.Map, set []int32) *mainpath.Network {
	t.Helper()
	network, err := mainpath.Find(t.Context(), m, set, nil)
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func TestCountsMatchAPublishedNetwork(t *testing.T) {
	var citations []corpus.Citation
	want := map[mainpath.Citation]float64{}
	for _, row := range corpus.Rows(t, "main-path/eleven-node.csv") {
		cited, _ := strconv.Atoi(row[0])
		citing, _ := strconv.Atoi(row[1])
		citations = append(citations, corpus.Citation{int32(citing), int32(cited)})
		want[mainpath.Citation{Citing: int32(citing), Cited: int32(cited)}], _ = strconv.ParseFloat(row[2], 64)
	}
	m := corpus.Bare(12, citations...)
	network := find(t, m, m.All())
	if len(network.Edges) != len(want) {
		t.Errorf("got %d edges, want %d", len(network.Edges), len(want))
	}
	for _, edge := range network.Edges {
		if count := want[edge.Citation]; edge.Count != count || edge.Share != count/10 {
			t.Errorf("got %+v, want %v of 10 paths", edge, count)
		}
	}
	if want := []int32{1, 3, 5, 8}; !slices.Equal(network.Path, want) {
		t.Errorf("the main path is %v, want %v", network.Path, want)
	}
}

// searchPaths lists every path from a start to an end.
func searchPaths(edges []mainpath.Edge) (paths [][]mainpath.Edge) {
	var extend func(path []mainpath.Edge)
	extend = func(path []mainpath.Edge) {
		before := len(paths)
		for _, edge := range edges {
			if edge.Cited == path[len(path)-1].Citing {
				extend(append(slices.Clone(path), edge))
			}
		}
		if len(paths) == before {
			paths = append(paths, path)
		}
	}
	for _, first := range edges {
		if !slices.ContainsFunc(edges, func(edge mainpath.Edge) bool { return edge.Citing == first.Cited }) {
			extend([]mainpath.Edge{first})
		}
	}
	return paths
}

func totalCount(path []mainpath.Edge) (total float64) {
	for _, edge := range path {
		total += edge.Count
	}
	return total
}

func reaches(m *corpus.Map, set []int32, from, to int32) bool {
	found := []int32{from}
	for i := 0; i < len(found); i++ {
		for _, cited := range analysis.Intersect(m.References(found[i]), set) {
			if !slices.Contains(found, cited) {
				found = append(found, cited)
			}
		}
	}
	return slices.Contains(found, to)
}

func TestRandomNetworksAgreeWithBruteForce(t *testing.T) {
	for seed := range 300 {
		random := corpus.Rand(seed)
		m := corpus.Random(random, 14)
		set := slices.DeleteFunc(m.All(), func(int32) bool { return random.IntN(6) == 0 })
		network, order := find(t, m, set), mainpath.ReadingOrder(m, set, nil)
		if !slices.Equal(slices.Sorted(slices.Values(order)), set) {
			t.Fatalf("seed %d: %v is no order of %v", seed, order, set)
		}
		for _, citing := range set {
			for _, cited := range analysis.Intersect(m.References(citing), set) {
				citation := mainpath.Citation{Citing: citing, Cited: cited}
				early := slices.Index(order, citing) < slices.Index(order, cited)
				counted := slices.ContainsFunc(network.Edges, func(edge mainpath.Edge) bool { return edge.Citation == citation })
				if early && !reaches(m, set, cited, citing) {
					t.Fatalf("seed %d: %v goes against %+v, which is on no cycle", seed, order, citation)
				}
				if counted == early || slices.Contains(network.Ignored, citation) != early {
					t.Fatalf("seed %d: %+v should be counted if it follows %v, and ignored if not", seed, citation, order)
				}
			}
		}

		paths := searchPaths(network.Edges)
		counts, greatest := map[mainpath.Edge]float64{}, 0.0
		for _, path := range paths {
			greatest = max(greatest, totalCount(path))
			for _, edge := range path {
				counts[edge]++
			}
		}
		for _, edge := range network.Edges {
			if edge.Count != counts[edge] {
				t.Fatalf("seed %d: got %+v, want a count of %v", seed, edge, counts[edge])
			}
		}
		if network.SearchPaths != float64(len(paths)) || totalCount(network.Steps) != greatest {
			t.Fatalf("seed %d: got %+v, want %d paths, the greatest of %v", seed, network, len(paths), greatest)
		}
		for i, step := range network.Steps {
			if step.Cited != network.Path[i] || step.Citing != network.Path[i+1] {
				t.Fatalf("seed %d: %+v are not the steps of %v", seed, network.Steps, network.Path)
			}
		}
	}
}

func TestMorePathsThanAFloatHolds(t *testing.T) {
	const rungs = 1200 // each doubles the paths
	var citations []corpus.Citation
	for paper := int32(2); paper < 2*rungs; paper++ {
		below := paper/2*2 - 2
		citations = append(citations, corpus.Citation{paper, below}, corpus.Citation{paper, below + 1})
	}
	m := corpus.Bare(2*rungs, citations...)
	network := find(t, m, m.All())
	if len(network.Path) != rungs {
		t.Errorf("the main path has %d papers, want %d", len(network.Path), rungs)
	}
	for _, edge := range network.Edges {
		if edge.Share != 0.25 || edge.Count != math.MaxFloat64 {
			t.Fatalf("got %+v, want a quarter of the paths and the greatest count", edge)
		}
	}
}

func TestALargeCycleCostsFewCitations(t *testing.T) {
	m := corpus.HepTh(t)
	published := make([]string, m.Len())
	for _, row := range corpus.Rows(t, "hep-th/papers.csv.gz") {
		published[m.Number(row[0])] = row[1]
	}
	network, err := mainpath.Find(t.Context(), m, m.All(), func(a, b int32) int { return cmp.Compare(published[a], published[b]) })
	if err != nil {
		t.Fatal(err)
	}
	first, last := published[network.Path[0]], published[network.Path[len(network.Path)-1]]
	t.Logf("%d citations ignored; %.3g paths; the main one has %d papers, from %s to %s", len(network.Ignored), network.SearchPaths, len(network.Path), first, last)
	if len(network.Edges)+len(network.Ignored) != 352_768 || len(network.Ignored) > len(network.Edges)/100 {
		t.Error("want over 99% of 352,768 citations counted, and the rest listed")
	}
	if first > "1994" || last < "2002" {
		t.Error("want the main path to span the decade")
	}
}

func TestReadingOrder(t *testing.T) {
	highestFirst := func(a, b int32) int { return cmp.Compare(b, a) }
	for _, test := range []struct {
		name      string
		citations []corpus.Citation
		set       []int32
		compare   func(a, b int32) int
		want      []int32
	}{
		{"no papers", nil, nil, nil, nil},
		{"ties by number", nil, []int32{2, 0, 2, 1}, nil, []int32{0, 1, 2}},
		{"ties by comparison", nil, []int32{0, 1, 2}, highestFirst, []int32{2, 1, 0}},
		{"citations outrank ties", []corpus.Citation{{0, 2}}, []int32{0, 1, 2}, nil, []int32{1, 2, 0}},
		{"only citations within the set", []corpus.Citation{{0, 1}, {1, 2}}, []int32{0, 2}, nil, []int32{0, 2}},
		{"a cycle is broken once", []corpus.Citation{{0, 1}, {1, 2}, {2, 0}}, []int32{0, 1, 2}, nil, []int32{0, 2, 1}},
		{"a cycle waits for what it cites", []corpus.Citation{{0, 1}, {1, 2}, {2, 1}, {2, 3}}, []int32{0, 1, 2, 3}, nil, []int32{3, 1, 2, 0}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := mainpath.ReadingOrder(corpus.Bare(4, test.citations...), test.set, test.compare); !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestFindStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := mainpath.Find(ctx, corpus.Bare(1), []int32{0}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
