package text

import (
	"html"
	"regexp"
	"strings"
)

var (
	inlineTag = regexp.MustCompile(`(?i)</?(?:(?:jats:)?(?:i|b|u|em|strong|italic|bold|sc|scp|sub|sup|inf|span|tt)|mml:\w+)(?:\s+[\w:-]+="[^"<>]*")*\s*/?>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:jats:[\w-]+|p|br|div|h[1-6])(?:\s+[\w:-]+="[^"<>]*")*\s*/?>`)
	entity    = regexp.MustCompile(`&#?\w+;`)
)

// WithoutMarkup drops the formatting tags that publishers leave in titles and
// abstracts, and reads their entities. Any other < or & stays.
func WithoutMarkup(s string) string {
	if !strings.ContainsAny(s, "<&") {
		return s
	}
	s = blockTag.ReplaceAllString(inlineTag.ReplaceAllString(s, ""), "\n\n")
	return entity.ReplaceAllStringFunc(s, html.UnescapeString)
}
