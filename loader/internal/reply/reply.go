// Package reply reads the saved replies and data sets of web services. The
// packages below internal/service know what a record means; this one finds the
// records in a file.
package reply

import (
	"errors"

	"citemap/loader/internal/format"
)

// Settings say what a saved reply cannot.
type Settings struct {
	// Paper is the one that a page of Semantic Scholar's references or citations belongs to.
	Paper string
	// Columns are the values of --column. A CSV file that has one of their headers is read as a plain table.
	Columns []string
	// DateOrder is the value of --date-order.
	DateOrder string
}

// Detect is a format.Detector.
func (s Settings) Detect(head format.Head) (format.Reader, error) {
	if head.IsDocument() {
		return format.Reader{}, format.ErrOther
	}
	for _, detect := range []format.Detector{s.detectJSON, s.detectAtom, detectErrorPage, s.detectCSV} {
		if reader, err := detect(head); !errors.Is(err, format.ErrOther) {
			return reader, err
		}
	}
	return format.Reader{}, format.ErrOther
}
