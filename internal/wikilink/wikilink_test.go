package wikilink_test

import (
	"slices"
	"testing"

	"citemap/internal/wikilink"
)

func TestAll(t *testing.T) {
	for markdown, want := range map[string][]string{
		"[[One?]][[Two|2]] and [[One?]]":       {"One?", "Two|2", "One?"},
		"[[Is [x] true?]]":                     {"Is [x] true?"},
		"`[[code]]`\n```\n[[code]]\n``` [[a]]": {"a"},
		"[[ ]] [[open\nshut]]":                 nil,
	} {
		if got := wikilink.All(markdown); !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", markdown, got, want)
		}
	}
}
