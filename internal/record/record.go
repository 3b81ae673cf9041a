// Package record defines what readers yield: statements about papers,
// citations and notes as one source makes them, before identity is settled.
//
// Ids are in the normal form of package identity. Text is valid UTF-8.
package record

import "citemap/internal/model"

// Record is a *Paper, a *Citation or a *Note.
type Record interface {
	// StartLine is where the record starts in its file.
	StartLine() int
}

// Mention points at a paper. It has an id or a title, or both.
type Mention struct {
	IDs   []string
	Title string
	Year  int
	URLs  []string
}

// Paper is a full record: an entry of its source that describes one paper.
type Paper struct {
	Line int
	// IDs and Title cannot both be empty.
	IDs   []string
	Title string
	URLs  []string
	model.PaperFacts

	Placements []Placement
	References []Mention
	CitedBy    []Mention
	// Ranked says that References and CitedBy are the lists of the paper's own
	// page, whose order is worth keeping.
	Ranked bool
	// LooseReferences are references in free text. They make no node: each
	// waits until it is the private key or the title of exactly one paper.
	LooseReferences []string
}

// Placement puts a paper in a direction. With only one of Area and Direction,
// that one stands at the top level.
type Placement struct {
	Area      string
	Direction string
	// URL is the direction's own page.
	URL string
	// AreaDirections is how many directions the source says the area has, or 0.
	AreaDirections int
}

// Citation is one row of an edge list: two ids.
type Citation struct {
	Line          int
	Citing, Cited string
}

// Note is a note or a line of inquiry, with what it draws on in order.
type Note struct {
	Line  int
	Title string
	model.NoteFacts
	Notes  []NoteMention
	Papers []Mention
}

// NoteMention points at a note by its title and may give its summary.
type NoteMention struct {
	Title   string
	Summary string
}

// StartLine implements Record.
func (p *Paper) StartLine() int { return p.Line }

// StartLine implements Record.
func (c *Citation) StartLine() int { return c.Line }

// StartLine implements Record.
func (n *Note) StartLine() int { return n.Line }
