// Package jsonscan streams JSON and JSON Lines as people save them.
package jsonscan

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"citemap/loader/internal/text"
)

// ErrCutShort is the error for text that ends inside a value.
var ErrCutShort = errors.New("the JSON ends too soon; the file may have been cut short")

// ErrSeenEnough is what a visitor returns to stop a scan that only takes a sample.
var ErrSeenEnough = errors.New("seen enough")

// Scanner finds where values begin and end without judging them, so that a
// bad record spoils only itself. Unlike json.Decoder it knows its line and
// bounds what it holds.
type Scanner struct {
	in   *bufio.Reader
	line int
	raw  []byte
}

// New returns a scanner at the first line of r.
func New(r io.Reader) *Scanner { return &Scanner{in: bufio.NewReader(r), line: 1} }

// Line returns the number of the line that the scanner has reached.
func (s *Scanner) Line() int { return s.line }

// Restart turns the scanner to one line of JSON Lines.
func (s *Scanner) Restart(line text.Line) {
	s.in.Reset(strings.NewReader(line.Text))
	s.line = line.Number
}

func (s *Scanner) read() (byte, error) {
	c, err := s.in.ReadByte()
	if c == '\n' {
		s.line++
	}
	return c, err
}

// Peek returns the first byte of the next value or closing bracket. It passes
// over commas, colons and comments as it does over space.
func (s *Scanner) Peek() (byte, error) {
	for inComment := false; ; {
		c, err := s.read()
		inComment = c == '/' || c == '#' || inComment && c != '\n'
		if err != nil {
			return 0, err
		}
		if !inComment && !isFiller(c) {
			return c, s.in.UnreadByte()
		}
	}
}

func isFiller(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// Value returns the text of the value that Peek found. It is valid until the next call.
func (s *Scanner) Value() ([]byte, error) {
	s.raw = s.raw[:0]
	depth, inString, escaped := 0, false, false
	for len(s.raw) <= text.MaxRecordBytes {
		c, err := s.read()
		if err != nil {
			return nil, cutShort(err)
		}
		s.raw = append(s.raw, c)
		switch {
		case inString:
			// No string spans lines, so a lost quote does no harm beyond its own.
			inString, escaped = c != '\n' && (escaped || c != '"'), !escaped && c == '\\'
		case c == '"':
			inString = true
		case c == '{', c == '[':
			depth++
		case c == '}', c == ']':
			depth--
		}
		if depth <= 0 && !inString && (strings.IndexByte("\"}]\n", c) >= 0 || s.atDelimiter()) {
			return s.raw, nil
		}
	}
	return nil, text.ErrTooLong
}

func (s *Scanner) atDelimiter() bool {
	next, err := s.in.Peek(1)
	return err != nil || isFiller(next[0]) || next[0] == '}' || next[0] == ']'
}

// RestOfLine uses up text that is not JSON.
func (s *Scanner) RestOfLine() ([]byte, error) {
	for s.raw = s.raw[:0]; len(s.raw) <= text.MaxRecordBytes; {
		c, err := s.read()
		if c == '\n' || errors.Is(err, io.EOF) {
			return s.raw, nil
		} else if err != nil {
			return nil, err
		}
		s.raw = append(s.raw, c)
	}
	return nil, text.ErrTooLong
}

// Skip passes over the value that Peek found.
func (s *Scanner) Skip() error {
	_, err := s.Value()
	return err
}

// Elements calls visit with the first byte of each value in the array that Peek
// found. visit must use the value up.
func (s *Scanner) Elements(visit func(first byte) error) error {
	if _, err := s.read(); err != nil {
		return cutShort(err)
	}
	for {
		first, err := s.Peek()
		if err != nil {
			return cutShort(err)
		}
		if first == ']' || first == '}' {
			return s.Skip()
		}
		if err := visit(first); err != nil {
			return err
		}
	}
}

// Members is Elements for an object.
func (s *Scanner) Members(visit func(key string, first byte) error) error {
	return s.Elements(func(byte) error {
		raw, err := s.Value()
		if err != nil {
			return err
		}
		var key string
		if json.Unmarshal(raw, &key) != nil {
			return fmt.Errorf("not valid JSON: %s stands where a key in double quotes belongs", text.Excerpt(raw))
		}
		first, err := s.Peek()
		if err != nil {
			return cutShort(err)
		}
		return visit(key, first)
	})
}

// Values is Elements for the top level, which may hold any number of values.
func (s *Scanner) Values(visit func(first byte) error) error {
	for {
		first, err := s.Peek()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(first)
		}
		if err != nil {
			return &text.LineError{Line: s.line, Err: err}
		}
	}
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return ErrCutShort
	}
	return err
}
