package text

import (
	"strconv"

	"github.com/dustin/go-humanize/english"
)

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
func Count(n int, noun string) string { return english.Plural(n, noun, "") }
