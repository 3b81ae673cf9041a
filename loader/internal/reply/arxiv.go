package reply

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/record"
	"citemap/internal/service/arxiv"
	"citemap/loader/internal/cell"
	"citemap/loader/internal/format"
	"citemap/loader/internal/text"
)

var (
	// A browser that shows a feed puts a sentence before it.
	atomStart = regexp.MustCompile(`^\s*(?:This XML file[^<]*)?(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:feed|entry)\b`)
	arXivMark = regexp.MustCompile(`arxiv\.org/schemas/atom|id>\s*https?://arxiv\.org/(?:abs|api)/`)
)

func (s Settings) detectAtom(head format.Head) (format.Reader, error) {
	const enough = 8 << 10
	if start := head.Text[:min(len(head.Text), enough)]; !atomStart.MatchString(start) || !arXivMark.MatchString(start) {
		return format.Reader{}, format.ErrOther
	}
	var feed struct {
		Entries []arxiv.Entry `xml:"entry"`
	}
	if head.Whole && newXMLDecoder(strings.NewReader(head.Text)).Decode(&feed) == nil && len(feed.Entries) == 1 {
		if complaint, isError := feed.Entries[0].Complaint(); isError {
			return format.Reader{}, errorReply("arXiv", complaint)
		}
	}
	return format.Reader{Format: "arXiv Atom", MayBeEmpty: true, Read: s.readAtom}, nil
}

func newXMLDecoder(r io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(r)
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// atomFile reads one feed, or several that were joined.
type atomFile struct {
	*xml.Decoder
	file
	// total and start are as the feed says; entries counts those read.
	total, start, entries int
}

func (s Settings) readAtom(r io.Reader, sink format.Sink) error {
	allowance := &io.LimitedReader{R: r}
	f := &atomFile{Decoder: newXMLDecoder(allowance), file: s.newFile(sink)}
	for {
		allowance.N = text.MaxRecordBytes
		token, err := f.Token()
		line, _ := f.InputPos()
		if element, ok := token.(xml.StartElement); ok {
			err = f.readElement(element, line)
		}
		syntax, isMalformed := errors.AsType[*xml.SyntaxError](err)
		switch {
		case err == nil:
			continue
		case allowance.N == 0:
			err = text.ErrTooLong
		case isMalformed:
			line, err = syntax.Line, fmt.Errorf("not valid XML (%s); the file may have been cut short", syntax.Msg)
		case errors.Is(err, io.EOF):
			f.conclude()
			return nil
		}
		return &text.LineError{Line: line, Err: err}
	}
}

func (f *atomFile) readElement(element xml.StartElement, line int) error {
	switch element.Name.Local {
	case "totalResults":
		return f.readCount(element, &f.total)
	case "startIndex":
		return f.readCount(element, &f.start)
	case "entry":
		var entry arxiv.Entry
		if err := f.DecodeElement(&entry, &element); err != nil {
			return err
		}
		if complaint, isError := entry.Complaint(); isError {
			f.sink.Skip(line, "an error reply: %s", text.Excerpt(complaint))
			return nil
		}
		f.entries++
		return f.submit(line, f.vetPreprint(line, entry.ID, entry.Record()))
	default:
		return nil
	}
}

func (f *atomFile) readCount(element xml.StartElement, count *int) error {
	var digits string
	err := f.DecodeElement(&digits, &element)
	*count, _ = cell.Count(strings.TrimSpace(digits))
	return err
}

func (f *atomFile) conclude() {
	switch {
	case f.entries == 0 && f.start < f.total:
		f.sink.Warn(0, "the list is incomplete: the page is empty, though the search found %s; ask arXiv for it again", text.Count(f.total, "paper"))
	case f.entries < f.total:
		f.sink.Notice(fmt.Sprintf("the file has %d of the %s that the search found", f.entries, text.Count(f.total, "paper")))
	}
}

// vetPreprint knows that authors type their DOIs in, and may give that of a whole volume.
func (f file) vetPreprint(line int, spelledID string, paper *record.Paper) *record.Paper {
	if identity.ArXiv.In(paper.IDs) == "" && spelledID != "" {
		f.sink.Warn(line, "%s is not an arXiv id", text.Excerpt(spelledID))
	}
	return f.vet(line, paper, identity.ArXiv, identity.DOI)
}
