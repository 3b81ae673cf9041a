package synth

import "fmt"

// Each paper of the lattice cites all of the layer below, so LatticeChains
// equally short chains join these two. The rest of the graph does not touch it.
const (
	LatticeTop    = "doi:10.5555/lattice.8.0"
	LatticeBottom = "doi:10.5555/lattice.0.0"
	LatticeChains = 10_000_000
	LatticeHops   = 8
)

var latticeWidths = []int{1, 10, 10, 10, 10, 10, 10, 10, 1}

func lattice(yield func(entry) bool) {
	var below []string
	for layer, width := range latticeWidths {
		ids := make([]string, width)
		for place := range ids {
			ids[place] = fmt.Sprintf("10.5555/lattice.%d.%d", layer, place)
			paper := Paper{DOI: ids[place], Title: fmt.Sprintf("Lattice Paper %d of Layer %d", place, layer), Year: 2000 + layer}
			if !yield(entry{Paper: paper, id: paper.DOI, references: below}) {
				return
			}
		}
		below = ids
	}
}
