package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startStuckRun starts a run whose plugin ignores its context, and returns once it is stuck.
func startStuckRun(t *testing.T) (host *exec.Cmd, plugins []string, tmp string) {
	network := filepath.Join(t.TempDir(), "network.tsv")
	if err := os.WriteFile(network, []byte("A\tB\nB\tC\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tmp, err := os.MkdirTemp("/tmp", "short") //nolint:usetesting // a long one would not be used for sockets
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(tmp) })
	host = exec.CommandContext(t.Context(), "ppilab", "links", network, "--plugin", program(t, "outside"), "-p", "faulty", "--set", "faulty.fault=hang")
	host.Env = append(os.Environ(), "TMPDIR="+tmp)
	stderr, _ := host.StderrPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.Contains(lines.Text(), "last words"); {
		t.Log(lines.Text())
	}
	children, _ := exec.Command("pgrep", "-P", fmt.Sprint(host.Process.Pid)).Output()
	if plugins = strings.Fields(string(children)); len(plugins) != 2 {
		t.Fatalf("the plugin processes are %v", plugins)
	}
	return host, plugins, tmp
}

func running(pids []string) bool {
	states, _ := exec.Command("ps", "-o", "stat=", "-p", strings.Join(pids, ",")).Output()
	return strings.ContainsAny(string(states), "RSD")
}

func TestNothingOutlivesTheHost(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			host, plugins, tmp := startStuckRun(t)
			if err := host.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if _ = host.Wait(); host.ProcessState.ExitCode() != status {
				t.Errorf("the host ended with %v", host.ProcessState)
			}
			for patience := time.Now().Add(20 * time.Second); running(plugins) && time.Now().Before(patience); {
				time.Sleep(10 * time.Millisecond)
			}
			if left, _ := os.ReadDir(tmp); running(plugins) || len(left) > 0 {
				t.Errorf("running: %v; files: %v", running(plugins), left)
			}
		})
	}
}
