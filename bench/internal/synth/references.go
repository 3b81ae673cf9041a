package synth

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

const (
	meanReferences = 13
	// One pair of neighbours in mutualPairs cite each other, which makes the cycles.
	mutualPairs = 200
	// promotion is the chance that a citation goes up one more level of landmarks.
	promotion = 0.81
)

// references returns the distinct papers that one cites.
func (f field) references(citing int, random *rand.Rand) []int {
	var cited []int
	if twin := citing ^ 1; twin < f.Papers && f.hash(aboutMutualCitation, citing/2)%mutualPairs == 0 {
		cited = append(cited, twin)
	}
	// The sum of two exponentials: few lists are empty, and some are long.
	length := int(math.Round(meanReferences * (random.ExpFloat64() + random.ExpFloat64()) / 2))
	for len(cited) < min(length, citing/2) {
		if paper := f.earlier(citing, random); paper < citing && !slices.Contains(cited, paper) {
			cited = append(cited, paper)
		}
	}
	return cited
}

// earlier picks a time, more often a recent one, and then a landmark of that time.
// At level n, each run of 2^n papers has one landmark. A level up there are half
// as many, but they draw more than half as many citations: hence a power law.
// A landmark may turn out to be later than citing.
func (f field) earlier(citing int, random *rand.Rand) int {
	around := int(float64(citing) * math.Sqrt(random.Float64()))
	level := 0
	for top := bits.Len(uint(f.Papers)) - 2; level < top && random.Float64() < promotion; {
		level++
	}
	run := around >> level
	return run<<level + int(f.hash(aboutLandmarks+topic(level), run)%(1<<level))
}
