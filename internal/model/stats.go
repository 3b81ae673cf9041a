package model

// Stats counts what a map holds.
type Stats struct {
	Papers, Directions, Notes, Cites, DrawsOn int
}

// Plus returns the sum of two counts.
func (s Stats) Plus(t Stats) Stats {
	return Stats{s.Papers + t.Papers, s.Directions + t.Directions, s.Notes + t.Notes, s.Cites + t.Cites, s.DrawsOn + t.DrawsOn}
}

// CountNode counts one more node.
func (s *Stats) CountNode(kind NodeKind) {
	switch kind {
	case KindPaper:
		s.Papers++
	case KindDirection:
		s.Directions++
	case KindNote:
		s.Notes++
	}
}

// CountEdge counts one more edge, if it is of a kind that is counted.
func (s *Stats) CountEdge(kind EdgeKind) {
	switch kind {
	case Cites:
		s.Cites++
	case DrawsOn:
		s.DrawsOn++
	default:
	}
}
