package neo4j

import (
	"sync"
	"time"
)

// silence is what the polls of Version have learnt about a server that does not
// answer. One that is starting, stopping or frozen takes connections and says
// nothing, which a call alone cannot tell from a slow query.
type silence struct {
	mu sync.Mutex
	// first and last are the ends of the latest run of failed polls, or zero.
	first, last time.Time
}

const (
	// patience leaves time for a pause of Neo4j's collector or a change of leader. After it, calls fail at once.
	patience = 5 * time.Second
	// newsLasts keeps a process that has stopped polling from failing for ever.
	newsLasts = 3 * time.Second
)

func (s *silence) note(answered bool, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case answered:
		s.first, s.last = time.Time{}, time.Time{}
	case now.Sub(s.last) > newsLasts:
		s.first, s.last = now, now
	default:
		s.last = now
	}
}

// hasLasted reports whether the polls are failing now, and have been for at least so long.
func (s *silence) hasLasted(least time.Duration, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return now.Sub(s.last) <= newsLasts && s.last.Sub(s.first) >= least
}
