package compare

import (
	"context"
	"time"

	"citemap/bench/internal/measure"
	"citemap/bench/internal/workload"
)

// warmUpPasses counts passes of about 100 requests. It is not a time, because
// compilers go by calls: the peer goes on getting faster for some 6,000 requests.
var warmUpPasses = []int{embedded: 2, indexed: 2, unindexed: 15, peer: 60, bare: 15}

const warmUpSpell = 500 * time.Millisecond

// warmUp repeats the cheapest workloads for the code that every request runs,
// and then gives each workload a spell for its own.
func (c *comparison) warmUp(ctx context.Context, l *lineup, workloads []*workload.Workload) error {
	c.report.Progress("warming up")
	page, paths := workloads[0], workloads[len(workloads)-1]
	cheapest := workload.Mix([]*workload.Workload{page, paths})
	for place, contender := range l.contenders {
		entries := []measure.Entry{{Contender: contender, Workload: cheapest}}
		if _, err := (measure.Turn{Clients: 4}).Interleave(ctx, c.rounds(warmUpPasses[place]), entries); err != nil {
			return err
		}
	}
	spell := c.scaled(warmUpSpell)
	for _, w := range workloads {
		if _, err := l.race(ctx, w, measure.Turn{Clients: 2, AtLeast: spell / 2, AtMost: spell}, 1); err != nil {
			return err
		}
	}
	return nil
}
