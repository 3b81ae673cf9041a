package text_test

import (
	"errors"
	"strings"
	"testing"

	"citemap/loader/internal/text"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestAnEndlessLineIsRefused(t *testing.T) {
	lines := text.NewLines(endless{})
	if _, ok := lines.Next(); ok || !errors.Is(lines.Err(), text.ErrTooLong) {
		t.Errorf("got a line: %t, error %v", ok, lines.Err())
	}
}
