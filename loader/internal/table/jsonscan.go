package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"citemap/loader/internal/text"
)

var errCutShort = errors.New("the JSON ends too soon; the file may have been cut short")

// jsonScanner finds where values begin and end without judging them, so that a
// bad record spoils only itself. Unlike json.Decoder it knows its line and
// bounds what it holds.
type jsonScanner struct {
	in   *bufio.Reader
	line int
	raw  []byte
}

func newJSONScanner(r io.Reader) *jsonScanner { return &jsonScanner{in: bufio.NewReader(r), line: 1} }

// restart turns the scanner to one line of JSON Lines.
func (s *jsonScanner) restart(line text.Line) {
	s.in.Reset(strings.NewReader(line.Text))
	s.line = line.Number
}

func (s *jsonScanner) read() (byte, error) {
	c, err := s.in.ReadByte()
	if c == '\n' {
		s.line++
	}
	return c, err
}

// peek returns the first byte of the next value or closing bracket. It passes
// over commas, colons and comments as it does over space.
func (s *jsonScanner) peek() (byte, error) {
	for inComment := false; ; {
		c, err := s.read()
		inComment = c == '/' || c == '#' || inComment && c != '\n'
		if err != nil {
			return 0, err
		}
		if !inComment && !isJSONFiller(c) {
			return c, s.in.UnreadByte()
		}
	}
}

func isJSONFiller(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// value returns the text of the value that peek found. It is valid until the next call.
func (s *jsonScanner) value() ([]byte, error) {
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

func (s *jsonScanner) atDelimiter() bool {
	next, err := s.in.Peek(1)
	return err != nil || isJSONFiller(next[0]) || next[0] == '}' || next[0] == ']'
}

// restOfLine uses up text that is not JSON.
func (s *jsonScanner) restOfLine() ([]byte, error) {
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

func (s *jsonScanner) skip() error {
	_, err := s.value()
	return err
}

// elements calls visit with the first byte of each value in the array that peek
// found. visit must use the value up.
func (s *jsonScanner) elements(visit func(first byte) error) error {
	if _, err := s.read(); err != nil {
		return cutShort(err)
	}
	for {
		first, err := s.peek()
		if err != nil {
			return cutShort(err)
		}
		if first == ']' || first == '}' {
			return s.skip()
		}
		if err := visit(first); err != nil {
			return err
		}
	}
}

// members is elements for an object.
func (s *jsonScanner) members(visit func(key string, first byte) error) error {
	return s.elements(func(byte) error {
		raw, err := s.value()
		if err != nil {
			return err
		}
		var key string
		if json.Unmarshal(raw, &key) != nil {
			return fmt.Errorf("not valid JSON: %s stands where a key in double quotes belongs", text.Excerpt(raw))
		}
		first, err := s.peek()
		if err != nil {
			return cutShort(err)
		}
		return visit(key, first)
	})
}

// values is elements for the top level, which may hold any number of values.
func (s *jsonScanner) values(visit func(first byte) error) error {
	for {
		first, err := s.peek()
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
		return errCutShort
	}
	return err
}

// A string, to be left alone, or what Python and people write that JSON forbids.
var jsonSlip = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity|,\s*[}\]]`)

// decodeObject reads one record. Numbers keep their text.
func decodeObject(raw []byte) (object, error) {
	o, err := decodeStrictly(raw)
	if err == nil {
		return o, nil
	}
	if o, retried := decodeStrictly(jsonSlip.ReplaceAllFunc(raw, mendSlip)); retried == nil {
		return o, nil
	}
	return nil, err
}

func mendSlip(match []byte) []byte {
	switch match[0] {
	case '"':
		return bytes.ReplaceAll(match, []byte("\t"), []byte(" "))
	case ',':
		return match[1:]
	default:
		return []byte("null")
	}
}

func decodeStrictly(raw []byte) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var o object
	err := decoder.Decode(&o)
	return o, err
}
