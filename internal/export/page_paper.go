package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"citemap/internal/identity"
	"citemap/internal/model"
)

func paperPage(paper item, references, citers []neighbour) string {
	site := paper.Reported.Source
	var page document
	page.add("# "+plain(titleOf(paper.Node)), addresses(paper.Node))
	page.section("Key facts", keyFacts(paper, len(references)))
	page.section("Placed in", model.Map(paper.stated, placedIn))
	page.section("Discovered in", model.Map(paper.discovered, placedIn))
	reportedReferences := cmp.Or(paper.Reported.ReferencesInMap, paper.Reported.References)
	page.section("Builds on "+listSize(len(references), reportedReferences), listOf(references, site))
	page.section("Built on by "+listSize(len(citers), paper.Reported.CitedBy), listOf(citers, site))
	if paper.Abstract != "" {
		heading := "## Abstract"
		if identity.ArXiv.Is(paper.ID) {
			heading += " (arXiv)"
		}
		page.add(heading)
		page.add(model.Map(strings.Split(paper.Abstract, "\n\n"), paragraph)...)
	}
	return page.String()
}

// addresses names the paper by each of its ids, and then by its page at the source of its counts.
func addresses(paper *model.Node) string {
	var parts []string
	for _, id := range identity.BestFirst(paper.IDs()) {
		switch address := inAddress.Replace(identity.URL(id)); {
		case identity.ArXiv.Is(id):
			parts = append(parts, "arXiv: "+address)
		case identity.DOI.Is(id):
			parts = append(parts, "DOI: "+address)
		case id == paper.ID || !identity.TitleOnly.Is(id):
			parts = append(parts, "ID: "+plain(id))
		}
	}
	if address := pageOn(paper.Reported.Source, paper); address != "" {
		parts = append(parts, "HTML: "+inAddress.Replace(address))
	} else if !identity.IsPublic(paper.ID) && len(paper.URLs) > 0 {
		parts = append(parts, "URL: "+inAddress.Replace(paper.URLs[0]))
	}
	return strings.Join(parts, " · ")
}

func keyFacts(paper item, references int) []string {
	facts := []string{citedBy(paper)}
	for _, placed := range paper.stated {
		facts = append(facts, placementFact(placed))
	}
	return append(facts, buildsOn(paper.Node, references), posted(paper.Node),
		labelled("Year", yearBesidesDay(paper.Node)), labelled("Authors", paper.Authors...), labelled("Venue", paper.Venue),
		labelled("Volume", paper.Volume), labelled("Issue", paper.Issue), labelled("Pages", paper.Pages),
		labelled("Publisher", paper.Publisher), labelled("Entry type", paper.EntryType),
		labelled("Citekeys", paper.Citekeys...), labelled("Tags", paper.Tags...))
}

const dayLayout = "2 Jan 2006"

// reporter says whose counts a paper has. On a site's own page, "the map" is that site's.
func reporter(paper *model.Node) string {
	if pageOn(paper.Reported.Source, paper) != "" && paper.Listed {
		return "in the map"
	}
	return "according to " + plain(cmp.Or(paper.Reported.Source, "a source"))
}

// citedBy never lets a count of what is loaded pass for a source's.
func citedBy(paper item) string {
	if paper.Reported.CitedBy == nil {
		return "Cited by " + english.Plural(paper.citers, "paper", "") + " in this map."
	}
	fact := "Cited by " + english.Plural(*paper.Reported.CitedBy, "paper", "") + " " + reporter(paper.Node)
	if asOf := paper.Reported.AsOf; asOf != 0 {
		fact += " (data through " + asOf.Time().Format(dayLayout) + ")"
	}
	return fact + "."
}

func buildsOn(paper *model.Node, loaded int) string {
	switch all, inMap := paper.Reported.References, paper.Reported.ReferencesInMap; {
	case inMap != nil && all != nil:
		return fmt.Sprintf("Builds on %d of its %s that are in the map.", *inMap, english.Plural(*all, "reference", ""))
	case inMap != nil:
		return "Builds on " + english.Plural(*inMap, "paper", "") + " in the map."
	case all != nil:
		return "Has " + english.Plural(*all, "reference", "") + " " + reporter(paper) + "."
	default:
		return "Builds on " + english.Plural(loaded, "paper", "") + " in this map."
	}
}

func posted(paper *model.Node) string {
	switch day := paper.Published.Time().Format(dayLayout); {
	case paper.Published == 0:
		return ""
	case identity.ArXiv.Is(paper.ID):
		return "First posted on arXiv " + day + "."
	default:
		return "Published " + day + "."
	}
}

func yearBesidesDay(paper *model.Node) string {
	if paper.Published.Year() == paper.Year {
		return ""
	}
	return known(paper.Year)
}

func placementFact(placed placement) string {
	switch area := plain(placed.area.Title); {
	case placed.direction == nil:
		return "Placed in " + area + "."
	case placed.area.ReportedDirections == 0:
		return "Placed in " + plain(placed.direction.Title) + ", a direction in " + area + "."
	default:
		return fmt.Sprintf("Placed in %s, one of %s in %s.", plain(placed.direction.Title),
			english.Plural(placed.area.ReportedDirections, "direction", ""), area)
	}
}

func placedIn(placed placement) string {
	if placed.direction == nil {
		return directionLink(placed.area)
	}
	return directionName(placed.area) + " / " + directionLink(placed.direction)
}

func directionName(direction *model.Node) string {
	return strings.ReplaceAll(paragraph(direction.Title), " / ", ` \/ `)
}

func directionLink(direction *model.Node) string {
	if len(direction.URLs) == 0 {
		return directionName(direction)
	}
	return link(directionName(direction), direction.URLs[0])
}

func listSize(listed int, reported *int) string {
	if reported == nil || *reported < listed {
		return fmt.Sprintf("(most cited first, %d)", listed)
	}
	return fmt.Sprintf("(most cited first, %d of %d)", listed, *reported)
}
