package table

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
	"citemap/loader/internal/cell"
	"citemap/loader/internal/text"
)

var (
	countName   = regexp.MustCompile(`count$|^(?:n|times|total)`)
	brokenCount = regexp.MustCompile(`(?i)^\s*(?:[-+~<>≈]\S*|\d+(?:[.,]\d\d?)?[+k]|\d+\.\d\d?|inf|infinity|unknown|yes|no)\s*$`)
)

func (e *entry) readReferences(c column, value any) {
	if n, ok := countOf(value); ok && c.scheme == "" && c.rank != chosen && !e.has(fieldID) && !e.has(fieldCitekey) && !e.has(fieldPMID) {
		// With no keys in the table for it to name, a lone number is a count.
		if plainName(c.header) == "cites" {
			e.reported().CitedBy = &n
		} else {
			e.reported().References = &n
		}
		return
	}
	mentions, loose := e.readList(c, value)
	e.paper.References = append(e.paper.References, mentions...)
	for _, reference := range loose {
		e.paper.LooseReferences = append(e.paper.LooseReferences, model.Reference{Text: reference})
	}
}

func (e *entry) readCitedBy(c column, value any) {
	if n, ok := countOf(value); ok && c.scheme == "" {
		if e.paper.Reported.CitedBy == nil {
			e.reported().CitedBy = &n
		}
		return
	}
	if c.rank != chosen && !e.listsCiters(c, value) {
		return
	}
	mentions, loose := e.readList(c, value)
	e.paper.CitedBy = append(e.paper.CitedBy, mentions...)
	for _, item := range loose {
		e.warn("%s in %s is neither a count nor an id", text.Excerpt(item), text.Excerpt(c.header))
	}
}

// listsCiters reports whether a value that is no count may be read as the
// papers that cite this one, and warns if not.
func (e *entry) listsCiters(c column, value any) bool {
	s, _ := value.(string)
	switch name := plainName(c.header); {
	case countName.MatchString(name) || brokenCount.MatchString(s):
		e.warn("%s in %s is not a count", text.Excerpt(cleanText(value)), text.Excerpt(c.header))
		return false
	case name == "citations" && !e.has(fieldReferences):
		e.warn("the list in %q could point either way and was ignored; pass --column references=%[1]s or --column cited-by=%[1]s", c.header)
		return false
	default:
		return true
	}
}

func countOf(value any) (int, bool) {
	if _, isList := value.([]any); isList {
		return 0, false
	}
	s := cleanText(value)
	if _, isID := identity.Parse(s); isID {
		return 0, false
	}
	return cell.Count(s)
}

func (e *entry) reported() *model.Reported {
	e.paper.Reported.Source = e.fileName
	return &e.paper.Reported
}

// readList returns the items of a list of papers that point at one, and the
// text of the others.
func (e *entry) readList(c column, value any) (mentions []record.Mention, loose []string) {
	for _, item := range itemsOf(value) {
		if o, ok := item.(object); ok {
			mentions = append(mentions, e.mentionIn(c, o)...)
			continue
		}
		s := cleanText(item)
		if id, ok := e.idIn(c, s); !ok {
			loose = append(loose, s)
		} else if id != "" {
			mentions = append(mentions, record.Mention{IDs: []string{id}})
		}
	}
	return mentions, loose
}

func itemsOf(value any) []any {
	switch value := value.(type) {
	case []any:
		return value
	case string:
		var items []any
		for _, item := range cell.References(value) {
			items = append(items, item)
		}
		return items
	default:
		return []any{value}
	}
}

// idIn returns the id that an item is or holds, or "" for one that is empty or
// damaged. It fails for other text.
func (e *entry) idIn(c column, item string) (string, bool) {
	if item == "" {
		return "", true
	}
	if strings.Contains(item, " ") {
		if id, ok := identity.Parse(item); ok {
			return id, true
		}
		return identity.Find(item)
	}
	if c.scheme == "" && cell.IsDigits(item) && e.has(fieldPMID) && !e.has(fieldID) {
		e.sink.Notice("the numbers in " + c.header + " were read as private keys; if they are PubMed ids, pass --column " +
			role{c.field, identity.PubMed}.String() + "=" + c.header)
	}
	id := e.parseID(strings.TrimPrefix(item, "@"), c.scheme)
	if identity.Private.Is(id) && !cell.IsDigits(item) {
		if held, ok := identity.Find(item); ok {
			return held, true
		}
	}
	return id, true
}

// mentionIn returns the paper that an object in a list describes, if any.
func (e *entry) mentionIn(c column, o object) []record.Mention {
	p := e.settings.planPapers(slices.Sorted(maps.Keys(o)))
	p.columns = slices.DeleteFunc(p.columns, column.isList)
	paper := e.readEntry(e.paper.Line, p, objectRow(o)).paper
	if paper.Title == "" && len(paper.IDs) == 0 {
		e.warn("an item of %s has neither a title nor an id", text.Excerpt(c.header))
		return nil
	}
	return []record.Mention{{IDs: paper.IDs, Title: paper.Title, Year: paper.Year, URLs: paper.URLs}}
}
