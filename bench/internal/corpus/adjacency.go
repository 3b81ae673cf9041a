package corpus

type edge struct{ from, to Number }

// adjacency keeps all lists in one array, which the garbage collector need not
// scan while requests are being timed.
type adjacency struct {
	starts  []int
	targets []Number
}

func newAdjacency(papers int, edges []edge, ends func(edge) (owner, target Number)) adjacency {
	a := adjacency{starts: make([]int, papers+1), targets: make([]Number, len(edges))}
	for _, e := range edges {
		owner, _ := ends(e)
		a.starts[owner]++
	}
	for p := range papers {
		a.starts[p+1] += a.starts[p]
	}
	// Each start is now its list's end, and steps back as the list fills.
	for _, e := range edges {
		owner, target := ends(e)
		a.starts[owner]--
		a.targets[a.starts[owner]] = target
	}
	return a
}

func (a adjacency) of(p Number) []Number { return a.targets[a.starts[p]:a.starts[p+1]:a.starts[p+1]] }
