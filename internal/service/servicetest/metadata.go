package servicetest

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"citemap/internal/model"
)

// crossrefRate is how many requests Crossref takes a second.
const crossrefRate = 5

func serveCrossref(x exchange) {
	x.out.Header().Set("X-Rate-Limit-Limit", strconv.Itoa(crossrefRate))
	x.out.Header().Set("X-Rate-Limit-Interval", "1s")
	if doi, isOne := strings.CutPrefix(x.path, "works/"); isOne {
		if p := x.paper(func(p *Paper) bool { return p.DOI == doi }); p != nil {
			x.reply(http.StatusOK, object{"message-type": "work", "message": x.crossrefWork(p)})
		} else {
			x.reply(http.StatusNotFound, "Resource not found.")
		}
		return
	}
	const mostFilters = 50
	filters, passes := strings.Split(x.param("filter"), ","), matches(x.param("query.bibliographic"))
	if x.param("filter") != "" {
		isOther := func(filter string) bool { return !strings.HasPrefix(filter, "doi:") }
		x.require(len(filters) <= mostFilters && !slices.ContainsFunc(filters, isOther), "the filter is not allowed")
		passes = func(p *Paper) bool { return slices.Contains(filters, "doi:"+p.DOI) }
	}
	rows, _ := strconv.Atoi(cmp.Or(x.param("rows"), "20"))
	papers := x.papers(func(p *Paper) bool { return p.DOI != "" && passes(p) })
	x.reply(http.StatusOK, object{"message-type": "work-list", "message": object{"items": model.Map(papers[:min(rows, len(papers))], x.crossrefWork)}})
}

func (x exchange) crossrefWork(p *Paper) object {
	return object{
		"DOI": p.DOI, "title": []string{p.Title}, "abstract": "<jats:p>" + p.Abstract + "</jats:p>", "author": []object{{"family": p.Author}},
		"issued": object{"date-parts": [][]int{{p.Year}}}, "is-referenced-by-count": len(x.citers(p)),
		"reference": model.Map(x.references(p), func(n int) object {
			return object{"key": fmt.Sprint("ref", n), "DOI": cmp.Or(x.numbered(n), &Paper{}).DOI}
		}),
	}
}

func serveArXiv(x exchange) {
	const mostPerPage = 2000
	ids := strings.Split(x.param("id_list"), ",")
	start, _ := strconv.Atoi(x.param("start"))
	size, _ := strconv.Atoi(cmp.Or(x.param("max_results"), "10"))
	x.require(size <= mostPerPage, "the page is too long")
	papers := x.papers(func(p *Paper) bool { return p.ArXiv != "" && slices.Contains(ids, p.ArXiv) })
	x.reply(http.StatusOK, Feed(len(papers), papers[min(start, len(papers)):min(start+size, len(papers))]...))
}

// Feed returns a page of arXiv's results.
func Feed(total int, papers ...*Paper) string {
	entries := model.Map(papers, func(p *Paper) string {
		return fmt.Sprintf(`<entry><id>http://arxiv.org/abs/%sv2</id><title>%s</title><summary>%s</summary><published>%d-01-05T00:00:00Z</published>`+
			`<author><name>%s</name></author><arxiv:doi>%s</arxiv:doi></entry>`,
			p.ArXiv, html.EscapeString(p.Title), html.EscapeString(p.Abstract), p.Year, p.Author, html.EscapeString(p.DOI))
	})
	return fmt.Sprintf(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" `+
		`xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>%d</opensearch:totalResults>%s</feed>`,
		total, strings.Join(entries, "\n"))
}
