package service

import (
	"net/http"
	"strconv"
	"time"
)

// How often a request is sent before its failure stands. Pauses double from a
// second, so a busy service gets about a minute.
const (
	attemptsWhenBusy   = 7
	attemptsWhenFaulty = 3
)

// pauseAfter says whether and when to send a request again. It notes in the
// failure a wait that is too long.
func (c *Caller) pauseAfter(failure *Error, header http.Header, attempt int) (pause time.Duration, again bool) {
	asked, attempts := retryAfter(header), attemptsWhenFaulty
	switch {
	case failure.Status == http.StatusTooManyRequests, failure.Status >= http.StatusInternalServerError && asked > 0:
		attempts = attemptsWhenBusy
	case failure.Status != 0 && failure.Status < http.StatusInternalServerError:
		return 0, false
	}
	if asked > c.config.MaxWait {
		failure.Wait = asked
		return 0, false
	}
	backoff := min(time.Second<<(attempt-1), c.config.MaxWait)
	return max(asked, backoff, c.rules.Gap), attempt < attempts
}

// retryAfter reads a number of seconds or a date, and returns 0 for neither.
func retryAfter(header http.Header) time.Duration {
	const year = 365 * 24 * 60 * 60
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	when, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	// By the service's own clock, if it tells the time.
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return max(0, when.Sub(now))
	}
	return max(0, time.Until(when))
}

// statedGap returns the gap that Crossref's headers ask for, or else the usual one.
func statedGap(header http.Header, usual time.Duration) time.Duration {
	limit, _ := strconv.Atoi(header.Get("X-Rate-Limit-Limit"))
	interval, _ := time.ParseDuration(header.Get("X-Rate-Limit-Interval"))
	if limit <= 0 || interval <= 0 {
		return usual
	}
	return interval / time.Duration(limit)
}
