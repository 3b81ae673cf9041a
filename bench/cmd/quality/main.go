// Quality measures how good citemap's answers are, through its API. Run it with "make quality".
package main

import (
	"context"
	"flag"

	"citemap/bench/internal/command"
	"citemap/bench/internal/quality"
	"citemap/bench/internal/report"
)

func main() {
	options := quality.Options{Tasks: quality.Tasks()}
	options.Flags(flag.CommandLine)
	flag.StringVar(&options.Data, "data", "../shared/data", "the `folder` of the corpora and their truth")
	flag.StringVar(&options.Split, "split", "test", "SciFact's claims to search for: `train` while tuning, or test")
	command.Choices(&options.Tasks, "only", "the tasks to run")
	command.Main(func(ctx context.Context, out *report.Report) error { return quality.Run(ctx, options, out) })
}
