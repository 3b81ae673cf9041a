package neo4j

import (
	"testing"
	"time"
)

func TestOnlyAnUnbrokenRecentStreakCounts(t *testing.T) {
	// Each character is a second: a poll that failed (x), one that was answered (o), or none.
	for polls, want := range map[string]bool{
		"": false, "oooooo": false, "oxxxxx": false, "xxxxxx": true, "x.x.x.x": true, "xxxxxxo": false,
		"xxxoxxx": false, "xxxxxx..": true, "xxxxxx....": false, "x.....x": false,
	} {
		var failures streak
		now := time.Now()
		for _, poll := range polls {
			if now = now.Add(time.Second); poll != '.' {
				failures.note(poll == 'x', now)
			}
		}
		if got := failures.hasLasted(5*time.Second, now); got != want {
			t.Errorf("%q: got %v", polls, got)
		}
	}
}
