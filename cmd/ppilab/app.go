package main

import (
	"context"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/console"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// maxThreads is above any one machine's cores; each thread has buffers of its own.
const maxThreads = 4096

// An app is the flags that every command has, and what one invocation holds open.
type app struct {
	run          assemble.Run
	memory       string
	quiet        bool
	events       string
	plugins      []string
	settings     []string
	python       string
	startTimeout time.Duration

	started     bool // the command line was well formed
	makeConsole sync.Once
	theConsole  *console.Console
	host        *host.Host
	models      []*predict.ModelFile
	stop        context.CancelCauseFunc // ends the run, for a reason
}

func (a *app) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.Uint64Var(&a.run.Seed, "seed", 1, "the seed of all randomness")
	flags.IntVar(&a.run.Threads, "threads", 0, "threads to use, which never changes a result (default all)")
	flags.StringVar(&a.memory, "memory", "", "refuse a job that needs more than this `SIZE`, such as 8GB (default the machine's)")
	flags.String("config", "", "a YAML, TOML or JSON `FILE` with values for these flags")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print only errors on stderr")
	flags.StringVar(&a.events, "events", "text", "how progress, notes and errors are printed: text, or json for programs")
	flags.StringArrayVar(&a.plugins, "plugin", nil, "add the plugins of an executable or .py `FILE`, or of unix:SOCKET; repeatable")
	flags.StringArrayVar(&a.settings, "set", nil, "set `PLUGIN.PARAM=VALUE`, or make a preset with NAME.use=PLUGIN; repeatable")
	flags.StringVar(&a.python, "python", "", "the `PROGRAM` that runs Python plugins (default python3)")
	flags.DurationVar(&a.startTimeout, "start-timeout", host.DefaultStartTimeout, "how long a plugin may take to start")
	markPaths(root, "config", "plugin")
}

// prepare runs before every command.
func (a *app) prepare(cmd *cobra.Command, _ []string) error {
	a.started = true
	if err := config.Apply(cmd); err != nil {
		return err
	}
	if a.events != "text" && a.events != "json" {
		return interfaces.Invalidf("--events is text or json, not %q", a.events)
	}
	if a.run.Threads < 0 || a.run.Threads > maxThreads {
		return interfaces.Invalidf("--threads is from 1 to %d, not %d", maxThreads, a.run.Threads)
	}
	if a.run.Threads > 0 {
		runtime.GOMAXPROCS(a.run.Threads)
	}
	a.run.Threads = runtime.GOMAXPROCS(0)
	return a.limitMemory(cmd)
}

func (a *app) console() *console.Console {
	a.makeConsole.Do(func() { a.theConsole = console.New(os.Stderr, a.quiet, a.events == "json") })
	return a.theConsole
}

// env is the environment of the host's own work.
func (a *app) env() interfaces.Env { return a.run.Env("", a.console().Hear) }

// finish stops the plugins, and adds to an error what they have to say about it.
func (a *app) finish(err error) error {
	a.console().Settle()
	if a.host != nil {
		a.host.Close()
		err = a.host.Explain(err)
	}
	return err
}
