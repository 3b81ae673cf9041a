package model

import "cmp"

// EdgeKind is the type of a relationship.
type EdgeKind uint8

// The kinds of edge. Their numbers are stored.
const (
	Cites    EdgeKind = iota + 1 // paper to paper
	DrawsOn                      // note to paper or note
	PlacedIn                     // paper to direction
	PartOf                       // direction to area
)

// EdgeKinds returns every kind of edge.
func EdgeKinds() []EdgeKind { return []EdgeKind{Cites, DrawsOn, PlacedIn, PartOf} }

// String returns the kind's name in Neo4j and in GraphQL.
func (k EdgeKind) String() string {
	return [...]string{"", "CITES", "DRAWS_ON", "PLACED_IN", "PART_OF"}[k]
}

// Follow says which way to go along edges.
type Follow uint8

// The ways to follow an edge. For CITES, Out leads to a paper's references and
// In to its citers.
const (
	Out Follow = 1 << iota
	In
	Both = Out | In
)

// Reverse returns the way back.
func (f Follow) Reverse() Follow {
	if f == Both {
		return Both
	}
	return Both ^ f
}

// Arc identifies an edge: a map has at most one of a kind from one node to another.
type Arc struct {
	Kind     EdgeKind
	From, To Key
}

// Compare orders arcs by kind, then by their ends.
func (a Arc) Compare(b Arc) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
}

// Edge is an arc with all that is stored about it.
type Edge struct {
	Arc
	// Rank is To's place, from 1, in the list that From's own source gave.
	// It is 0 where there was no such list.
	Rank int
	// CiterRank is From's place in the list of citers on To's page, or 0.
	CiterRank int
	Sources   Sources
}
