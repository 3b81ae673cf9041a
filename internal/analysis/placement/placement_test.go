package placement_test

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"citemap/internal/analysis/internal/corpus"
	"citemap/internal/analysis/placement"
)

func TestSuggest(t *testing.T) {
	const byText, byCitation, offTopic, blank = 4, 5, 6, 7
	m := corpus.Titled([]string{
		"Neural machine translation", "Attention in machine translation",
		"Protein folding", "Predicting protein structure",
		"Machine translation of poetry", "", "Coral reefs at night", "",
	}, []corpus.Citation{{1, 0}, {3, 2}, {byCitation, 2}, {byCitation, 3}}...)
	translation, proteins := []int32{0, 1}, []int32{2, 3}
	for _, test := range []struct {
		name       string
		directions [][]int32
		want       map[int32]int
	}{
		{"two directions", [][]int32{translation, proteins}, map[int32]int{byText: 0, byCitation: 1}},
		{"one direction", [][]int32{translation}, map[int32]int{byText: 0}},
		{"an empty direction", [][]int32{nil, translation}, map[int32]int{byText: 1}},
		{"a paper in both", [][]int32{{0, 1, offTopic}, {2, 3, offTopic, blank}}, map[int32]int{byText: 0, byCitation: 1}},
		{"no directions", nil, nil},
		{"nothing unplaced", [][]int32{m.All()}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := map[int32]int{}
			for _, s := range suggest(t, m, test.directions...) {
				got[s.Paper] = s.Direction
			}
			if !maps.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}

	suggestions := suggest(t, m, translation, proteins)
	if got := suggestions[0].NearInText; len(got) != 2 || !slices.Contains(translation, got[0].Paper) {
		t.Errorf("near in text are %v, want %v", got, translation)
	}
	if got := suggestions[1].Reasons; !reflect.DeepEqual(got, placement.Reasons{Cites: proteins}) {
		t.Errorf("the reasons are %+v, want that it cites %v", got, proteins)
	}
}

func TestCitationsAloneSuffice(t *testing.T) {
	const size, topics = 300, 3
	m := corpus.Planted(corpus.Rand(1), size, topics, 6, 0)
	right, strays := 0, 0
	for _, s := range suggest(t, m, []int32{0, 3, 6, 9}, []int32{1, 4, 7, 10}) {
		if int(s.Paper)%topics == s.Direction {
			right++
		} else {
			strays++
		}
	}
	if right < 175 || strays > 10 {
		t.Errorf("placed %d of the stated topics' 192 papers, and %d wrongly", right, strays)
	}
}

func TestSuggestionsAreSoundAndRepeat(t *testing.T) {
	t.Parallel()
	for seed := range 30 {
		random := corpus.Rand(seed)
		m := corpus.Random(random, 30)
		directions := make([][]int32, 1+random.IntN(3))
		for range 5 {
			i := random.IntN(len(directions))
			directions[i] = append(directions[i], random.Int32N(int32(m.Len())))
		}
		suggestions := suggest(t, m, directions...)
		if again := suggest(t, m, directions...); !reflect.DeepEqual(again, suggestions) {
			t.Fatalf("seed %d: got %+v, then %+v", seed, suggestions, again)
		}
		for _, s := range suggestions {
			sound := s.Confidence > 0 && s.Confidence <= 1 && !slices.Contains(slices.Concat(directions...), s.Paper)
			for _, cited := range s.Cites {
				sound = sound && m.Cites(s.Paper, cited) && slices.Contains(directions[s.Direction], cited)
			}
			for _, citer := range s.CitedBy {
				sound = sound && m.Cites(citer, s.Paper) && slices.Contains(directions[s.Direction], citer)
			}
			if !sound {
				t.Fatalf("seed %d: got %+v for %v", seed, s, directions)
			}
		}
	}
}

func TestSuggestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := placement.Suggest(ctx, corpus.Bare(2), nil, [][]int32{{0}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
