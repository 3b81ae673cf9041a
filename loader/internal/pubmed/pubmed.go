// Package pubmed reads PubMed's XML, from a search or from its yearly files.
package pubmed

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"citemap/loader/internal/entry"
	"citemap/loader/internal/format"
	"citemap/loader/internal/text"
)

var root = regexp.MustCompile(`^\s*(?:<[?!][^>]*>\s*)*<(?:Pubmed(?:Book)?Article(?:Set)?|MedlineCitation(?:Set)?)[\s>/]`)

// Detect is a format.Detector.
func Detect(head format.Head) (format.Reader, error) {
	if !root.MatchString(head.Text) {
		return format.Reader{}, format.ErrOther
	}
	return format.Reader{Format: "PubMed XML", Read: read}, nil
}

func read(r io.Reader, sink format.Sink) error {
	in := &budget{Reader: bufio.NewReader(r)}
	decoder := xml.NewDecoder(in)
	decoder.Entity = xml.HTMLEntity
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		in.used = 0
		line, _ := decoder.InputPos()
		a, err := nextArticle(decoder)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return explain(err, line)
		case a == nil:
			continue
		}
		e := entry.New(line, sink)
		a.describe(e)
		if err := e.Submit(); err != nil {
			return err
		}
	}
}

// nextArticle reads one token and, if that starts an article, the rest of it.
func nextArticle(decoder *xml.Decoder) (*article, error) {
	token, err := decoder.Token()
	start, _ := token.(xml.StartElement)
	var a article
	switch start.Name.Local {
	case "PubmedArticle", "PubmedBookArticle":
		return &a, decoder.DecodeElement(&a, &start)
	case "MedlineCitation":
		return &a, decoder.DecodeElement(&a.Citation, &start)
	default:
		return nil, err
	}
}

func explain(err error, line int) error {
	if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line, err = fault.Line, fmt.Errorf("not valid XML: %s", fault.Msg)
		if strings.Contains(fault.Msg, "EOF") {
			err = errors.New("the XML ends too soon; the file may have been cut short")
		}
	}
	return &text.LineError{Line: line, Err: err}
}

// budget refuses to read more than one record may hold. The decoder reads by bytes.
type budget struct {
	*bufio.Reader
	used int
}

func (b *budget) ReadByte() (byte, error) {
	if b.used++; b.used > text.MaxRecordBytes {
		return 0, text.ErrTooLong
	}
	return b.Reader.ReadByte()
}

// element is an element's text, with that of the elements inside it, and its attributes.
type element struct {
	text       string
	attributes []xml.Attr
}

func (e *element) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var all strings.Builder
	for depth := 1; depth > 0; {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			all.Write(token)
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	e.text, e.attributes = all.String(), start.Attr
	return nil
}

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
