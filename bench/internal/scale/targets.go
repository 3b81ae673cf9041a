package scale

import (
	"fmt"

	"citemap/bench/internal/report"
	"citemap/bench/internal/rig"
)

const gigabyte = 1_000_000_000

// grewAtMost judges a figure's growth from the smallest size to the largest, if there are two.
func (t *trial) grewAtMost(what string, most float64, bySize []float64) {
	if len(bySize) > 1 {
		what = fmt.Sprintf("%s, %v against %s", what, t.largest(), report.Count(t.sites[0].papers))
		t.report.AtMost(what, most, bySize[len(bySize)-1]/bySize[0])
	}
}

func (t *trial) underAGigabyte(what string, bytes int64) {
	if bytes != rig.Unknown {
		t.report.Target(fmt.Sprintf("%s, %v", what, t.largest()), "under 1 GB", report.Megabytes(bytes), bytes < gigabyte)
	}
}
