package compare

import (
	"context"
	"fmt"

	"citemap/bench/internal/client"
	"citemap/bench/internal/measure"
	"citemap/bench/internal/rig"
	"citemap/bench/internal/workload"
)

// The places of the contenders, in a lineup and in a row of samples.
const (
	embedded = iota
	indexed
	unindexed
	peer
	bare
)

var names = []string{
	embedded:  "citemap, embedded",
	indexed:   "citemap, Neo4j with index",
	unindexed: "citemap, Neo4j without index",
	peer:      "@neo4j/graphql",
	bare:      "bare Cypher",
}

var walkers = []rig.Walker{embedded: rig.Index, indexed: rig.Index, unindexed: rig.Cypher}

// A lineup is the contenders, all running.
type lineup struct {
	contenders []client.Contender
	servers    []*rig.Server
}

// start leaves in l whatever it started, even if it fails.
func (l *lineup) start(ctx context.Context, c *comparison, workloads []*workload.Workload) error {
	for place, store := range []rig.Store{embedded: c.embedded, indexed: c.neo4j, unindexed: c.neo4j} {
		server, err := c.rig.Serve(ctx, store, walkers[place])
		if err != nil {
			return err
		}
		l.servers = append(l.servers, server)
		l.contenders = append(l.contenders, client.Citemap(names[place], server.Addr))
		if err := server.Await(ctx, walkers[place]); err != nil {
			return err
		}
	}
	server, err := c.rig.ServePeer(ctx, c.Peer, c.neo4j, workloads)
	if err != nil {
		return err
	}
	l.servers = append(l.servers, server)
	l.contenders = append(l.contenders, client.Peer(names[peer], server.Addr), client.Cypher(names[bare], c.neo4j.Driver))
	return nil
}

func (l *lineup) stop() {
	for _, server := range l.servers {
		server.Stop()
	}
}

// race gives every contender its turns at a workload, and makes sure that the columns' names still hold.
func (l *lineup) race(ctx context.Context, w *workload.Workload, turn measure.Turn, rounds int) ([]measure.Sample, error) {
	var entries []measure.Entry
	for _, contender := range l.contenders {
		entries = append(entries, measure.Entry{Contender: contender, Workload: w})
	}
	samples, err := turn.Interleave(ctx, rounds, entries)
	if err != nil {
		return nil, err
	}
	for place, wanted := range walkers {
		walker, err := l.servers[place].Walker(ctx)
		if err != nil {
			return nil, err
		}
		if walker != wanted {
			return nil, fmt.Errorf("%s: the walker has become %q", names[place], walker)
		}
	}
	return samples, nil
}
