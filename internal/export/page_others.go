package export

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"citemap/internal/identity"
	"citemap/internal/model"
)

func directionPage(direction *model.Node, areas, parts, papers []neighbour) string {
	var page document
	page.add(mark("direction"), "# "+plain(direction.Title))
	if len(direction.URLs) > 0 {
		page.add("HTML: " + inAddress.Replace(direction.URLs[0]))
	}
	page.add(paragraph(direction.Summary))

	var facts []string
	if direction.Discovered {
		facts = append(facts, "Discovered by citemap; no source states it.")
	}
	for _, area := range areas {
		facts = append(facts, "Part of "+plain(area.Title)+".")
	}
	if direction.ReportedDirections > 0 {
		facts = append(facts, "Has "+english.Plural(direction.ReportedDirections, "direction", "")+" according to its source.")
	}
	if len(parts) > 0 {
		facts = append(facts, "Has "+english.Plural(len(parts), "direction", "")+" in this map.")
	}
	if len(papers) > 0 || len(parts) == 0 {
		facts = append(facts, "Holds "+english.Plural(len(papers), "paper", "")+" in this map.")
	}
	page.section("Key facts", facts)
	page.section("Directions", model.Map(parts, func(part neighbour) string { return directionLink(part.Node) }))
	page.section("Papers "+listSize(len(papers), nil), listOf(papers, ""))
	return page.String()
}

// notePage leaves the body as it is, since that is the user's own Markdown.
func notePage(note *model.Node, drawsOn []neighbour) string {
	var page document
	// A vault's note is read back as the Markdown that it was.
	isMarked := note.ID == identity.NoteID(note.Title, note.IsLine) || note.IsLine
	if isMarked {
		page.add(mark(kindOf(note)))
	}
	page.add(paragraph(note.Hook))
	if isMarked || !strings.HasPrefix(note.Body+"\n", "# "+note.Title+"\n") {
		page.add("# " + plain(note.Title))
	}
	if note.Summary != "" {
		page.add("> " + plain(note.Summary))
	}
	page.add(strings.Trim(note.Body, "\n"))
	page.section("Key facts", []string{labelled("Tags", note.Tags...)})

	var notes, papers []string
	for _, source := range drawsOn {
		if source.Key.Kind() == model.KindNote {
			notes = append(notes, strings.TrimSpace("[["+plain(source.Title)+"]] "+plain(source.Summary)))
		} else {
			papers = append(papers, strings.TrimSuffix(listed(source.Node, ""), noYear))
		}
	}
	page.section("Sources "+english.Plural(len(notes), "note", ""), notes)
	page.section(fmt.Sprintf("Papers this %s draws on %d", kindOf(note), len(papers)), papers)
	return page.String()
}
