// Package text turns bytes, as people save them, into tidy UTF-8.
package text

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const byteOrderMark = '\uFEFF'

// Decoder reads text as valid UTF-8 with \n for line ends, and without NULs or
// byte-order marks.
type Decoder struct {
	io.Reader
	repair repairer
}

// NewDecoder decodes r, whose first bytes are start.
func NewDecoder(r io.Reader, start []byte) *Decoder {
	if wide := wideEncoding(start); wide != nil {
		r = wide.NewDecoder().Reader(r)
	}
	d := &Decoder{}
	d.Reader = transform.NewReader(r, &d.repair)
	return d
}

// FirstLegacyLine returns the first line so far with bytes that were not UTF-8
// and were read as Windows-1252, or 0.
func (d *Decoder) FirstLegacyLine() int { return d.repair.firstLegacyLine }

// IsBinary reports whether a file that begins with start is not text.
func IsBinary(start []byte) bool {
	if wideEncoding(start) != nil {
		return false
	}
	controls := 0
	for _, c := range start {
		if c != 0 && (c < '\t' || c > '\r' && c < 0x1a) {
			controls++
		}
	}
	return controls > 2 && controls*50 > len(start)
}

// wideEncoding returns the UTF-16 or UTF-32 encoding of start, or nil.
func wideEncoding(start []byte) encoding.Encoding {
	var zeros [2]int
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// Without a mark, UTF-16 shows in the zero half of each ASCII character.
	lopsided := func(many, few int) bool { return many*8 > len(start) && few*4 < many }
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\xff\xfe")), lopsided(zeros[1], zeros[0]):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\xfe\xff")), lopsided(zeros[0], zeros[1]):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return nil
	}
}

// repairer decides byte by byte, since a file may be ASCII for a gigabyte
// before its first accent, or be two files joined.
type repairer struct {
	transform.NopResetter
	afterCR         bool
	lineEnds        int
	firstLegacyLine int
}

func (t *repairer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if n := copy(dst[written:], printablePrefix(src[read:])); n > 0 {
			written, read, t.afterCR = written+n, read+n, false
			continue
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		if r == utf8.RuneError && size == 1 {
			r = t.legacy(src[read])
		}
		if r, keep := t.mend(r); keep {
			written += utf8.EncodeRune(dst[written:], r)
		}
		read += size
	}
	return written, read, nil
}

func printablePrefix(b []byte) []byte {
	for i, c := range b {
		if c < ' ' || c >= utf8.RuneSelf {
			return b[:i]
		}
	}
	return b
}

func (t *repairer) legacy(c byte) rune {
	if t.firstLegacyLine == 0 {
		t.firstLegacyLine = t.lineEnds + 1
	}
	return charmap.Windows1252.DecodeByte(c)
}

func (t *repairer) mend(r rune) (mended rune, keep bool) {
	const dosEndOfFile = 0x1a
	endsCRLF := t.afterCR && r == '\n'
	t.afterCR = r == '\r'
	switch {
	case endsCRLF, r == 0, r == byteOrderMark, r == dosEndOfFile:
		return 0, false
	case r == '\r', r == '\n':
		t.lineEnds++
		return '\n', true
	default:
		return r, true
	}
}
