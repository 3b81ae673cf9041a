package store

import (
	"fmt"
	"strconv"
	"strings"

	"citemap/internal/model"
)

// What one source said about a node is stored as "3: text", so that a list of
// them is a plain list of texts.

func sourced(source model.SourceID, text string) string { return fmt.Sprintf("%d: %s", source, text) }

func parseSourced(stored string) (model.SourceID, string) {
	number, text, _ := strings.Cut(stored, ": ")
	source, _ := strconv.ParseInt(number, 10, 32)
	return model.SourceID(source), text
}

func formatTagging(t model.Tagging) string { return sourced(t.Source, t.Tag) }

func parseTagging(stored string) model.Tagging {
	source, tag := parseSourced(stored)
	return model.Tagging{Tag: tag, Source: source}
}

// formatWaiting puts tabs between the parts, which have none of their own, and leaves off the empty ones at the end.
func formatWaiting(w model.Waiting) string {
	year := ""
	if w.Year != 0 {
		year = strconv.Itoa(w.Year)
	}
	parts := append([]string{w.Text, w.Author, year, w.Volume, w.Page}, w.Titles...)
	parts = model.Map(parts, func(part string) string { return strings.ReplaceAll(part, "\t", " ") })
	return sourced(w.Source, strings.TrimRight(strings.Join(parts, "\t"), "\t"))
}

func parseWaiting(stored string) (w model.Waiting) {
	var rest, year string
	w.Source, rest = parseSourced(stored)
	for _, part := range []*string{&w.Text, &w.Author, &year, &w.Volume, &w.Page} {
		*part, rest, _ = strings.Cut(rest, "\t")
	}
	w.Year, _ = strconv.Atoi(year)
	if rest != "" {
		w.Titles = strings.Split(rest, "\t")
	}
	return w
}
