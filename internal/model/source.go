package model

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// SourceID numbers a source within one map, from 1.
type SourceID int32

// SourceKind says what sort of thing stated a fact.
type SourceKind string

// The kinds of source.
const (
	SourceFile    SourceKind = "file"
	SourceService SourceKind = "service"
	SourcePerson  SourceKind = "person"
)

// Source is something that stated nodes and edges.
type Source struct {
	ID   SourceID
	Kind SourceKind
	// Name is, for a file, its absolute path.
	Name string
	// Namespace is the one that the source's private keys were put in, if any.
	Namespace string
}

// Sources is a set of sources in ascending order.
type Sources []SourceID

// Has reports whether id is in the set.
func (s Sources) Has(id SourceID) bool { return slices.Contains(s, id) }

// With returns the union of s and ids, leaving s as it is.
func (s Sources) With(ids ...SourceID) Sources { return Union(s, ids...) }

// Meets reports whether the two sets share a source.
func (s Sources) Meets(other Sources) bool { return slices.ContainsFunc(s, other.Has) }

// Without returns the sources that are not among others, leaving s as it is.
func (s Sources) Without(others Sources) Sources {
	if !s.Meets(others) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), others.Has)
}

// Named returns the full name of what a spelling names, if that is the source or a
// folder above it, and otherwise "". A relative path may leave out its first folders.
func (s Source) Named(spelling string) string {
	name, part := filepath.ToSlash(s.Name)+"/", path.Clean(filepath.ToSlash(spelling))+"/"
	switch at := strings.LastIndex("/"+name, "/"+part); {
	case s.Name == UploadPrefix+spelling:
		return s.Name
	case strings.HasPrefix(name, part):
		return s.Name[:len(part)-1]
	case at >= 0:
		return s.Name[:at+len(part)-1]
	default:
		return ""
	}
}

// Fits reports whether a spelling names the source or a folder above it.
func (s Source) Fits(spelling string) bool { return s.Named(spelling) != "" }

// UploadPrefix comes before the name of a file that was uploaded.
const UploadPrefix = "upload:"
