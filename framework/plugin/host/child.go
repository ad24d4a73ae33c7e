package host

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A child runs a command for go-plugin. Unlike go-plugin's own runner, it gives
// the command a process group, so that whatever it spawns ends with it, and a
// stdin that closes when the host dies.
type child struct {
	cmd            *exec.Cmd
	stdout, stderr io.ReadCloser
	exited         chan struct{}

	mutex  sync.Mutex
	group  int
	killed bool
	state  *os.ProcessState
}

func newChild(cmd *exec.Cmd) *child { return &child{cmd: cmd, exited: make(chan struct{})} }

func (c *child) Start(context.Context) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.killed {
		return errors.New("it was stopped")
	}
	// The command keeps the writing end open until it has been waited for.
	if _, err := c.cmd.StdinPipe(); err != nil {
		return err
	}
	stdout, stdoutWriter := io.Pipe()
	stderr, stderrWriter := io.Pipe()
	c.stdout, c.stderr, c.cmd.Stdout, c.cmd.Stderr = stdout, stderr, stdoutWriter, stderrWriter
	// A process that the plugin left behind may still hold its pipes.
	c.cmd.WaitDelay = 50 * time.Millisecond
	if err := c.cmd.Start(); err != nil {
		return err
	}
	c.group = c.cmd.Process.Pid
	go func() {
		_ = c.cmd.Wait()
		c.mutex.Lock()
		c.state = c.cmd.ProcessState
		_ = syscall.Kill(-c.group, syscall.SIGKILL)
		c.mutex.Unlock()
		_, _ = stdoutWriter.Close(), stderrWriter.Close()
		close(c.exited)
	}()
	return nil
}

func (c *child) started() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.group != 0
}

func (c *child) kill() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.state != nil {
		return
	}
	if c.killed = true; c.group != 0 {
		_ = syscall.Kill(-c.group, syscall.SIGKILL)
	}
}

// ending says how the process ended, unless that was the host's doing or it
// was asked to and did so cleanly.
func (c *child) ending(asked bool) string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.state == nil || c.killed && !c.state.Exited() || asked && c.state.Success() {
		return ""
	}
	if status, _ := c.state.Sys().(syscall.WaitStatus); status.Signal() == syscall.SIGKILL {
		return c.state.String() + ", which often means that memory ran out"
	}
	return c.state.String()
}

func (c *child) Kill(context.Context) error {
	c.kill()
	return nil
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

func (c *child) ID() string                      { return strconv.Itoa(c.group) }
func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) Stdout() io.ReadCloser           { return c.stdout }
func (c *child) Stderr() io.ReadCloser           { return c.stderr }
func (c *child) Diagnose(context.Context) string { return "" }

func (c *child) PluginToHost(network, address string) (string, string, error) {
	if network != "unix" {
		return "", "", errors.New("it must listen on a unix socket")
	}
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
