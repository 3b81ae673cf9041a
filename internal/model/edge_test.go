package model_test

import (
	"fmt"
	"slices"
	"testing"

	"citemap/internal/model"
)

func TestParseFollow(t *testing.T) {
	for spelling, want := range map[string]model.Follow{
		"": model.Both, "BOTH": model.Both, "references": model.Out, "citers": model.In, "cited-by": model.In, "CITED_BY": model.In, "up": 0,
	} {
		if got, err := model.ParseFollow(spelling); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %d and %v, want %d", spelling, got, err, want)
		}
	}
}

func TestWhatEdgesJoin(t *testing.T) {
	var got []string
	for _, kind := range model.EdgeKinds() {
		for _, from := range model.NodeKinds() {
			for _, to := range model.NodeKinds() {
				if kind.Joins(from, to) {
					got = append(got, fmt.Sprint(from, kind, to))
				}
			}
		}
	}
	want := []string{"paper CITES paper", "note DRAWS_ON paper", "note DRAWS_ON note", "paper PLACED_IN direction", "direction PART_OF direction"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
