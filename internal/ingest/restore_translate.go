package ingest

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"citemap/internal/model"
	"citemap/internal/record"
)

// incoming is a node of a backup in the map's own terms, but still under the backup's key.
type incoming struct {
	*model.Node
	line int
}

func (p *restorePass) restoreSource(source model.Source) {
	number := source.ID
	source.ID = 0
	if namespace := p.feed.source.Namespace; namespace != "" {
		source.Namespace = path.Join(namespace, source.Namespace)
	}
	p.learnt.sources[number] = p.number(source, p.table).ID
}

// sourceFor returns the map's number for one of the backup's, or 0.
func (p *restorePass) sourceFor(number model.SourceID) model.SourceID {
	return cmp.Or(p.learnt.sources[number], p.known.sources[number])
}

// credit is sourceFor, with the backup's own file in place of a source that it does not define.
func (p *restorePass) credit(number model.SourceID) model.SourceID {
	if id := p.sourceFor(number); id != 0 {
		return id
	}
	file := p.feed.source
	file.ID = 0
	return p.number(file, p.table).ID
}

func (p *restorePass) creditAll(numbers model.Sources) model.Sources {
	return model.Distinct(model.Map(numbers, p.credit))
}

// translate leaves the record as it is, for the pass may be repeated.
func (p *restorePass) translate(stored *record.Stored) incoming {
	node := *stored.Node
	node.ID, node.Aliases = p.inNamespace(node.ID), model.Map(node.Aliases, p.inNamespace)
	node.EntryOf = p.creditAll(node.EntryOf)
	node.Sources = p.creditAll(node.Sources).With(node.EntryOf...)
	node.Waiting = model.Map(node.Waiting, func(waiting model.Waiting) model.Waiting {
		waiting.Source = p.credit(waiting.Source)
		return waiting
	})
	node.TaggedBy = model.Map(node.TaggedBy, func(tagging model.Tagging) model.Tagging {
		tagging.Source = p.credit(tagging.Source)
		return tagging
	})
	// A mark begins with the number of its source; see part.markOf.
	node.Marks = nil
	for _, mark := range stored.Node.Marks {
		digits, rest, _ := strings.Cut(mark, "/")
		if number, err := strconv.ParseInt(digits, 10, 32); err == nil && p.sourceFor(model.SourceID(number)) != 0 {
			node.Marks = model.Union(node.Marks, fmt.Sprintf("%d/%s", p.sourceFor(model.SourceID(number)), rest))
		}
	}
	if len(node.DistinctFrom) > 0 {
		p.learnt.distinct[node.Key], node.DistinctFrom = node.DistinctFrom, nil
	}
	return incoming{&node, stored.Line}
}
