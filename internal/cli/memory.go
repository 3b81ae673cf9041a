package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector keeps the garbage between collections near a fixed amount until
// ctx ends. Go's default, as much garbage as live data, makes a small map collect
// hundreds of times a second and doubles the memory of a large one.
func paceCollector(ctx context.Context) {
	const (
		garbage                   = 128 << 20
		leastPercent, mostPercent = 30, 1600
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for current := 0; ; {
		metrics.Read(live)
		// Setting it stops the world, so small changes are passed over.
		if percent := int(min(max(100*garbage/(live[0].Value.Uint64()+1), leastPercent), mostPercent)); 4*max(percent-current, current-percent) > current {
			current = percent
			debug.SetGCPercent(percent)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
