// Package archive defines citemap's own JSON Lines, which package export writes
// and the loader reads back. docs/export.md describes the format.
//
// A file is a Header, then sources, nodes, edges and deletions, then an End.
// Every line is an object whose member "citemap" says which of these it is.
package archive

import (
	"bytes"
	"encoding/json"

	"citemap/internal/model"
)

// Version is the newest format that this build reads, and the one that it writes.
const Version = 1

// TypeMember is the member that holds a line's type.
const TypeMember = "citemap"

// The types of line. A node's is its kind.
const (
	HeaderType   = "backup"
	SourceType   = "source"
	EdgesType    = "edges"
	DeletionType = "deletion"
	EndType      = "end"
)

// Header is the first line.
type Header struct {
	Type    string `json:"citemap"`
	Version int    `json:"version"`
	// Of says in words what the file holds.
	Of        string `json:"of"`
	Truncated bool   `json:"truncated,omitempty"`
}

// Source is a source under the number by which later lines refer to it.
type Source struct {
	Type      string           `json:"citemap"`
	Number    model.SourceID   `json:"number"`
	Kind      model.SourceKind `json:"kind"`
	Name      string           `json:"name"`
	Namespace string           `json:"namespace,omitempty"`
}

// Edges are edges from one node that differ only in their target. Nodes are named by id.
type Edges struct {
	Type      string        `json:"citemap"`
	Kind      string        `json:"kind"`
	From      string        `json:"from"`
	To        []string      `json:"to"`
	Rank      int32         `json:"rank,omitempty"`
	CiterRank int32         `json:"citerRank,omitempty"`
	Sources   model.Sources `json:"sources,omitempty"`
}

// Deletion is a model.Deletion with its kind of edge spelled out.
type Deletion struct {
	Type   string `json:"citemap"`
	Edge   string `json:"edge,omitempty"`
	Name   string `json:"name"`
	Target string `json:"target"`
}

// End is the last line.
type End struct {
	Type string `json:"citemap"`
	// Lines counts those between the Header and the End.
	Lines int `json:"lines"`
}

// Encode returns a line, or a value within one, without a line break.
func Encode(value any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // lines hold only texts, numbers and flags
	// The loader drops byte-order marks from the text that it reads.
	return bytes.ReplaceAll(bytes.TrimSpace(encoded.Bytes()), []byte("\uFEFF"), []byte(`\ufeff`))
}
