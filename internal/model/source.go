package model

import (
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

// Fits reports whether a spelling names the source: its whole name, the end of its path, or a folder above it.
func (s Source) Fits(spelling string) bool {
	name, spelling := filepath.ToSlash(s.Name), strings.TrimSuffix(filepath.ToSlash(spelling), "/")
	if spelling == "" || filepath.IsAbs(filepath.FromSlash(spelling)) {
		return spelling != "" && (name == spelling || strings.HasPrefix(name, spelling+"/"))
	}
	return strings.Contains("/"+name+"/", "/"+spelling+"/") || name == UploadPrefix+spelling
}

// UploadPrefix comes before the name of a file that was uploaded.
const UploadPrefix = "upload:"
