// Compare measures citemap against @neo4j/graphql and bare Cypher. Run it with "make bench".
package main

import (
	"context"
	"flag"

	"citemap/bench/internal/command"
	"citemap/bench/internal/compare"
	"citemap/bench/internal/report"
)

func main() {
	options := compare.Options{Parts: compare.Parts()}
	options.Flags(flag.CommandLine)
	flag.StringVar(&options.Data, "data", "../shared/data/hep-th", "the `folder` of hep-th, or of a generated graph")
	flag.IntVar(&options.Generate, "generate", 0, "use this many made-up `papers` in place of -data")
	flag.StringVar(&options.Peer, "peer", "bench/peer", "the `folder` of the peer's built package")
	command.Choices(&options.Parts, "only", "the parts to run")
	command.Effort(&options.Effort)
	command.Main(func(ctx context.Context, out *report.Report) error { return compare.Run(ctx, options, out) })
}
