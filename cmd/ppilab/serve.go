package main

import (
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/sdk"
	"github.com/ppilab/ppilab/plugins"
)

// serveCommand is how the host starts this program again, to serve the built-in plugins.
const serveCommand = "serve"

func newServe() *cobra.Command {
	return &cobra.Command{
		Use:    serveCommand,
		Hidden: true,
		Args:   cobra.NoArgs,
		// The host has already dealt with the user's flags, variables and config.
		PersistentPreRun: func(*cobra.Command, []string) {},
		Run: func(*cobra.Command, []string) {
			signal.Reset(syscall.SIGTERM)
			sdk.ServeWithPresets(plugins.Builtin())
		},
	}
}
