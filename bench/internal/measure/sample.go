package measure

import (
	"math"
	"slices"
	"time"
)

// Sample holds the times of requests. Its statistics need at least one.
type Sample struct {
	latencies []time.Duration
	elapsed   time.Duration
}

// Add takes in another sample.
func (s *Sample) Add(other Sample) {
	s.latencies = append(s.latencies, other.latencies...)
	s.elapsed += other.elapsed
}

// Requests returns how many were timed.
func (s Sample) Requests() int { return len(s.latencies) }

// Mean returns the mean latency.
func (s Sample) Mean() time.Duration {
	var sum time.Duration
	for _, latency := range s.latencies {
		sum += latency
	}
	return sum / time.Duration(len(s.latencies))
}

// Percentile returns the least latency that the given percentage of requests did not exceed.
func (s Sample) Percentile(percent int) time.Duration {
	rank := (len(s.latencies)*percent + 99) / 100
	return slices.Sorted(slices.Values(s.latencies))[rank-1]
}

// Throughput returns requests a second.
func (s Sample) Throughput() float64 { return float64(len(s.latencies)) / s.elapsed.Seconds() }

// Ratio divides one time by another.
func Ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

// GeometricMean is the average for ratios.
func GeometricMean(ratios []float64) float64 {
	var logs float64
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	return math.Exp(logs / float64(len(ratios)))
}
