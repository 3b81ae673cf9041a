package servicetest

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"citemap/internal/model"
)

// cursorPrefix has the characters that a client must encode.
const cursorPrefix = "Ab+c/d=="

func serveOpenAlex(x exchange) {
	const longestURL = 4094
	x.require(len(x.request.URL.String()) <= longestURL, "the address is too long")
	id, isOne := strings.CutPrefix(x.path, "works/")
	if !isOne {
		x.listWorks()
		return
	}
	for old, survivor := range x.Merged {
		if id == Work(old) {
			http.Redirect(x.out, x.request, Work(survivor), http.StatusMovedPermanently)
			return
		}
	}
	if p := x.paper(func(p *Paper) bool {
		return slices.Contains([]string{Work(p.Number), "doi:" + workDOI(p), "pmid:" + p.PMID}, id)
	}); p != nil {
		x.reply(http.StatusOK, x.work(p))
	} else {
		x.reply(http.StatusNotFound, "<!doctype html><title>404 Not Found</title>")
	}
}

// workDOI is the article's alone once a preprint has been published.
func workDOI(p *Paper) string {
	if p.DOI == "" && p.ArXiv != "" {
		return "10.48550/arxiv." + p.ArXiv
	}
	return p.DOI
}

func (x exchange) listWorks() {
	const mostValues, mostPerPage = 100, 100
	filter, list, _ := strings.Cut(x.param("filter"), ":")
	values := strings.Split(list, "|")
	perPage, _ := strconv.Atoi(cmp.Or(x.param("per_page"), "25"))
	x.require(len(values) <= mostValues && perPage <= mostPerPage && !strings.Contains(list, ","), "the filter or the page is not allowed")
	passes := map[string]func(*Paper) bool{
		"openalex":     func(p *Paper) bool { return slices.Contains(values, Work(p.Number)) },
		"doi":          func(p *Paper) bool { return slices.Contains(values, workDOI(p)) },
		"pmid":         func(p *Paper) bool { return slices.Contains(values, p.PMID) },
		"title.search": matches(list),
		"cites": func(p *Paper) bool {
			return slices.ContainsFunc(x.references(p), func(n int) bool { return slices.Contains(values, Work(n)) })
		},
	}[filter]
	if passes == nil {
		x.require(false, "no such filter")
		x.reply(http.StatusBadRequest, object{"error": "Invalid query parameters error."})
		return
	}
	papers := x.papers(passes)
	if x.param("sort") == "cited_by_count:desc" {
		counts := map[*Paper]int{}
		for _, p := range papers {
			counts[p] = len(x.citers(p))
		}
		slices.SortStableFunc(papers, func(a, b *Paper) int { return cmp.Compare(counts[b], counts[a]) })
	}
	start, meta := 0, object{"count": len(papers), "next_cursor": nil}
	if cursor := x.param("cursor"); cursor != "" && cursor != "*" {
		var err error
		start, err = strconv.Atoi(strings.TrimPrefix(cursor, cursorPrefix))
		x.require(err == nil, "the cursor is damaged")
	}
	page := papers[min(start, len(papers)):min(start+perPage, len(papers))]
	if x.param("cursor") != "" && len(page) > 0 {
		meta["next_cursor"] = cursorPrefix + strconv.Itoa(start+len(page))
	}
	x.reply(http.StatusOK, object{"meta": meta, "results": model.Map(page, func(p *Paper) object { return selected(x.work(p), x.param("select")) })})
}

func (x exchange) work(p *Paper) object {
	const site = "https://openalex.org/"
	index := map[string][]int{}
	for at, word := range strings.Fields(p.Abstract) {
		index[word] = append(index[word], at)
	}
	work := object{
		"id": site + Work(p.Number), "ids": object{"pmid": p.PMID}, "title": p.Title, "publication_year": p.Year,
		"authorships": []object{{"author": object{"display_name": p.Author}}}, "abstract_inverted_index": index,
		"primary_topic":    object{"display_name": "Tides", "subfield": object{"display_name": "Oceanography"}},
		"referenced_works": model.Map(x.references(p), func(n int) string { return site + Work(n) }),
		"cited_by_count":   len(x.citers(p)), "referenced_works_count": len(x.references(p)),
	}
	if doi := workDOI(p); doi != "" {
		work["doi"] = "https://doi.org/" + doi
	}
	if p.ArXiv != "" {
		work["locations"] = []object{{"landing_page_url": "http://arxiv.org/abs/" + p.ArXiv}}
	}
	return work
}
