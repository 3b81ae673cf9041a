package discover_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"citemap/internal/analysis/discover"
	"citemap/internal/analysis/internal/corpus"
)

func readerOf(m *corpus.Map) discover.Reader {
	return func(_ context.Context, papers []int32) ([]discover.Document, error) {
		documents := make([]discover.Document, len(papers))
		for i, number := range papers {
			paper := m.Papers[number]
			documents[i] = discover.Document{Label: paper.ID, Title: paper.Title, Abstract: paper.Abstract}
		}
		return documents, nil
	}
}

func find(t testing.TB, m *corpus.Map, options discover.Options) *discover.Result {
	t.Helper()
	result, err := discover.Find(t.Context(), m, m.Texts(), readerOf(m), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func directionsOf(result *discover.Result) []discover.Direction {
	var directions []discover.Direction
	for _, area := range result.Areas {
		directions = append(directions, area.Directions...)
	}
	return directions
}

// agreement is the mutual information of directions and labels, over the mean of their entropies.
func agreement(result *discover.Result, labelOf func(paper int32) string) float64 {
	byDirection, byLabel, byBoth := map[string]float64{}, map[string]float64{}, map[string]float64{}
	papers := 0.0
	for _, direction := range directionsOf(result) {
		for _, paper := range direction.Papers {
			byDirection[direction.Name]++
			byLabel[labelOf(paper)]++
			byBoth[direction.Name+"\n"+labelOf(paper)]++
			papers++
		}
	}
	entropy := func(counts map[string]float64) (sum float64) {
		for _, count := range counts {
			sum -= count / papers * math.Log(count/papers)
		}
		return sum
	}
	apart := entropy(byDirection) + entropy(byLabel)
	return 2 * (apart - entropy(byBoth)) / apart
}

func agreementOnCora(t testing.TB, m *corpus.Map, seed int) float64 {
	t.Helper()
	labels := map[int32]string{}
	for _, row := range corpus.Rows(t, "truth/cora-labels.csv") {
		labels[m.Number(row[0])] = row[1]
	}
	return agreement(find(t, m, discover.Options{Directions: 7, Seed: uint64(seed)}), func(paper int32) string { return labels[paper] })
}

func TestDirectionsAgreeWithCorasLabels(t *testing.T) {
	t.Parallel()
	cora := corpus.Cora(t)
	for seed, m := range []*corpus.Map{cora, cora.Shuffled(corpus.Rand(1))} {
		got := agreementOnCora(t, m, seed)
		t.Logf("seed %d: NMI is %.3f", seed, got)
		if got < 0.56 {
			t.Error("want at least 0.56")
		}
	}
}

// BenchmarkAgreement takes a new seed and numbering for each iteration.
func BenchmarkAgreement(b *testing.B) {
	cora := corpus.Cora(b)
	least, sum, runs := 1.0, 0.0, 0
	for ; b.Loop(); runs++ {
		got := agreementOnCora(b, cora.Shuffled(corpus.Rand(runs)), runs)
		least, sum = min(least, got), sum+got
	}
	b.ReportMetric(least, "least-NMI")
	b.ReportMetric(sum/float64(runs), "mean-NMI")
}

// BenchmarkFind shows how the time grows with the map.
func BenchmarkFind(b *testing.B) {
	for _, size := range []int{3_000, 30_000, 300_000} {
		b.Run(fmt.Sprint(size, " papers"), func(b *testing.B) {
			m := corpus.Planted(corpus.Rand(0), size, 50, 10, 60)
			for b.Loop() {
				find(b, m, discover.Options{})
			}
		})
	}
}
