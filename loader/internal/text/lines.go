package text

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxRecordBytes limits one line, row, JSON record or page.
const MaxRecordBytes = 16 << 20

// ErrTooLong refuses a record over MaxRecordBytes.
var ErrTooLong = fmt.Errorf("a line or record is longer than the limit of %d MiB", MaxRecordBytes>>20)

// LineError is a failure that ended the reading of a file at a known line.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// Line is a line without its end, and its number from 1.
type Line struct {
	Number int
	Text   string
}

// Lines reads decoded text a line at a time.
type Lines struct {
	in     *bufio.Reader
	number int
	err    error
}

// NewLines returns a reader of r's lines.
func NewLines(r io.Reader) *Lines { return &Lines{in: bufio.NewReader(r)} }

// Next returns the next line, or false at the end or after a failure. A line
// that a failure cut short is not returned.
func (l *Lines) Next() (Line, bool) {
	if l.err != nil {
		return Line{}, false
	}
	l.number++
	var line strings.Builder
	for {
		part, err := l.in.ReadSlice('\n')
		line.Write(part)
		if line.Len() > MaxRecordBytes {
			err = ErrTooLong
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			l.err = err
			whole := err == nil || errors.Is(err, io.EOF) && line.Len() > 0
			return Line{l.number, strings.TrimSuffix(line.String(), "\n")}, whole
		}
	}
}

// Err returns the *LineError that stopped Next, or nil at the end of the text.
func (l *Lines) Err() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	return &LineError{l.number, l.err}
}

// FirstLines returns up to n of the lines of s that are not blank, trimmed.
func FirstLines(s string, n int) []string {
	var lines []string
	for line := range strings.Lines(s) {
		if len(lines) == n {
			break
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// PlainSpaces replaces the no-break spaces of text that was copied from a web page.
func PlainSpaces(s string) string { return strings.ReplaceAll(s, "\u00a0", " ") }
