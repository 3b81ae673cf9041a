package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Rand returns a seeded source of random numbers.
func Rand(seed int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), 0)) //nolint:gosec // tests must repeat
}

// Random returns an untidy map of 1 to most papers. It may have cycles, papers
// with the same text, and papers with no text or no citations.
func Random(random *rand.Rand, most int) *Map {
	papers := make([]Paper, 1+random.IntN(most))
	longest := random.IntN(6)
	for i := range papers {
		papers[i].ID = fmt.Sprint("p", i)
		for range random.IntN(longest + 1) {
			papers[i].Title += fmt.Sprintf("w%d ", random.IntN(12))
		}
	}
	citations := make([]Citation, random.IntN(3*len(papers)))
	for i := range citations {
		citations[i] = Citation{random.Int32N(int32(len(papers))), random.Int32N(int32(len(papers)))}
	}
	return New(papers, citations)
}

// Planted returns a map in which paper i is on topic i%topics. Most of its
// citations, and half of its words, stay within that topic.
func Planted(random *rand.Rand, size, topics, references, words int) *Map {
	const topicWords, commonWords, strayShare = 50, 2000, 0.1
	papers := make([]Paper, size)
	var citations []Citation
	for i := range papers {
		var abstract strings.Builder
		for range words / 2 {
			fmt.Fprintf(&abstract, "t%dw%d w%d. ", i%topics, random.IntN(topicWords), random.IntN(commonWords))
		}
		papers[i] = Paper{ID: fmt.Sprint("p", i), Abstract: abstract.String()}
		for range references {
			cited := random.IntN(size/topics)*topics + i%topics
			if random.Float64() < strayShare {
				cited = random.IntN(size)
			}
			citations = append(citations, Citation{int32(i), int32(cited)})
		}
	}
	return New(papers, citations)
}

// Shuffled returns the map with its papers numbered at random.
func (m *Map) Shuffled(random *rand.Rand) *Map {
	order := m.All()
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return m.Reordered(order)
}
