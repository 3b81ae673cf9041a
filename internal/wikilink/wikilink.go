// Package wikilink reads the [[links]] in a note's Markdown.
package wikilink

import (
	"regexp"
	"strings"
)

// Code comes first in the pattern, so that a link inside it is passed over.
var codeOrLink = regexp.MustCompile("(?s:```.*?```)|`[^`\n]*`|\\[\\[([^\n]+?)\\]\\]")

// All returns the text between the brackets of each link, in order.
func All(markdown string) []string {
	var texts []string
	for _, match := range codeOrLink.FindAllStringSubmatch(markdown, -1) {
		if text := strings.TrimSpace(match[1]); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Target returns a link's text without its |label or #heading.
func Target(text string) string {
	if end := strings.IndexAny(text, "|#"); end > 0 {
		return strings.TrimSpace(text[:end])
	}
	return text
}

// Plain returns Markdown without the brackets of its links, for quoting it elsewhere.
func Plain(markdown string) string { return strings.NewReplacer("[[", "", "]]", "").Replace(markdown) }
