// Package reply reads the saved replies and data sets of web services.
package reply

import "citemap/loader/internal/format"

// Settings say what a saved reply cannot.
type Settings struct {
	// Paper is the one that a page of Semantic Scholar's references or citations belongs to.
	Paper string
}

// Detect is a format.Detector.
func (Settings) Detect(format.Head) (format.Reader, error) { return format.Reader{}, format.ErrOther }
