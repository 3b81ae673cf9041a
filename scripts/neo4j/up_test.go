package main

import (
	"strings"
	"testing"
)

func TestLocalPort(t *testing.T) {
	for _, test := range []struct {
		uri     string
		want    int
		refusal string
	}{
		{uri: "", want: 7687},
		{uri: "neo4j://localhost", want: 7687},
		{uri: "bolt://127.0.0.1:7700", want: 7700},
		{uri: "bolt://graph.example:7687", refusal: "names bolt://graph.example:7687"},
		{uri: "neo4j+s://me:secret@graph.example", refusal: "names neo4j+s://graph.example,"},
		{uri: "bolt+s://localhost", refusal: "did not start"},
		{uri: "localhost:7687", refusal: "not an address"},
		{uri: "bolt://localhost:0", refusal: "impossible port"},
	} {
		got, err := localPort(test.uri)
		if got != test.want || (err != nil) != (test.refusal != "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("localPort(%q) = %d, %v; want %d, %q", test.uri, got, err, test.want, test.refusal)
		}
	}
}
