package graph

import (
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"citemap/internal/limit"
)

// price is what a selection could put in a reply. Its counts are floats, which do not overflow.
type price struct {
	// fixed counts fields, and perItem those that come once for each item of the enclosing page.
	fixed, perItem float64
	depth          int
}

func (p price) cost() float64 { return p.fixed + p.perItem }

func (p price) plus(q price) price {
	return price{p.fixed + q.fixed, p.perItem + q.perItem, max(p.depth, q.depth)}
}

// perItemLengths has the lists whose length is set by the first or maxNodes of
// the field above them, with the length for each of those items.
var perItemLengths = map[string]float64{
	"PaperConnection.nodes": 1, "PaperConnection.edges": 1, "NoteConnection.nodes": 1, "NoteConnection.edges": 1,
	"ReachConnection.nodes": 1, "ReachConnection.edges": 1, "PathResult.nodes": 1,
	"Subgraph.nodes": 1, "Subgraph.edges": 20,
}

// usualLengths has a guess for every other list of objects.
var usualLengths = map[string]float64{
	"Query.areas": 8, "Direction.directions": 8, "Paper.directions": 2, "Note.links": 10, "Path.papers": 6, "Path.edges": 5,
	"CompactSubgraph.edges": 4,
}

const (
	// rootCost keeps a query from packing in thousands of walks with short replies.
	rootCost = 1000
	// introspectionCost is about the size of the schema. gqlgen bounds its depth.
	introspectionCost = 10_000
)

type pricer struct {
	variables map[string]any
	limits    limit.Limits
	// fragments are priced once each, however often they are spread.
	fragments map[string]price
}

func priceOf(operation *graphql.OperationContext, limits limit.Limits) price {
	p := pricer{operation.Variables, limits, map[string]price{}}
	return p.selections(operation.Operation.SelectionSet)
}

func (p pricer) selections(selections ast.SelectionSet) (total price) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			total = total.plus(p.field(selection))
		case *ast.InlineFragment:
			total = total.plus(p.selections(selection.SelectionSet))
		case *ast.FragmentSpread:
			if _, priced := p.fragments[selection.Name]; !priced {
				p.fragments[selection.Name] = p.selections(selection.Definition.SelectionSet)
			}
			total = total.plus(p.fragments[selection.Name])
		}
	}
	return total
}

func (p pricer) field(field *ast.Field) price {
	if len(field.SelectionSet) == 0 {
		return price{fixed: 1, depth: 1}
	}
	if strings.HasPrefix(field.Name, "__") {
		return price{fixed: introspectionCost, depth: 1}
	}
	inner := p.selections(field.SelectionSet)
	each := inner.fixed + inner.perItem*p.pageSize(field)
	own := price{fixed: 1, depth: inner.depth + 1}
	if field.ObjectDefinition.Name == "Query" && field.Definition.Arguments.ForName("follow") != nil {
		own.fixed = rootCost
	}
	name := field.ObjectDefinition.Name + "." + field.Name
	if length, ok := perItemLengths[name]; ok {
		own.perItem = length * each
	} else {
		own.fixed += max(1, usualLengths[name]) * each
	}
	return own
}

// pageSize is 0 where the resolver will refuse the size, so that its message is the one that the client sees.
func (p pricer) pageSize(field *ast.Field) float64 {
	for name, most := range map[string]int{"first": p.limits.PageSize, "maxNodes": p.limits.Nodes} {
		definition := field.Definition.Arguments.ForName(name)
		if definition == nil {
			continue
		}
		var value any
		if argument := field.Arguments.ForName(name); argument != nil {
			value, _ = argument.Value.Value(p.variables)
		}
		if value == nil {
			value, _ = definition.DefaultValue.Value(nil)
		}
		if size, err := graphql.UnmarshalInt(value); err == nil && size >= 0 && size <= most {
			return float64(size)
		}
	}
	return 0
}
