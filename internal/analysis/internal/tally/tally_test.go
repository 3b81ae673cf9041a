package tally_test

import (
	"slices"
	"testing"

	"citemap/internal/analysis"
	"citemap/internal/analysis/internal/corpus"
	"citemap/internal/analysis/internal/tally"
)

func TestTopIsTheStartOfAFullSort(t *testing.T) {
	const size = 60
	pool := tally.NewPool(size) // shared, so that a sum left behind would show
	even := func(number int32) bool { return number%2 == 0 }
	for seed := range 200 {
		random, sums, plain := corpus.Rand(seed), pool.Get(), map[int32]float64{}
		for range random.IntN(200) {
			number, amount := random.Int32N(size), float64(random.IntN(3))
			sums.Add(number, amount)
			plain[number] += amount
			if random.IntN(10) == 0 {
				sums.Drop([]int32{number})
				delete(plain, number)
			}
		}
		var want []analysis.Scored
		for number, sum := range plain {
			if sum > 0 && even(number) {
				want = append(want, analysis.Scored{Paper: number, Score: sum})
			}
		}
		slices.SortFunc(want, analysis.ByScore)
		limit := random.IntN(size / 2)
		if got, want := sums.Top(even, limit), want[:min(limit, len(want))]; !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		pool.Put(sums)
	}
}
