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

// crashStarts are how Go and Python begin their last words.
var crashStarts = []string{"panic: ", "fatal error: ", "Fatal Python error: "}

// A tail keeps the telling lines of what a process prints. It does not pass on
// those that the error of a crash or of a failed start will show.
type tail struct {
	onLine func(string)

	mutex   sync.Mutex
	partial []byte
	crash   []string
	lines   []string
	serving bool
	held    []string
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
	crashing := len(t.crash) > 0 || slices.ContainsFunc(crashStarts, func(start string) bool { return strings.HasPrefix(line, start) })
	if crashing && len(t.crash) < headLines {
		t.crash = append(t.crash, line)
	}
	t.lines = append(t.lines[max(0, len(t.lines)-tailLines+1):], line)
	if t.onLine != nil && !crashing {
		t.held = append(t.held, line)
		t.passOn()
	}
}

func (t *tail) passOn() {
	for len(t.held) > tailLines || t.serving && len(t.held) > 0 {
		t.onLine(t.held[0])
		t.held = t.held[1:]
	}
}

// started tells that the process has got as far as serving.
func (t *tail) started() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.serving = true
	t.passOn()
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
