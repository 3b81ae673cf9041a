package measure

import (
	"math"
	"testing"
	"time"
)

func TestStatistics(t *testing.T) {
	var s Sample
	for ms := range 150 {
		s.Add(Sample{latencies: []time.Duration{time.Duration(150-ms) * time.Millisecond}, elapsed: 20 * time.Millisecond})
	}
	for name, c := range map[string]struct{ got, want float64 }{
		"mean":            {s.Mean().Seconds(), 0.0755},
		"99th percentile": {s.Percentile(99).Seconds(), 0.149},
		"slowest":         {s.Percentile(100).Seconds(), 0.150},
		"throughput":      {s.Throughput(), 50},
		"geometric mean":  {GeometricMean([]float64{2, 4, 27}), 6},
	} {
		if math.Abs(c.got-c.want) > 1e-9 {
			t.Errorf("the %s is %v, want %v", name, c.got, c.want)
		}
	}
}
