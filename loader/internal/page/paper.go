package page

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/record"
	"citemap/loader/internal/cell"
	"citemap/loader/internal/format"
	"citemap/loader/internal/text"
)

const (
	titleMark   = "# "
	sectionMark = "## "
)

var (
	addressLine   = regexp.MustCompile(`(?i)^(?:arxiv|html): ?<?(?:https?://|\d{4}\.)`)
	address       = regexp.MustCompile(`(?i)\b(arxiv|html|doi|pdf): ?<?([^\s>]+)`)
	listedPaper   = regexp.MustCompile(`^\[(.*)\]\((https?://\S+|/\S+)\)(.*)$`)
	unlinkedPaper = regexp.MustCompile(`^(.+) \((\d{4})\)$`)
	listSize      = regexp.MustCompile(`(` + number + `) of (` + number + `)\)$`)
	flatArXivID   = regexp.MustCompile(`[_-](\d{7})$`)
	unescaper     = strings.NewReplacer(`\[`, "[", `\]`, "]")
)

// paperPage gathers a paper from the sections of its page.
type paperPage struct {
	record.Paper
	sink format.Sink
	// stated holds the placements that the key facts spell out in words.
	stated []record.Placement
}

func readPaper(p page, fileName string, sink format.Sink) *record.Paper {
	paper := paperPage{sink: sink}
	paper.Line, paper.Ranked = p[0].Number, true
	paper.Title = unescaper.Replace(strings.TrimPrefix(p[0].Text, titleMark))
	for len(p) > 0 {
		end := 1
		for end < len(p) && !strings.HasPrefix(p[end].Text, sectionMark) {
			end++
		}
		paper.readSection(p[0], p[1:end])
		p = p[end:]
	}
	paper.mergePlacements()
	if reported := &paper.Reported; reported.CitedBy == nil && reported.References == nil && reported.ReferencesInMap == nil && reported.AsOf == 0 {
		reported.Source = ""
	} else {
		reported.Source = cmp.Or(reported.Source, fileName)
	}
	return &paper.Paper
}

func (p *paperPage) readSection(heading text.Line, body page) {
	named := func(name string) bool { return strings.HasPrefix(strings.ToLower(heading.Text), sectionMark+name) }
	each := func(read func(text.Line)) {
		for _, line := range body {
			read(text.Line{Number: line.Number, Text: withoutBullet(line.Text)})
		}
	}
	switch {
	case strings.HasPrefix(heading.Text, titleMark):
		each(p.readAddresses)
	case named("key fact"):
		each(p.readFact)
	case named("placed in"):
		each(p.readPlacement)
	case named("builds on"):
		p.References = append(p.References, p.readList(heading, body, &p.Reported.ReferencesInMap)...)
	case named("built on by"):
		p.CitedBy = append(p.CitedBy, p.readList(heading, body, &p.Reported.CitedBy)...)
	case named("abstract"):
		p.Abstract = strings.Join(body.texts(), "\n\n")
	default:
		p.sink.Warn(heading.Number, "the section %s was ignored", text.Excerpt(heading.Text))
	}
}

func (p *paperPage) readAddresses(line text.Line) {
	matches := address.FindAllStringSubmatch(line.Text, -1)
	if matches == nil {
		p.ignore(line)
	}
	for _, match := range matches {
		label, link := match[1], match[2]
		if id, ok := idOfLink(link); ok && !slices.Contains(p.IDs, id) {
			p.IDs = append(p.IDs, id)
		}
		if host := hostOf(link); host != "" {
			p.URLs = append(p.URLs, link)
			if strings.EqualFold(label, "html") {
				p.Reported.Source = host
			}
		}
	}
}

// readList returns the listed papers. The heading's total stands in for a count
// that the key facts did not give.
func (p *paperPage) readList(heading text.Line, body page, total **int) []record.Mention {
	var papers []record.Mention
	for _, line := range body {
		if paper, ok := readMention(withoutBullet(line.Text)); ok {
			papers = append(papers, paper)
		} else {
			p.ignore(line)
		}
	}
	if len(papers) > 0 && len(papers[0].URLs) > 0 {
		p.Reported.Source = cmp.Or(p.Reported.Source, hostOf(papers[0].URLs[0]))
	}
	if size := listSize.FindStringSubmatch(heading.Text); size != nil {
		*total = cmp.Or(*total, count(size[2]))
		if listed := count(size[1]); listed != nil && *listed != len(papers) {
			p.sink.Warn(heading.Number, "the heading announces %s, but the list holds %d", text.Count(*listed, "paper"), len(papers))
		}
	}
	return papers
}

func (p *paperPage) ignore(line text.Line) {
	p.sink.Warn(line.Number, "%s was not understood and was ignored", text.Excerpt(line.Text))
}

func readMention(item string) (paper record.Mention, ok bool) {
	if match := listedPaper.FindStringSubmatch(item); match != nil {
		paper.Title = strings.TrimSpace(unescaper.Replace(match[1]))
		if year, ok := cell.Year(match[3]); ok {
			paper.Year = year
		}
		if hostOf(match[2]) != "" {
			paper.URLs = []string{match[2]}
		}
		if id, ok := idOfLink(match[2]); ok {
			paper.IDs = []string{id}
		}
	} else if match := unlinkedPaper.FindStringSubmatch(item); match != nil {
		paper.Title = unescaper.Replace(match[1])
		paper.Year, _ = cell.Count(match[2])
	}
	return paper, paper.Title != "" || paper.IDs != nil
}

// idOfLink also reads the /paper/ID/ address of a page on any site, where the
// slash of an old arXiv id may have been replaced.
func idOfLink(link string) (string, bool) {
	if id, ok := identity.Parse(link); ok {
		return id, true
	}
	_, tail, _ := strings.Cut(link, "/paper/")
	tail, err := url.PathUnescape(strings.TrimSuffix(tail, "/"))
	if err != nil {
		return "", false
	}
	if id, ok := identity.Parse(tail); ok {
		return id, true
	}
	return identity.Parse(flatArXivID.ReplaceAllString(tail, "/$1"))
}

func hostOf(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return strings.ToValidUTF8(strings.TrimPrefix(parsed.Hostname(), "www."), "")
}
