package client

import (
	"encoding/json"
	"fmt"

	"citemap/bench/internal/workload"
)

// RefusalError is a reply that names the limit that a question went past.
type RefusalError struct{ Limit string }

func (e *RefusalError) Error() string { return "refused by --" + e.Limit }

// CheckReply fails unless a GraphQL reply holds the right answer to q and no errors.
func CheckReply(q *workload.Question, body []byte) error {
	var reply struct {
		Data   struct{ Answer any }
		Errors []struct {
			Message    string
			Extensions struct{ Limit string }
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return fmt.Errorf("the reply is not GraphQL's: %.200q", body)
	}
	if len(reply.Errors) == 0 {
		return q.Check(reply.Data.Answer)
	}
	first := reply.Errors[0]
	if first.Extensions.Limit != "" {
		return &RefusalError{first.Extensions.Limit}
	}
	return fmt.Errorf("the reply is an error: %s", first.Message)
}
