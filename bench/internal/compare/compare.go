// Package compare measures citemap against @neo4j/graphql and bare Cypher on one corpus.
package compare

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"citemap/bench/internal/corpus"
	"citemap/bench/internal/report"
	"citemap/bench/internal/rig"
	"citemap/bench/internal/synth"
)

// Part is a piece of the comparison that can run alone.
type Part string

// The parts. Latency and Throughput begin by checking the answers.
const (
	Answers    Part = "answers"
	Latency    Part = "latency"
	Throughput Part = "throughput"
	Loading    Part = "loading"
)

// Parts lists every part.
func Parts() []Part { return []Part{Answers, Latency, Throughput, Loading} }

// Options describes a comparison.
type Options struct {
	rig.Options
	// Data is a folder for corpus.Read. It is ignored if Generate, a number of papers, is set.
	Data     string
	Generate int
	// Peer is the folder of the peer's built package.
	Peer  string
	Parts []Part
	// Effort multiplies the warm-up and the number of rounds.
	Effort float64
}

func (o Options) has(part Part) bool { return slices.Contains(o.Parts, part) }

func (o Options) rounds(usual int) int { return max(1, int(float64(usual)*o.Effort+0.5)) }

func (o Options) scaled(usual time.Duration) time.Duration {
	return time.Duration(float64(usual) * o.Effort)
}

type comparison struct {
	Options
	rig      *rig.Rig
	report   *report.Report
	corpus   *corpus.Corpus
	neo4j    *rig.Neo4j
	embedded rig.Store
}

// Run makes the comparison. A wrong answer is an error; a missed target is not.
func Run(ctx context.Context, options Options, out *report.Report) (err error) {
	c := &comparison{Options: options, report: out}
	if c.rig, err = rig.New(options.Options); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.rig.Close()) }()
	if c.corpus, err = c.readCorpus(); err != nil {
		return err
	}
	if c.embedded, err = c.rig.Embedded(); err != nil {
		return err
	}
	out.Progress("starting Neo4j")
	if c.neo4j, err = c.rig.StartNeo4j(ctx, len(c.corpus.Papers)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.neo4j.Close()) }()
	if err := c.introduce(ctx); err != nil {
		return err
	}

	defer out.PrintTargets()
	// Queries come first, while Neo4j's records lie as a single load leaves them.
	if c.has(Answers) || c.has(Latency) || c.has(Throughput) {
		if err := c.compareQueries(ctx); err != nil {
			return err
		}
	}
	if c.has(Loading) {
		return c.compareLoading(ctx)
	}
	return nil
}

func (c *comparison) readCorpus() (*corpus.Corpus, error) {
	if c.Generate > 0 {
		return corpus.Generate(c.rig.Path("generated"), synth.Options{Papers: c.Generate, Seed: 1})
	}
	read, err := corpus.Read(c.Data)
	if err != nil {
		return nil, fmt.Errorf("%w\nName hep-th's folder with -data, or use made-up papers with -generate 30000", err)
	}
	return read, nil
}

func (c *comparison) introduce(ctx context.Context) error {
	machine, err := c.rig.Describe()
	if err != nil {
		return err
	}
	peer, err := rig.DescribePeer(ctx, c.Peer)
	if err != nil {
		return err
	}
	c.report.Heading(fmt.Sprintf("%s: %s papers, %s citations",
		filepath.Base(c.corpus.Dir), report.Count(len(c.corpus.Papers)), report.Count(c.corpus.Citations)))
	c.report.Paragraph("%s. %s. %s.", machine, c.neo4j.Description, peer)
	return nil
}
