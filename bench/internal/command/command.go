// Package command holds what the benchmark commands' main functions share.
package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"citemap/bench/internal/report"
)

// Main reads the flags and calls run, which an interrupt asks to clean up and return.
func Main(run func(context.Context, *report.Report) error) {
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "unexpected argument %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	out := report.New(os.Stdout, os.Stderr)
	err := run(ctx, out)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	out.Progress("done")
}

// Choices defines a flag that narrows chosen to some of the values that it has now.
func Choices[T ~string](chosen *[]T, name, usage string) {
	all := *chosen
	flag.Func(name, fmt.Sprintf("%s, as a `list` with commas (default all of %v)", usage, all), func(list string) error {
		*chosen = nil
		for item := range strings.SplitSeq(list, ",") {
			if !slices.Contains(all, T(item)) {
				return fmt.Errorf("%q is not one of %v", item, all)
			}
			*chosen = append(*chosen, T(item))
		}
		return nil
	})
}

// Effort defines the flag that scales a run's length.
func Effort(effort *float64) {
	*effort = 1
	flag.Func("effort", "a `factor` for the time spent warming up and measuring (default 1)", func(text string) (err error) {
		if *effort, err = strconv.ParseFloat(text, 64); err != nil || !(0.01 <= *effort && *effort <= 100) {
			return errors.New("it must be a number from 0.01 to 100")
		}
		return nil
	})
}
