package identity

import (
	"strconv"
	"strings"

	"citemap/internal/model"
)

// Names that many nodes hold, so that one look-up finds them all. No id looks like them.
const (
	// WaitingName is held by the papers that have a waiting reference.
	WaitingName = "waiting"
	// LinkingName is held by the notes that have links, and DanglingName by those with one that waits.
	LinkingName  = "linking"
	DanglingName = "dangling"
)

// TitleName returns the name under which a title is looked up. It is short
// however long the title is.
func TitleName(title string) string { return "title:" + fingerprint(title) }

// Names returns everything that a node can be looked up by, sorted.
func Names(node *model.Node) []string {
	names := append([]string(nil), node.IDs()...)
	for _, title := range node.Titles() {
		names = append(names, TitleName(title))
	}
	holdIf := func(holds bool, name string) {
		if holds {
			names = append(names, name)
		}
	}
	if node.Key.Kind() == model.KindNote {
		for _, id := range node.IDs() {
			names = append(names, FileName(NotePath(id)))
		}
		holdIf(len(node.Links) > 0, LinkingName)
		holdIf(len(node.Waiting) > 0, DanglingName)
	} else if node.Volume != "" {
		place := PlaceName(node.Year, node.Volume, node.Pages)
		holdIf(place != "", place)
	}
	holdIf(node.Key.Kind() == model.KindPaper && len(node.Waiting) > 0, WaitingName)
	return model.Distinct(names)
}

// TitleOnlyID returns the id of a paper that is known by its title alone.
func TitleOnlyID(title string) string { return TitleOnly.id(slug(title)) }

// Numbered returns the id of the nth paper, from 1, that would have had a TitleOnlyID.
func Numbered(first string, n int) string {
	if n == 1 {
		return first
	}
	return first + "~" + strconv.Itoa(n)
}

// NumberIn undoes Numbered. It returns 0 for an id that was not made from first.
func NumberIn(id, first string) int {
	if id == first {
		return 1
	}
	n, _ := strconv.Atoi(strings.TrimPrefix(id, first+"~"))
	return n
}

// IsNumbered reports whether id came from Numbered and is not the first.
func IsNumbered(id string) bool { return TitleOnly.Is(id) && strings.Contains(id, "~") }

// DirectionID returns the id of a direction. An area has no area.
func DirectionID(area, title string) string {
	if area == "" {
		return Direction.id(slug(title))
	}
	return Direction.id(slug(area) + "/" + slug(title))
}

// DiscoveredID is DirectionID for a direction that citemap found, so that it never takes a stated one's id.
func DiscoveredID(area, title string) string {
	_, path := Split(DirectionID(area, title))
	return Discovered.id(path)
}

// NoteID returns the id of a note or a line that is known by its title.
func NoteID(title string, isLine bool) string {
	if isLine {
		return Line.id(slug(title))
	}
	return Note.id(slug(title))
}
