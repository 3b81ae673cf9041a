package text_test

import (
	"errors"
	"strings"
	"testing"

	"citemap/loader/internal/text"
)

func TestClean(t *testing.T) {
	for raw, want := range map[string]string{
		"\tTides  and\n\tdunes\n":    "Tides and dunes",
		"Mare\u0301es\u00a0vives":    "Marées vives",
		"\x1b[1;31mTides\x1b[0m":     "Tides",
		"Ti\u00addes\u200b":          "Tides",
		"\U0001F469\u200d\U0001F52C": "\U0001F469\u200d\U0001F52C",
	} {
		if got := text.Clean(raw); got != want {
			t.Errorf("Clean(%q) = %q, want %q", raw, got, want)
		}
	}
	if got := text.CleanParagraphs("One\nline.\n \n\nTwo.\n\n"); got != "One line.\n\nTwo." {
		t.Errorf("CleanParagraphs = %q", got)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestAnEndlessLineIsRefused(t *testing.T) {
	lines := text.NewLines(endless{})
	if _, ok := lines.Next(); ok || !errors.Is(lines.Err(), text.ErrTooLong) {
		t.Errorf("got a line: %t, error %v", ok, lines.Err())
	}
}
