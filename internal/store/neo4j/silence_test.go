package neo4j

import (
	"testing"
	"time"
)

func TestOnlyAnUnbrokenRecentSilenceCounts(t *testing.T) {
	// Each character is a second: a poll that failed (x), one that was answered (o), or none.
	for polls, want := range map[string]bool{
		"": false, "oooooo": false, "oxxxxx": false, "xxxxxx": true, "x.x.x.x": true, "xxxxxxo": false,
		"xxxoxxx": false, "xxxxxx..": true, "xxxxxx....": false, "x.....x": false,
	} {
		var heard silence
		now := time.Now()
		for _, poll := range polls {
			if now = now.Add(time.Second); poll != '.' {
				heard.note(poll == 'o', now)
			}
		}
		if got := heard.hasLasted(patience, now); got != want {
			t.Errorf("%q: got %v", polls, got)
		}
	}
}
