package analysis_test

import (
	"slices"
	"testing"

	"citemap/internal/analysis"
)

func TestIntersect(t *testing.T) {
	for _, test := range []struct{ a, b, want []int32 }{
		{nil, []int32{1}, nil},
		{[]int32{1, 3}, []int32{0, 2, 4}, nil},
		{[]int32{0, 2, 4, 6, 9}, []int32{0, 5, 9}, []int32{0, 9}},
	} {
		if got := analysis.Intersect(test.a, test.b); !slices.Equal(got, test.want) {
			t.Errorf("Intersect(%v, %v) = %v, want %v", test.a, test.b, got, test.want)
		}
	}
}
