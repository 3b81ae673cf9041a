package rig

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for citemap.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "show-settings" {
		dotEnv, _ := os.ReadFile(".env")
		fmt.Println(os.Environ(), string(dotEnv))
		time.Sleep(50 * time.Millisecond)
		return
	}
	os.Exit(m.Run())
}

func showSettings(t *testing.T, env ...string) Run {
	self, _ := os.Executable()
	r, err := New(Options{Citemap: self})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	p, err := r.process(t.Context(), env, r.Citemap, "show-settings")
	if err != nil {
		t.Fatal(err)
	}
	run, err := p.run()
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestADevelopersSettingsReachNoProcess(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile(".env", []byte("NEO4J_PASSWORD=developers-own"), 0o600)
	for _, name := range []string{"NEO4J_URI", "CITEMAP_DB", "APOLLO_KEY", "NODE_OPTIONS"} {
		t.Setenv(name, "developers-own")
	}
	seen := string(showSettings(t, "NEO4J_DATABASE=the-rigs").Output)
	if leaked, given := strings.Contains(seen, "developers-own"), strings.Contains(seen, "the-rigs"); leaked || !given {
		t.Errorf("the process saw the developer's settings: %v; the rig's: %v", leaked, given)
	}
}

func TestPeakMemoryIsNotTheParents(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is measured only on Linux")
	}
	const ballastSize = 200 << 20
	ballast := bytes.Repeat([]byte{1}, ballastSize)
	if peak := showSettings(t).PeakMemory; peak <= 0 || peak >= ballastSize {
		t.Errorf("the child's peak is %d bytes beside a parent of %d", peak, ballastSize)
	}
	runtime.KeepAlive(ballast)
}
