package export

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
)

// citekeys gives each paper of one file a key of its own.
type citekeys struct {
	// owners has the first paper that the user called by each key.
	owners map[string]model.Key
	// taken is in lower case, since BibTeX ignores case.
	taken uniqueNames
}

func newCitekeys() citekeys { return citekeys{map[string]model.Key{}, uniqueNames{}} }

var (
	notInCitekey = regexp.MustCompile(`[\s\pC,{}"%#\\=]+`)
	notPlain     = regexp.MustCompile(`[^a-z0-9]+`)
)

func ownKeys(paper *model.Node) []string {
	return model.Map(paper.Citekeys, func(key string) string { return notInCitekey.ReplaceAllString(key, "-") })
}

// reserve keeps the user's keys from being generated for other papers.
func (c citekeys) reserve(paper *model.Node) {
	for _, key := range ownKeys(paper) {
		c.owners[key] = cmp.Or(c.owners[key], paper.Key)
		c.taken[strings.ToLower(key)] = 1
	}
}

// of returns the paper's key, and the others that the user has for it.
func (c citekeys) of(paper *model.Node) (key string, others []string) {
	own := slices.DeleteFunc(ownKeys(paper), func(key string) bool { return key == "" || c.owners[key] != paper.Key })
	if len(own) > 0 {
		return own[0], own[1:]
	}
	return c.taken.claim(cmp.Or(append(ownKeys(paper), generatedKey(paper))...)), nil
}

// generatedKey is like doe2020tides or, with too little known for that, made of the id.
func generatedKey(paper *model.Node) string {
	plainWords := func(words []string) []string {
		return withoutBlanks(model.Map(words, func(word string) string { return notPlain.ReplaceAllString(word, "") })...)
	}
	family := identity.FamilyName(cmp.Or(paper.Authors...))
	title := model.Preferring(plainWords(identity.Words(paper.Title)), func(word string) bool { return len(word) > len("the") })
	switch author := strings.Join(plainWords(family), ""); {
	case author != "":
		return author + known(paper.Year) + cmp.Or(title...)
	case len(title) > 0:
		return title[0] + known(paper.Year) + cmp.Or(title[1:]...)
	default:
		return strings.Join(plainWords(identity.Words(paper.ID)), "-")
	}
}

// uniqueNames counts how often each name was asked for, whatever its case.
type uniqueNames map[string]int

// claim returns the name or, if it is taken, the name with a number.
func (u uniqueNames) claim(wanted string) string {
	name, folded := wanted, strings.ToLower(wanted)
	for u[strings.ToLower(name)] > 0 {
		u[folded]++
		name = wanted + "-" + strconv.Itoa(u[folded])
	}
	u[strings.ToLower(name)] = 1
	return name
}
