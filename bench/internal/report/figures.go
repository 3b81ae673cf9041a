package report

import (
	"math"
	"strconv"
	"time"
)

// Count writes a whole number with commas.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Number writes about three significant digits, which is more than timings repeat to.
func Number(x float64) string {
	switch {
	case x >= 100:
		return Count(int(math.Round(x)))
	case x >= 10:
		return strconv.FormatFloat(x, 'f', 1, 64)
	case x >= 1:
		return strconv.FormatFloat(x, 'f', 2, 64)
	default:
		return strconv.FormatFloat(x, 'f', 3, 64)
	}
}

// Times writes a ratio.
func Times(ratio float64) string { return Number(ratio) + "×" }

// Milliseconds writes a time without its unit.
func Milliseconds(d time.Duration) string { return Number(d.Seconds() * 1000) }

// Duration writes a time in the unit that suits it.
func Duration(d time.Duration) string {
	if d < time.Second {
		return Milliseconds(d) + " ms"
	}
	return Number(d.Seconds()) + " s"
}

// Megabytes writes a size in millions of bytes. A negative size is one that could not be measured.
func Megabytes(bytes int64) string {
	if bytes < 0 {
		return "Linux only"
	}
	return Count(int((bytes+500_000)/1_000_000)) + " MB"
}
