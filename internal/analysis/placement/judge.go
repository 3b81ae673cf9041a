package placement

import (
	"math"
	"slices"

	"citemap/internal/analysis/internal/embed"
)

const (
	// mostSlack is how much more a paper may resemble the map at large than its direction.
	mostSlack = 0.07
	// leastFit rules out a paper that resembles neither.
	leastFit = 0.1
	// linkBonus is added to the fit of a paper whose citations all join it to the direction.
	linkBonus = 0.15
	// sharpness turns differences of fit into odds.
	sharpness = 16
)

// view is the papers' vectors, with the centre of each direction among them. All have length 1.
type view struct{ papers, centres embed.Matrix }

func newView(papers embed.Matrix, directions [][]int32) view {
	papers.Normalise()
	centres := embed.NewMatrix(len(directions), papers.Width)
	for direction, members := range directions {
		copy(centres.Row(direction), papers.Pick(members).Sum())
	}
	centres.Normalise()
	return view{papers, centres}
}

func (v view) fit(paper int32, direction int) float64 {
	return float64(embed.Dot(v.papers.Row(int(paper)), v.centres.Row(direction)))
}

// judge looks at papers in two ways. Plain vectors say whether a paper resembles
// a direction at all; centred ones bring out how the directions differ.
type judge struct {
	*stated
	plain, centred view
	// wholeMap is the sum of the plain vectors.
	wholeMap []float32
	slack    float64
}

func newJudge(s *stated, vectors embed.Matrix) *judge {
	centred := vectors.Clone()
	centred.Centre()
	j := &judge{stated: s, plain: newView(vectors, s.members), centred: newView(centred, s.members)}
	j.wholeMap = j.plain.papers.Sum()
	// The fewer its rivals, the less it says that a direction is the best.
	rivals := 0.0
	for _, members := range s.members {
		rivals += float64(min(len(members), 1))
	}
	j.slack = mostSlack * rivals / (rivals + 1)
	return j
}

func (j *judge) choose(paper int32) (best int, confidence float64, fits bool) {
	links := j.linkShares(paper)
	scores := make([]float64, len(j.members))
	for direction, members := range j.members {
		scores[direction] = (j.plain.fit(paper, direction)+j.centred.fit(paper, direction))/2 + linkBonus*links[direction]
		if len(members) == 0 {
			scores[direction] = math.Inf(-1)
		}
		if scores[direction] > scores[best] {
			best = direction
		}
	}
	fit := j.plain.fit(paper, best) + linkBonus*links[best]
	margin := fit - max(j.fitToRest(paper)-j.slack, leastFit)

	odds := math.Exp(-sharpness * margin) // of belonging nowhere
	for _, score := range scores {
		odds += math.Exp(sharpness * (score - scores[best]))
	}
	return best, 1 / odds, margin > 0
}

// fitToRest is a paper's cosine to the centre of all the others.
func (j *judge) fitToRest(paper int32) float64 {
	vector := j.plain.papers.Row(int(paper))
	rest := slices.Clone(j.wholeMap)
	embed.AddScaled(rest, -1, vector)
	embed.Normalise(rest)
	return float64(embed.Dot(vector, rest))
}
