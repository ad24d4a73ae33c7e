package main

import (
	"math"
	"os"
	"os/exec"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/predict/memory"
	"github.com/ppilab/ppilab/interfaces"
)

// limitMemory settles how much memory the run may use, and holds it to that.
func (a *app) limitMemory(cmd *cobra.Command) error {
	a.run.Memory = memory.Usable()
	if a.memory != "" {
		bytes, err := humanize.ParseBytes(a.memory)
		if err != nil || bytes > math.MaxInt64 {
			return interfaces.Invalidf("--memory takes a size such as 8GB, not %q", a.memory)
		}
		// One cell of a study that is too large must not end the others.
		if a.run.Memory = int64(bytes); bytes > 0 && !strings.Contains(cmd.CommandPath(), " bench") {
			memory.Watch(cmd.Context(), a.run.Memory, a.stop)
		}
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return memory.Relay(exec.Command(self, relayCommand, "--events", a.events))
}

// relayCommand is how a run starts this program again, to word its crash for want of memory.
const relayCommand = "relay"

func newRelay(a *app) *cobra.Command {
	return &cobra.Command{
		Use:              relayCommand,
		Hidden:           true,
		Args:             cobra.NoArgs,
		PersistentPreRun: func(*cobra.Command, []string) {},
		Run:              func(*cobra.Command, []string) { memory.Filter(os.Stdin, os.Stderr, a.console().Fail) },
	}
}
