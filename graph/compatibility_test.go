package graph_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

const snapshot = "testdata/released.graphqls"

var retake = flag.Bool("retake", false, "write the schema to "+snapshot+", whatever that breaks")

func TestTheSchemaBreaksNoClientOfTheSnapshot(t *testing.T) {
	if *retake {
		var text strings.Builder
		text.WriteString("# What clients may rely on. Written by \"make snapshot\".\n")
		formatter.NewFormatter(&text, formatter.WithoutDescription(), formatter.WithIndent("  ")).FormatSchema(ourSchema())
		os.WriteFile(snapshot, []byte(text.String()), 0o600)
	}
	text, err := os.ReadFile(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range breakingChanges(parseSchema(string(text)), ourSchema()) {
		t.Error(change)
	}
}

func parseSchema(text string) *ast.Schema { return gqlparser.MustLoadSchema(&ast.Source{Input: text}) }

// breakingChanges lists what could make a valid operation invalid, or change its meaning or the shape of its reply.
func breakingChanges(old, now *ast.Schema) (changes []string) {
	for name, was := range old.Types {
		is := now.Types[name]
		switch {
		case was.BuiltIn:
		case is == nil || is.Kind != was.Kind:
			changes = append(changes, name+" is gone, or is another kind of type")
		case was.Kind == ast.InputObject:
			changes = append(changes, brokenInputs(name, asInputs(was.Fields), asInputs(is.Fields))...)
		default:
			changes = append(changes, brokenOutputs(was, is)...)
		}
	}
	slices.Sort(changes)
	return changes
}

func brokenOutputs(was, is *ast.Definition) (changes []string) {
	for _, value := range was.EnumValues {
		if is.EnumValues.ForName(value.Name) == nil {
			changes = append(changes, was.Name+"."+value.Name+" is gone")
		}
	}
	for _, related := range slices.Concat(was.Interfaces, was.Types) {
		if !slices.Contains(slices.Concat(is.Interfaces, is.Types), related) {
			changes = append(changes, was.Name+" has lost "+related)
		}
	}
	for _, field := range was.Fields {
		switch path, kept := was.Name+"."+field.Name, is.Fields.ForName(field.Name); {
		case kept == nil:
			changes = append(changes, path+" is gone")
		case !fits(kept.Type, field.Type):
			changes = append(changes, path+" gives "+kept.Type.String()+", not "+field.Type.String())
		default:
			changes = append(changes, brokenInputs(path, field.Arguments, kept.Arguments)...)
		}
	}
	return changes
}

func brokenInputs(owner string, were, are ast.ArgumentDefinitionList) (changes []string) {
	for _, was := range were {
		switch path, is := owner+"."+was.Name, are.ForName(was.Name); {
		case is == nil:
			changes = append(changes, path+" is gone")
		case !fits(was.Type, is.Type):
			changes = append(changes, path+" takes "+is.Type.String()+", not "+was.Type.String())
		case was.DefaultValue != nil && was.DefaultValue.String() != is.DefaultValue.String():
			changes = append(changes, path+" has another default")
		}
	}
	for _, is := range are {
		if were.ForName(is.Name) == nil && is.Type.NonNull && is.DefaultValue == nil {
			changes = append(changes, owner+"."+is.Name+" is new and required")
		}
	}
	return changes
}

func asInputs(fields ast.FieldList) (inputs ast.ArgumentDefinitionList) {
	for _, field := range fields {
		inputs = append(inputs, &ast.ArgumentDefinition{Name: field.Name, Type: field.Type, DefaultValue: field.DefaultValue})
	}
	return inputs
}

// fits reports whether every value of one type is a value of another.
func fits(given, wanted *ast.Type) bool {
	if wanted.NonNull && !given.NonNull || given.NamedType != wanted.NamedType {
		return false
	}
	return given.Elem == nil || fits(given.Elem, wanted.Elem)
}

func TestBreakingChangesAreToldFromSafeOnes(t *testing.T) {
	const before = `
		type Query { papers(first: Int = 30, ids: [ID!]!, filter: Filter, order: Order): [Paper!]  hit: Hit  day: Day }
		interface Node { id: ID! }
		type Paper implements Node { id: ID!  title: String!  year: Int }
		type Note { body: String }
		union Hit = Paper | Note
		input Filter { author: String  from: Int! }
		enum Order { NEWEST OLDEST }
		scalar Day`
	for _, tc := range []struct{ from, to, want string }{
		{"year: Int", "year: Int  venue: String!", ""},
		{"year: Int", "year: Int!", ""},
		{"year: Int", "year: Int @deprecated", ""},
		{"[ID!]!", "[ID]", ""},
		{"order: Order", "order: Order, after: String, last: Int! = 1", ""},
		{"from: Int!", "from: Int  tag: String", ""},
		{"OLDEST", "OLDEST TITLE", ""},

		{"year: Int", "", "Paper.year is gone"},
		{"year: Int", "year: String", "Paper.year gives String, not Int"},
		{"year: Int", "year: [Int]", "Paper.year gives [Int], not Int"},
		{"title: String!", "title: String", "Paper.title gives String, not String!"},
		{"[Paper!]", "[Paper]", "Query.papers gives [Paper], not [Paper!]"},
		{", order: Order", "", "Query.papers.order is gone"},
		{"filter: Filter", "filter: Filter!", "Query.papers.filter takes Filter!, not Filter"},
		{"= 30", "= 10", "Query.papers.first has another default"},
		{" = 30", "", "Query.papers.first has another default"},
		{"order: Order", "order: Order, after: String!", "Query.papers.after is new and required"},
		{"author: String", "", "Filter.author is gone"},
		{"author: String", "author: String  tag: String!", "Filter.tag is new and required"},
		{"OLDEST", "", "Order.OLDEST is gone"},
		{" implements Node", "", "Paper has lost Node"},
		{" | Note", "", "Hit has lost Note"},
		{"scalar Day", "enum Day { MONDAY }", "Day is gone, or is another kind of type"},
	} {
		after := strings.Replace(before, tc.from, tc.to, 1)
		if got := strings.Join(breakingChanges(parseSchema(before), parseSchema(after)), "; "); got != tc.want || after == before {
			t.Errorf("%q to %q: got %q, want %q", tc.from, tc.to, got, tc.want)
		}
	}
}
