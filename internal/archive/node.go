package archive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"citemap/internal/model"
	"citemap/internal/store"
)

// distinctFrom is the one field that holds keys. A line has ids in their place.
const distinctFrom = "distinctFrom"

// Node is the line of a paper, a direction or a note. It has a member for each of store.Fields that is set.
type Node struct {
	*model.Node
	// Distinct stands in for DistinctFrom.
	Distinct []string
}

// Encode returns the node's line: its id, its title, and the other fields by name.
func (n Node) Encode() []byte {
	members := map[string]any{}
	for _, field := range store.Fields {
		if value := field.Get(n.Node); value != nil && field.Type == store.Day {
			members[field.Name] = fmt.Sprint(value)
		} else if value != nil {
			members[field.Name] = value
		}
	}
	if delete(members, distinctFrom); len(n.Distinct) > 0 {
		members[distinctFrom] = n.Distinct
	}
	line := fmt.Appendf(nil, `{%q:"%s"`, TypeMember, n.Key.Kind())
	for _, name := range append([]string{"id", "title"}, slices.Sorted(maps.Keys(members))...) {
		if value, isSet := members[name]; isSet {
			line = fmt.Appendf(line, `,"%s":%s`, name, Encode(value))
			delete(members, name)
		}
	}
	return append(line, '}')
}

// DecodeNode undoes Encode, but for the key. It also returns the members that are no field.
func DecodeNode(members map[string]json.RawMessage) (node Node, unknown []string, err error) {
	node.Node = &model.Node{}
	left := maps.Clone(members)
	delete(left, TypeMember)
	for _, field := range store.Fields {
		raw := left[field.Name]
		if delete(left, field.Name); raw == nil || bytes.Equal(raw, []byte("null")) {
			continue
		}
		var value any
		if field.Name == distinctFrom {
			node.Distinct, err = decode[[]string](raw, "a list of ids")
		} else if value, err = decodeValue(field.Type, raw); err == nil {
			field.Set(node.Node, value)
		}
		if err != nil {
			return node, nil, fmt.Errorf("%s is %.60s, %w", field.Name, raw, err)
		}
	}
	return node, slices.Sorted(maps.Keys(left)), nil
}

func decodeValue(typ store.FieldType, raw json.RawMessage) (any, error) {
	switch typ {
	case store.Number:
		return decode[int64](raw, "a whole number")
	case store.Flag:
		return decode[bool](raw, "true or false")
	case store.Texts:
		return decode[[]string](raw, "a list of texts")
	case store.Numbers:
		numbers, err := decode[[]int32](raw, "a list of whole numbers")
		return model.Map(numbers, func(n int32) int64 { return int64(n) }), err
	case store.Day:
		text, _ := decode[string](raw, "")
		if day, err := model.ParseDate(text); err == nil {
			return day, nil
		}
		return nil, mustBe("a date like 2022-10-24")
	default:
		return decode[string](raw, "text")
	}
}

func decode[T any](raw json.RawMessage, expected string) (value T, err error) {
	if json.Unmarshal(raw, &value) != nil {
		err = mustBe(expected)
	}
	return value, err
}

func mustBe(expected string) error { return fmt.Errorf("but must be %s", expected) }
