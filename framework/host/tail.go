package host

import (
	"slices"
	"strings"
	"sync"
)

const (
	// A Go panic gives its cause first and a Python traceback last, so both ends are kept.
	headLines = 8
	tailLines = 25
	lineBytes = 500
)

// A tail keeps the telling lines of what a process prints.
type tail struct {
	onLine func(string)

	mutex   sync.Mutex
	partial []byte
	crash   []string
	lines   []string
}

func (t *tail) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, b := range text {
		if b == '\n' {
			t.add(string(t.partial))
			t.partial = t.partial[:0]
		} else if len(t.partial) < lineBytes {
			t.partial = append(t.partial, b)
		}
	}
	return len(text), nil
}

func (t *tail) add(line string) {
	crashing := len(t.crash) > 0 || strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	if crashing && len(t.crash) < headLines {
		t.crash = append(t.crash, line)
	}
	t.lines = append(t.lines[max(0, len(t.lines)-tailLines+1):], line)
	if t.onLine != nil && !crashing {
		t.onLine(line)
	}
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	lines := t.lines
	if len(t.crash) > 0 && !slices.Contains(lines, t.crash[0]) {
		lines = slices.Concat(t.crash, []string{"..."}, lines)
	}
	if len(lines) == 0 {
		return ""
	}
	return "  " + strings.Join(lines, "\n  ")
}
