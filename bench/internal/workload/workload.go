// Package workload defines the questions that are timed, and their right answers.
package workload

import (
	"encoding/json"
	"fmt"
)

// Workload is one kind of request. Each of its forms gives a value named
// answer, of the same shape.
type Workload struct {
	Name string
	// Query is for citemap.
	Query string
	// PeerQuery asks @neo4j/graphql for PeerField, which runs Cypher. Only the six have these.
	PeerField, PeerQuery, Cypher string

	Questions []*Question
}

// Question is one request of a workload.
type Question struct {
	Workload  *Workload
	Variables map[string]any
	// want is nil where the files do not settle the answer.
	want any
}

func (w *Workload) ask(variables object, want any) {
	w.Questions = append(w.Questions, &Question{Workload: w, Variables: variables, want: want})
}

func (q *Question) String() string { return fmt.Sprintf("%s %v", q.Workload.Name, q.Variables) }

// Check fails unless a decoded answer is the right one, in every value and in order.
func (q *Question) Check(answer any) error {
	if q.want == nil && answer != nil {
		return nil
	}
	// Encoding sorts the keys and makes integers and floats alike.
	got, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	want, err := json.Marshal(q.want)
	if err != nil {
		return err
	}
	if answer != nil && string(got) == string(want) {
		return nil
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	return fmt.Errorf("wrong answer at byte %d:\n  got  %s\n  want %s", same, excerpt(got, same), excerpt(want, same))
}

func excerpt(text []byte, around int) []byte {
	const margin = 80
	return text[max(0, around-margin):min(len(text), around+margin)]
}

// Mix returns a workload with the questions of several.
func Mix(workloads []*Workload) *Workload {
	mixed := &Workload{Name: "a mix"}
	for _, w := range workloads {
		mixed.Questions = append(mixed.Questions, w.Questions...)
	}
	return mixed
}
