package workload

import (
	"cmp"

	"citemap/bench/internal/corpus"
)

const (
	pageSize   = 30
	chainCount = 10
)

type object = map[string]any

// oracle works out from the files what the API should answer.
type oracle struct{ *corpus.Corpus }

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (o oracle) id(p corpus.Number) string { return o.Papers[p].ID }

func (o oracle) row(p corpus.Number) object {
	paper := o.Papers[p]
	row := object{"id": paper.ID, "title": cmp.Or(paper.Title, paper.ID), "year": nil}
	if paper.Year != 0 {
		row["year"] = paper.Year
	}
	return row
}

func (o oracle) page(p corpus.Number) object {
	list := func(papers []corpus.Number) object {
		return object{"totalCount": len(papers), "nodes": each(o.MostCited(papers, pageSize), o.row)}
	}
	page := o.row(p)
	page["references"], page["citedBy"] = list(o.References(p)), list(o.Citers(p))
	return page
}

func (o oracle) nested(p corpus.Number) object {
	citers := func(p corpus.Number, show func(corpus.Number) object) object {
		return object{"nodes": each(o.MostCited(o.Citers(p), pageSize), show)}
	}
	return object{"citedBy": citers(p, func(citer corpus.Number) object {
		row := o.row(citer)
		row["citedBy"] = citers(citer, o.row)
		return row
	})}
}

func (o oracle) reach(start corpus.Number, follow corpus.Follow, hops int) object {
	var nearest []corpus.Number
	total := 0
	for _, level := range o.Levels(start, follow, hops)[1:] {
		nearest = append(nearest, o.MostCited(level, pageSize-len(nearest))...)
		total += len(level)
	}
	return object{"totalCount": total, "nodes": each(nearest, o.row)}
}

func (o oracle) paths(from corpus.Number, levels [][]corpus.Number) object {
	return object{"nodes": each(o.Chains(from, levels, chainCount), func(chain []corpus.Number) object {
		return object{"papers": each(chain, o.row)}
	})}
}
