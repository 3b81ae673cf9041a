package discover

import "testing"

func TestNamesThatWouldShareAnIDAreToldApart(t *testing.T) {
	inUse := names{}
	for _, step := range [][2]string{
		{"Gödel's proof", "Gödel's proof"}, {"Godel's proof", "Godel's proof (2)"}, {"GODELS PROOF", "GODELS PROOF (3)"},
	} {
		if got := inUse.claim(nil, step[0]); got != step[1] {
			t.Errorf("got %q, want %q", got, step[1])
		}
	}
}
