package quality

import (
	"math"
	"strings"
	"testing"
)

func TestMetrics(t *testing.T) {
	of := strings.Fields
	for name, tc := range map[string]struct{ got, want float64 }{
		"recall stops at k":        {recall(of("a x b"), of("a b c d"), 2), 0.25},
		"ndcg of the ideal order":  {ndcg(of("a b x"), of("b a"), 10), 1},
		"ndcg of one hit in third": {ndcg(of("x y a"), of("a"), 10), 0.5},
		"ndcg stops at k":          {ndcg(of("x y a"), of("a"), 2), 0},
		"ndcg of nothing":          {ndcg(nil, of("a"), 10), 0},
		"nmi of a renaming":        {nmi(of("a a b b"), of("y y x x")), 1},
		"nmi of independence":      {nmi(of("a a b b"), of("x y x y")), 0},
		"nmi of a refinement":      {nmi(of("a a b b"), of("w x y z")), 2.0 / 3},
	} {
		if math.Abs(tc.got-tc.want) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, tc.got, tc.want)
		}
	}
}
