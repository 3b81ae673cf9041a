package quality

import (
	"math"
	"slices"
)

// recall is the share of wanted that is among the first k of ranked.
func recall(ranked, wanted []string, k int) float64 {
	found := 0
	for _, id := range ranked[:min(k, len(ranked))] {
		if slices.Contains(wanted, id) {
			found++
		}
	}
	return float64(found) / float64(len(wanted))
}

// ndcg is the normalised discounted cumulative gain at k, where each relevant id gains 1.
func ndcg(ranked, relevant []string, k int) float64 {
	gain, ideal := 0.0, 0.0
	for place := range k {
		discount := 1 / math.Log2(float64(place+2))
		if place < len(ranked) && slices.Contains(relevant, ranked[place]) {
			gain += discount
		}
		if place < len(relevant) {
			ideal += discount
		}
	}
	return gain / ideal
}

// nmi is the mutual information of two labellings, over the mean of their entropies.
func nmi(a, b []string) float64 {
	both := make([]string, len(a))
	for i := range a {
		both[i] = a[i] + "\x00" + b[i]
	}
	apart := entropy(a) + entropy(b)
	return 2 * (apart - entropy(both)) / apart
}

func entropy(labels []string) (sum float64) {
	counts := map[string]float64{}
	for _, label := range labels {
		counts[label]++
	}
	for _, count := range counts {
		share := count / float64(len(labels))
		sum -= share * math.Log(share)
	}
	return sum
}
