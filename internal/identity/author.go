package identity

import (
	"slices"
	"strings"
)

// ShareAuthor reports whether two lists of authors have a family name in common,
// in whatever order and with whatever initials the names are written.
func ShareAuthor(a, b []string) bool {
	// Some papers have thousands of authors, and the first ones are enough.
	const most = 50
	others := namesOf(b[:min(most, len(b))])
	return slices.ContainsFunc(namesOf(a[:min(most, len(a))]), func(one name) bool {
		return slices.ContainsFunc(others, func(other name) bool {
			return slices.Contains(other.words, one.family) && slices.Contains(one.words, other.family)
		})
	})
}

type name struct {
	words  []string
	family string
}

var notFamilyNames = wordSet("al et jr others sr")

// namesOf takes a family name to be the last word before any comma, initials aside.
func namesOf(authors []string) []name {
	names := make([]name, len(authors))
	for i, author := range authors {
		names[i].words = Words(author)
		main, _, _ := strings.Cut(author, ",")
		for part := range strings.FieldsSeq(main) {
			const mostInitials = 3
			isInitials := names[i].family != "" && part == strings.ToUpper(part) && len(part) <= mostInitials
			for _, word := range Words(part) {
				if !isInitials && len(word) > 1 && !notFamilyNames[word] {
					names[i].family = word
				}
			}
		}
	}
	return names
}
