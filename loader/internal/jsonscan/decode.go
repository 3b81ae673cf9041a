package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"citemap/loader/internal/text"
)

// A string, to be left alone, or what Python and people write that JSON forbids.
var slip = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity|,\s*[}\]]`)

// Decode reads one value. It forgives NaN, trailing commas and tabs in strings,
// and numbers that land in an interface keep their text.
func Decode(raw []byte, into any) error {
	err := decodeStrictly(raw, into)
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed && decodeStrictly(slip.ReplaceAllFunc(raw, mendSlip), into) == nil {
		return nil
	}
	return err
}

func mendSlip(match []byte) []byte {
	switch match[0] {
	case '"':
		return bytes.ReplaceAll(match, []byte("\t"), []byte(" "))
	case ',':
		return match[1:]
	default:
		return []byte("null")
	}
}

func decodeStrictly(raw []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// IsLines reports whether a file that starts with head has one record a line.
func IsLines(head string) bool {
	const sample = 60
	lines := slices.DeleteFunc(text.FirstLines(head, sample), func(line string) bool { return line[0] == '/' || line[0] == '#' })
	records := 0
	for _, line := range lines {
		if len(line) > 1 && line[0] == '{' {
			records++
		}
	}
	return records > 1 && records*2 > len(lines) && lines[0][0] != '['
}
