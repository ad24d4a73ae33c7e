package memory

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"syscall"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"github.com/ppilab/ppilab/interfaces"
)

// A Go program that is refused memory cannot recover. It prints one of these and
// a long trace, and exits with status 2, so its words are all there is to go by.
var lastWords = regexp.MustCompile(`(?m)^\s*(runtime|fatal error): .*(out of memory|cannot allocate memory|failed to create new OS thread)`)

// Explain replaces the trace of a process that ran into ulimit -v by the cause.
func Explain(err error) error {
	if limit, set := addressLimit(); set && err != nil && lastWords.MatchString(err.Error()) {
		return interfaces.Invalidf("the run needs more than its limit of %s of address space (ulimit -v); raise that, or ask for less", humanize.Bytes(uint64(limit)))
	}
	return err
}

// Relay sends what Go's runtime prints for this process through the given command,
// which runs [Filter]. It does so only under ulimit -v.
func Relay(filter *exec.Cmd) error {
	if _, set := addressLimit(); !set {
		return nil
	}
	// Only the filter is to read the pipe, and os.Stderr keeps to the real stream.
	from, to, err := os.Pipe()
	if err != nil {
		return err
	}
	defer from.Close()
	defer to.Close()
	filter.Stdin, filter.Stderr, filter.SysProcAttr = from, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := filter.Start(); err != nil {
		return err
	}
	stderr, err := unix.FcntlInt(os.Stderr.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	runtimeStream, os.Stderr = os.Stderr, os.NewFile(uintptr(stderr), "stderr")
	return unix.Dup2(int(to.Fd()), unix.Stderr)
}

// runtimeStream keeps the collector from closing the descriptor that the runtime prints to.
var runtimeStream *os.File //nolint:unused // it is only held

// Filter copies lines until they say that memory ran out, and then calls fail with the cause.
func Filter(from io.Reader, to io.Writer, fail func(error)) {
	lines := bufio.NewScanner(from)
	for lines.Scan() && !lastWords.MatchString(lines.Text()) {
		_, _ = fmt.Fprintln(to, lines.Text())
	}
	if lastWords.MatchString(lines.Text()) {
		fail(Explain(fmt.Errorf("%s", lines.Text())))
	}
	_, _ = io.Copy(io.Discard, from)
}
