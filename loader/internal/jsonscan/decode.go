package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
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
