package synth

import (
	"math"
	"slices"
	"time"
)

const (
	firstYear    = 1992
	months       = 34 * 12
	yearlyGrowth = 0.06
)

// A calendar holds the serial number of each month's first paper, and then the number of papers.
type calendar []int

func newCalendar(papers int) calendar {
	grown := func(month int) float64 { return math.Expm1(yearlyGrowth * float64(month) / 12) }
	c := make(calendar, months+1)
	for month := range c {
		c[month] = int(math.Round(float64(papers) * grown(month) / grown(months)))
	}
	return c
}

// locate returns a paper's month, counted from the first, and its place in that month.
func (c calendar) locate(serial int) (month, place int) {
	next, _ := slices.BinarySearch(c, serial+1)
	return next - 1, serial - c[next-1]
}

func (c calendar) day(serial int) time.Time {
	month, place := c.locate(serial)
	return time.Date(firstYear, time.Month(month+1), 1+28*place/(c[month+1]-c[month]), 0, 0, 0, 0, time.UTC)
}
