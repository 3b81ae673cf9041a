package rig

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// Unknown stands for a size that needs Linux's /proc.
const Unknown = -1

// Fields of /proc/PID/status.
const (
	resident     = "VmRSS"
	peakResident = "VmHWM"
)

func memoryOf(pid int, field string) int64 {
	return bytesIn(fmt.Sprintf("/proc/%d/status", pid), field)
}

func bytesIn(path, field string) int64 {
	var kilobytes int64
	if _, err := fmt.Sscan(procField(path, field), &kilobytes); err != nil {
		return Unknown
	}
	return kilobytes << 10
}

// procField returns the value on a file's first "field: value" line, or "".
func procField(path, field string) string {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == field {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// watchMemory samples a field until the returned function is called for the
// highest value. The samples thin out with time, to leave the processors alone.
func watchMemory(pid int, field string) (highest func() int64) {
	stop, result := make(chan struct{}), make(chan int64)
	go func() {
		began, most := time.Now(), int64(Unknown)
		for {
			most = max(most, memoryOf(pid, field))
			select {
			case <-time.After(min(time.Millisecond+time.Since(began)/200, 50*time.Millisecond)):
			case <-stop:
				result <- max(most, memoryOf(pid, field))
				return
			}
		}
	}()
	return func() int64 {
		close(stop)
		return <-result
	}
}
