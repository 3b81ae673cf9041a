// Generate writes a made-up citation graph that "citemap load" reads.
//
//	go run ./bench/cmd/generate -papers 100000 -out FOLDER
package main

import (
	"flag"
	"fmt"
	"os"

	"citemap/bench/internal/synth"
)

func main() {
	var options synth.Options
	flag.IntVar(&options.Papers, "papers", 100_000, "the `number` of papers")
	flag.Uint64Var(&options.Seed, "seed", 1, "the same `number` gives the same files")
	flag.BoolVar(&options.Lattice, "lattice", false, "add papers with ten million shortest chains from "+synth.LatticeTop+" to "+synth.LatticeBottom)
	dir := flag.String("out", "", "the `folder` for "+synth.PapersFile+" and "+synth.CitationsFile+" (required)")
	flag.Parse()
	if *dir == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := synth.Write(*dir, options); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}
