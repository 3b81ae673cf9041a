// Package measure times contenders, and fails on any wrong answer.
package measure

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"citemap/bench/internal/client"
	"citemap/bench/internal/workload"
)

// Turn is a spell in which one contender has the machine. It is made of whole
// passes over the questions, so that fast and slow contenders get the same mix.
// The zero Turn is one pass by one client.
type Turn struct {
	// Clients each send a request as soon as they have their last reply.
	Clients int
	// AtLeast is the time before which another pass begins.
	AtLeast time.Duration
	// AtMost, if set, is the time after which no request begins, even in mid-pass.
	AtMost time.Duration
}

// Entry is a contender with a workload to answer.
type Entry struct {
	client.Contender
	Workload *workload.Workload
}

// Run takes the turn.
func (t Turn) Run(ctx context.Context, e Entry) (Sample, error) {
	if len(e.Workload.Questions) == 0 {
		return Sample{}, fmt.Errorf("the data is too small to have any question for %s", e.Workload.Name)
	}
	conns := make([]client.Conn, max(1, t.Clients))
	for i := range conns {
		conn, err := e.Connect(ctx)
		if err != nil {
			return Sample{}, fmt.Errorf("%s: %w", e.Name(), err)
		}
		defer conn.Close()
		conns[i] = conn
	}

	d := &dealer{Turn: t, questions: e.Workload.Questions, began: time.Now()}
	samples := make([]Sample, len(conns))
	clients, ctx := errgroup.WithContext(ctx)
	for i, conn := range conns {
		clients.Go(func() error { return d.serve(ctx, conn, &samples[i]) })
	}
	if err := clients.Wait(); err != nil {
		return Sample{}, fmt.Errorf("%s: %w", e.Name(), err)
	}
	total := Sample{elapsed: time.Since(d.began)}
	for _, sample := range samples {
		total.Add(sample)
	}
	return total, nil
}

// Interleave gives each entry one turn a round, and starts each round with
// another, so that a drift in the machine's speed falls on all alike.
func (t Turn) Interleave(ctx context.Context, rounds int, entries []Entry) ([]Sample, error) {
	samples := make([]Sample, len(entries))
	for round := range rounds {
		for place := range entries {
			i := (round + place) % len(entries)
			sample, err := t.Run(ctx, entries[i])
			if err != nil {
				return nil, err
			}
			samples[i].Add(sample)
		}
	}
	return samples, nil
}

// A dealer hands the questions of a turn to its clients.
type dealer struct {
	Turn
	questions []*workload.Question
	began     time.Time

	mu    sync.Mutex
	dealt int
}

// next returns nil when the turn is over.
func (d *dealer) next() *workload.Question {
	d.mu.Lock()
	defer d.mu.Unlock()
	place, elapsed := d.dealt%len(d.questions), time.Since(d.began)
	finished := place == 0 && elapsed >= d.AtLeast
	cutShort := d.AtMost > 0 && elapsed >= d.AtMost
	if d.dealt > 0 && (finished || cutShort) {
		return nil
	}
	d.dealt++
	return d.questions[place]
}

func (d *dealer) serve(ctx context.Context, conn client.Conn, sample *Sample) error {
	for q := d.next(); q != nil && ctx.Err() == nil; q = d.next() {
		began := time.Now()
		err := conn.Ask(ctx, q)
		sample.latencies = append(sample.latencies, time.Since(began))
		if err == nil {
			err = conn.Check(q)
		}
		if err != nil {
			return fmt.Errorf("%v: %w", q, err)
		}
	}
	return ctx.Err()
}
