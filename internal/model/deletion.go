package model

// Deletion remembers something that a person removed, so that no load brings it back.
type Deletion struct {
	// Edge is 0 for a node.
	Edge EdgeKind
	// Name is one that the node was known by, or an id of the node that the edge left.
	Name string
	// Target is the id that the node had, or an id of the node that the edge entered.
	Target string
}
