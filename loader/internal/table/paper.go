package table

import (
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/record"
	"citemap/loader/internal/cell"
	"citemap/loader/internal/text"
)

// entry gathers a paper from the cells of one row.
type entry struct {
	*table
	paper             *record.Paper
	date              spelledDate
	areas, directions []string
}

func (t *table) addPaper(line int, r row) error {
	e := t.readEntry(line, t.plan, r)
	if e.paper.Title == "" && len(e.paper.IDs) == 0 {
		t.sink.Skip(line, "the record has neither a title nor an id")
		return nil
	}
	return t.dates.add(e.paper, e.date)
}

func (t *table) readEntry(line int, p plan, r row) *entry {
	e := &entry{table: t, paper: &record.Paper{Line: line}}
	var filled []field
	for _, c := range p.columns {
		value := r.value(c)
		// Lists add up, and cited-by may be a count in one column and a list in another.
		if !isEmpty(value) && (c.isList() || !slices.Contains(filled, c.field)) {
			filled = append(filled, c.field)
			e.readCell(c, value)
		}
	}
	if e.paper.Year == 0 {
		e.paper.Year = e.date.Year
	}
	e.addIDsOfURLs()
	e.place()
	return e
}

func (e *entry) readCell(c column, value any) {
	switch c.field {
	case fieldAuthors:
		e.paper.Authors = withoutListBrackets(listOf(value, cell.Authors))
	case fieldReferences:
		e.readReferences(c, value)
	case fieldCitedBy:
		e.readCitedBy(c, value)
	case fieldURL:
		e.readLinks(listOf(value, cell.URLs))
	case fieldArea:
		e.areas = listOf(value, cell.Items)
	case fieldDirection:
		e.directions = listOf(value, cell.Items)
	default:
		if s, ok := rawText(value); ok {
			e.readText(c, s)
		} else {
			e.warn("%s holds a list or an object where one value belongs", text.Excerpt(c.header))
		}
	}
}

func (e *entry) readText(c column, raw string) {
	if c.field == fieldAbstract {
		e.paper.Abstract = text.CleanParagraphs(raw)
		return
	}
	s := text.Clean(raw)
	ok := true
	switch c.field {
	case fieldTitle:
		e.paper.Title = s
	case fieldVenue:
		e.paper.Venue = s
	case fieldVolume:
		e.paper.Volume = strings.TrimSuffix(s, ".0")
	case fieldPages:
		e.paper.Pages = s
	case fieldYear:
		e.paper.Year, ok = yearOf(s)
	case fieldDate:
		e.date, ok = parseDate(s)
	default:
		e.readID(c, s)
	}
	if !ok {
		e.warn("%s is not a %s", text.Excerpt(s), c.field)
	}
}

func yearOf(s string) (int, bool) {
	if year, ok := cell.Year(s); ok {
		return year, true
	}
	if date, ok := cell.ParseDate(s); ok && !cell.IsDigits(s) {
		return date.Year, true
	}
	return 0, false
}

func (e *entry) readID(c column, s string) {
	switch {
	case s == "":
		return
	case c.field == fieldCitekey:
		e.addID(identity.Key(strings.TrimPrefix(s, "@")))
		return
	case c.isPublicID():
		// A second id may be an erratum's or a book's, and would merge the two.
		if ids := cell.References(s); len(ids) > 1 && !isNumber(s) {
			e.warn("%s holds several ids; only the first was kept", text.Excerpt(c.header))
			s = ids[0]
		}
	}
	e.addID(e.parseID(s, c.scheme))
}

func isNumber(s string) bool {
	_, ok := cell.Count(s)
	return ok
}

func (e *entry) parseID(s string, scheme identity.Scheme) string {
	id, fault := cell.ID(s, scheme)
	if fault != "" {
		e.warn("%s", fault)
	}
	return id
}

func (e *entry) addID(id string) {
	if id != "" {
		e.paper.IDs = model.Union(e.paper.IDs, id)
	}
}

// readLinks keeps web addresses only, since clients turn them into links.
func (e *entry) readLinks(links []string) {
	for _, link := range links {
		if cell.IsURL(link) {
			e.paper.URLs = append(e.paper.URLs, link)
		} else if id, ok := identity.Parse(link); ok {
			e.paper.URLs = append(e.paper.URLs, identity.URL(id))
		} else {
			e.warn("%s is not a web address", text.Excerpt(link))
		}
	}
}

// addIDsOfURLs trusts a link only for a scheme that no column gave.
func (e *entry) addIDsOfURLs() {
	for _, link := range e.paper.URLs {
		if id, ok := identity.Parse(link); ok {
			if scheme, _ := identity.Split(id); scheme.In(e.paper.IDs) == "" {
				e.addID(id)
			}
		}
	}
}

func (e *entry) place() {
	areas, directions := e.areas, e.directions
	if len(areas) > 1 && len(directions) > 0 && len(areas) != len(directions) {
		e.warn("%s and %s cannot be paired; the paper was not placed", text.Count(len(areas), "area"), text.Count(len(directions), "direction"))
		return
	}
	for i := range max(len(areas), len(directions)) {
		var placement record.Placement
		if len(areas) > 0 {
			placement.Area = areas[min(i, len(areas)-1)]
		}
		if len(directions) > 0 {
			placement.Direction = directions[i]
		}
		e.paper.Placements = append(e.paper.Placements, placement)
	}
}

// withoutListBrackets mends a list that was printed as [A, B] and split again.
func withoutListBrackets(names []string) []string {
	if last := len(names) - 1; last >= 0 && strings.HasPrefix(names[0], "[") && strings.HasSuffix(names[last], "]") {
		names[0] = strings.TrimPrefix(names[0], "[")
		names[last] = strings.TrimSuffix(names[last], "]")
	}
	return slices.DeleteFunc(names, cell.IsEmpty)
}

func (e *entry) warn(format string, args ...any) { e.sink.Warn(e.paper.Line, format, args...) }
