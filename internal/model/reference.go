package model

// Reference points at a paper without an id. Only Text is sure to be there; the
// rest is what its reader could make out.
type Reference struct {
	// Text is the reference as its source wrote it.
	Text string
	// Titles are the parts of it that may each be the whole title.
	Titles []string
	// Author is the first author.
	Author string
	Year   int
	Volume string
	// Page is the first page or the article number.
	Page string
}

// Waiting is a reference or a link that matches no node so far.
type Waiting struct {
	Reference
	Source SourceID
}
