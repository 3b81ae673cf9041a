// Package placement suggests which of the stated directions each unplaced paper belongs in.
package placement

import (
	"context"
	"slices"

	"citemap/internal/analysis"
	"citemap/internal/analysis/internal/embed"
	"citemap/internal/analysis/text"
)

// Suggestion proposes a direction for a paper.
type Suggestion struct {
	Paper int32
	// Direction is an index into the stated directions.
	Direction int
	// Confidence, from 0 to 1, weighs the direction against the others and against none.
	Confidence float64
	Reasons
}

// Suggest returns, by paper, the best direction for each paper that is in none
// and fits one well. Each direction is a list of papers; they may overlap or be
// empty. With nil texts it goes by citations alone.
func Suggest(ctx context.Context, graph analysis.Graph, texts *text.Index, directions [][]int32) ([]Suggestion, error) {
	texts = text.OrEmpty(texts, graph.Len())
	stated := newStated(graph, texts, directions)
	if stated.placed == 0 || stated.placed == graph.Len() {
		return nil, nil
	}
	vectors, err := embed.Papers(ctx, graph, texts, embed.Random(0))
	if err != nil {
		return nil, err
	}
	j := newJudge(stated, vectors)

	var suggestions []Suggestion
	for paper := range int32(graph.Len()) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(stated.directionsOf[paper]) > 0 {
			continue
		}
		direction, confidence, fits := j.choose(paper)
		if !fits {
			continue
		}
		if reasons := stated.reasons(paper, direction); stated.connected(paper, direction) || reasons.closeInText() {
			suggestions = append(suggestions, Suggestion{paper, direction, confidence, reasons})
		}
	}
	stated.addCompanions(suggestions)
	return slices.DeleteFunc(suggestions, Suggestion.unexplained), nil
}

// EstimateBytes says about how much memory Suggest needs, beside the graph and the texts, which may be nil.
func EstimateBytes(papers int, texts *text.Index) int64 {
	return embed.EstimateBytes(papers, text.OrEmpty(texts, 0).Vocabulary())
}
