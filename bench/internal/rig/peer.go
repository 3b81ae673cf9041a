package rig

import (
	"context"
	"encoding/json"
	"path/filepath"

	"citemap/bench/internal/workload"
)

// ServePeer runs @neo4j/graphql from its built package, with the workloads' Cypher.
func (r *Rig) ServePeer(ctx context.Context, dir string, db *Neo4j, workloads []*workload.Workload) (*Server, error) {
	script, err := filepath.Abs(filepath.Join(dir, "dist", "server.js"))
	if err != nil {
		return nil, err
	}
	statements := map[string]string{}
	for _, w := range workloads {
		statements[w.PeerField] = w.Cypher
	}
	cypher, err := json.Marshal(statements)
	if err != nil {
		return nil, err
	}
	p, err := r.process(ctx, append(db.env(), "NODE_ENV=production", "PEER_CYPHER="+string(cypher)), "node", script)
	if err != nil {
		return nil, err
	}
	return p.serve()
}
