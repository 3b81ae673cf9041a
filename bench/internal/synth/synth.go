// Package synth makes up citation graphs of any size. Everything about a paper
// follows from the seed and its serial number, so no graph is held in memory.
package synth

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
)

// The files that Write makes.
const (
	PapersFile    = "papers.jsonl"
	CitationsFile = "citations.csv"
)

// Options describes a graph. The same options give the same files.
type Options struct {
	Papers int
	Seed   uint64
	// OnlyDOIs leaves out arXiv ids, so that the graph shares no paper with one from another seed.
	OnlyDOIs bool
	// Lattice adds the papers between LatticeTop and LatticeBottom.
	Lattice bool
}

// Paper is a line of PapersFile. It has a DOI, an arXiv id or both.
type Paper struct {
	DOI     string   `json:"doi,omitempty"`
	ArXiv   string   `json:"arxiv,omitempty"`
	Title   string   `json:"title"`
	Authors []string `json:"authors,omitempty"`
	Venue   string   `json:"venue,omitempty"`
	Year    int      `json:"year"`
	Date    string   `json:"date,omitempty"`
	// Citations is what a wider collection would report.
	Citations int `json:"citation_count,omitempty"`
}

// entry is a paper with the ids that CitationsFile gives for it and its references.
type entry struct {
	Paper
	id         string
	references []string
}

// Write makes PapersFile and CitationsFile in dir, both in order of publication.
func Write(dir string, options Options) (err error) {
	if options.Papers < 1 {
		return fmt.Errorf("a graph needs at least one paper, not %d", options.Papers)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	papers, err := os.Create(filepath.Join(dir, PapersFile))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, papers.Close()) }()
	citations, err := os.Create(filepath.Join(dir, CitationsFile))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, citations.Close()) }()

	parts := []iter.Seq[entry]{newField(options).entries}
	if options.Lattice {
		parts = append(parts, lattice)
	}
	return encode(bufio.NewWriter(papers), bufio.NewWriter(citations), parts)
}

// encode leaves the errors of citations to Flush, since a bufio.Writer keeps its first.
func encode(papers, citations *bufio.Writer, parts []iter.Seq[entry]) error {
	lines := json.NewEncoder(papers)
	fmt.Fprintln(citations, "citing,cited")
	for _, part := range parts {
		for e := range part {
			if err := lines.Encode(e.Paper); err != nil {
				return err
			}
			for _, cited := range e.references {
				fmt.Fprintf(citations, "%s,%s\n", e.id, cited)
			}
		}
	}
	return errors.Join(papers.Flush(), citations.Flush())
}
