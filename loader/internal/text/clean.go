package text

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"
)

var (
	colourCode     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	paragraphBreak = regexp.MustCompile(`\n\s*\n`)
)

// Clean returns s on one line, in composed form, with single spaces and without
// invisible characters.
func Clean(s string) string {
	if s = strings.TrimSpace(s); isPlain(s) {
		return s
	}
	s = strings.Map(dropInvisible, colourCode.ReplaceAllString(s, ""))
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// CleanParagraphs is Clean, except that a blank line stays between paragraphs.
func CleanParagraphs(s string) string {
	if !strings.Contains(s, "\n") {
		return Clean(s)
	}
	paragraphs := paragraphBreak.Split(s, -1)
	for i, paragraph := range paragraphs {
		paragraphs[i] = Clean(paragraph)
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}

func isPlain(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return !strings.Contains(s, "  ")
}

func dropInvisible(r rune) rune {
	const softHyphen, zeroWidthSpace = '\u00AD', '\u200B'
	if unicode.IsControl(r) && !unicode.IsSpace(r) || r == softHyphen || r == zeroWidthSpace || r == byteOrderMark {
		return -1
	}
	return r
}

// Excerpt is text from a file that prints in a message quoted and cut short.
type Excerpt string

func (e Excerpt) String() string {
	const longest = 60
	count := 0
	for at := range string(e) {
		if count++; count > longest {
			return strconv.Quote(string(e[:at]) + "…")
		}
	}
	return strconv.Quote(string(e))
}

// Count returns a number with its noun, as in "1 paper" and "2,778 papers".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
