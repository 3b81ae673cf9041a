package table_test

import (
	"fmt"
	"strings"
	"testing"

	"citemap/loader/internal/format/formattest"
)

func BenchmarkEdgeList(b *testing.B) {
	const rows = 200_000
	for name, id := range map[string]string{"keys": "%07d", "arXiv": "2101.%05d", "DOIs": "10.5555/journal.%d"} {
		var content strings.Builder
		content.WriteString("citing,cited\n")
		for i := range rows {
			fmt.Fprintf(&content, id+","+id+"\n", i/13, i*7919%99_999)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, err := formattest.Read(defaults.DetectDelimited, content.String()); err != nil || len(got.Records) != rows {
					b.Fatalf("read %d rows: %v", len(got.Records), err)
				}
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
