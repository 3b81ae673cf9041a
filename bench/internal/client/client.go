// Package client asks questions with as little work of its own as it can, since
// it shares the processors with what it measures.
package client

import (
	"context"
	"errors"
	"time"

	"citemap/bench/internal/workload"
)

// patience is far beyond any server's own time limit.
const patience = 2 * time.Minute

// Contender is something that answers questions. It is safe for concurrent use.
type Contender interface {
	Name() string
	Connect(ctx context.Context) (Conn, error)
}

// Conn is one client's connection. Checking is apart from asking so that it can go untimed.
type Conn interface {
	// Ask sends a question and reads the whole reply.
	Ask(ctx context.Context, q *workload.Question) error
	// Check fails unless the last reply is the right answer to q.
	Check(q *workload.Question) error
	Close() error
}

// AskOnce connects, asks and checks. It returns how long the reply took, right or wrong.
func AskOnce(ctx context.Context, c Contender, q *workload.Question) (took time.Duration, err error) {
	conn, err := c.Connect(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	began := time.Now()
	if err := conn.Ask(ctx, q); err != nil {
		return time.Since(began), err
	}
	return time.Since(began), conn.Check(q)
}
