package host

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"

	"github.com/ppilab/ppilab/framework/plugin/wire"
)

// gracePeriod is how long a process has to exit when asked. Ctrl-C must stop
// everything within a second.
const gracePeriod = 400 * time.Millisecond

// A process is one running plugin program.
type process struct {
	program
	client  *plugin.Client
	child   *child
	printed *tail
	timeout time.Duration
	socket  string
	peak    int64
	asked   bool // to exit
}

func newProcess(prog program, options Options, runFolder string) *process {
	p := &process{program: prog, printed: &tail{}, timeout: options.StartTimeout}
	if options.Printed != nil && !prog.builtin {
		p.printed.onLine = func(line string) { options.Printed(prog.label, line) }
	}
	cmd := exec.Command(prog.argv[0], prog.argv[1:]...)
	cmd.SysProcAttr = attributes(prog.builtin)
	p.child = newChild(cmd)
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          plugin.PluginSet{},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     options.StartTimeout,
		Stderr:           p.printed,
		Logger:           hclog.NewNullLogger(),
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: runFolder},
		RunnerFunc: func(_ hclog.Logger, prepared *exec.Cmd, _ string) (runner.Runner, error) {
			cmd.Env = append(prepared.Env, plugin.EnvUnixSocketDir+"="+runFolder, wire.RunFolderVariable+"="+runFolder) //nolint:gocritic // prepared is only a template
			cmd.Env = append(cmd.Env, threadLimits(options.Threads)...)
			return p.child, nil
		},
	})
	return p
}

// threadLimits holds libraries to the run's thread count too, so that timings are fair.
func threadLimits(threads int) []string {
	var limits []string
	if threads > 0 {
		for _, name := range []string{"GOMAXPROCS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"} {
			limits = append(limits, name+"="+strconv.Itoa(threads))
		}
	}
	return limits
}

func (p *process) start(ctx context.Context) error {
	defer context.AfterFunc(ctx, p.child.kill)()
	began := time.Now()
	address, err := p.client.Start()
	if err == nil {
		p.socket = address.String()
		p.printed.started()
		return nil
	}
	p.awaitExit(gracePeriod)
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	rubbish, unrecognised := strings.CutPrefix(firstLine, "Unrecognized remote plugin message: ")
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case time.Since(began) >= p.timeout:
		return fmt.Errorf("it sent no handshake within %v; if it is only slow to load, raise --start-timeout", p.timeout)
	case unrecognised && rubbish == "":
		return errors.New("it stopped while it was loading")
	case unrecognised:
		return fmt.Errorf("it printed %.200q in place of the handshake; nothing may be printed on stdout before serving", rubbish)
	default:
		return errors.New(firstLine)
	}
}

// hasExited is true once the process has ended and all that it printed is in.
func (p *process) hasExited() bool { return p.client.Exited() }

func (p *process) awaitExit(limit time.Duration) bool {
	return await(limit, func() bool { return !p.child.started() || p.hasExited() })
}

// await reports whether the condition came true in time.
func await(limit time.Duration, condition func() bool) bool {
	for deadline := time.Now().Add(limit); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// stop reports whether the process exited when asked.
func (p *process) stop(client *wire.Client) bool {
	// Linux tells the peak while a process runs, and macOS once it has ended.
	p.peak = p.peakMemory()
	defer func() { p.peak = max(p.peak, p.peakMemory()) }()
	ctx, cancel := context.WithTimeout(context.Background(), gracePeriod)
	defer cancel()
	if p.socket != "" && !p.hasExited() {
		p.asked = true
		// The process may be gone before it can answer.
		_ = client.Shutdown(ctx, p.socket)
	}
	deadline, _ := ctx.Deadline()
	exited := p.awaitExit(time.Until(deadline))
	p.child.kill()
	p.awaitExit(gracePeriod)
	return exited
}

// died reports whether the process has ended of its own accord.
func (p *process) died() bool { return p.hasExited() && p.child.ending(p.asked) != "" }

func (p *process) postMortem() string {
	var report []string
	if p.died() {
		report = append(report, fmt.Sprintf("The process of %s ended with %s.", p.label, p.child.ending(p.asked)))
	}
	if printed := p.printed.String(); printed != "" {
		report = append(report, fmt.Sprintf("The stderr of %s ends with:\n%s", p.label, printed))
	}
	return strings.Join(report, "\n")
}
