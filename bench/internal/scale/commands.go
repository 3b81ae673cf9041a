package scale

import (
	"cmp"
	"context"
	"slices"

	"citemap/bench/internal/report"
	"citemap/bench/internal/rig"
	"citemap/bench/internal/workload"
)

const commandRuns = 5

func (t *trial) measureCommands(ctx context.Context) error {
	t.report.Table("`citemap query`, the median of five runs", "Papers", "Query", "Time", "Peak memory")
	var peaks []float64
	for _, s := range t.sites {
		peak := int64(rig.Unknown)
		for _, w := range workload.WithoutTraversal(s.corpus) {
			run, err := t.medianRun(ctx, s.store, w)
			if err != nil {
				return err
			}
			t.report.Row(report.Count(s.papers), w.Name, report.Duration(run.Took), report.Megabytes(run.PeakMemory))
			peak = max(peak, run.PeakMemory)
		}
		if peak != rig.Unknown {
			peaks = append(peaks, float64(peak))
		}
	}
	// An index would show as memory that grows with the map.
	t.grewAtMost("Peak memory of a command that needs no index", 1.5, peaks)
	return nil
}

func (t *trial) medianRun(ctx context.Context, store rig.Store, w *workload.Workload) (rig.Run, error) {
	runs := make([]rig.Run, commandRuns)
	for i := range runs {
		var err error
		if runs[i], err = t.rig.Query(ctx, store, w); err != nil {
			return rig.Run{}, err
		}
	}
	slices.SortFunc(runs, func(a, b rig.Run) int { return cmp.Compare(a.Took, b.Took) })
	return runs[commandRuns/2], nil
}
