package main

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

// A flagDescription is what the Python package needs to make a keyword of a flag.
type flagDescription struct {
	Default    string           `json:"default"`
	Repeatable bool             `json:"repeatable"`
	Path       bool             `json:"path"`
	Shape      interfaces.Shape `json:"shape,omitempty"` // if it supplies a built-in input
}

// newDescribe prints every command's flags, and the built-in plugins, as JSON.
func newDescribe() *cobra.Command {
	return &cobra.Command{
		Use:    "describe",
		Hidden: true,
		Args:   cobra.NoArgs,
		// Neither variables nor a config may change what it says.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE: func(cmd *cobra.Command, _ []string) error {
			commands := map[string]map[string]flagDescription{}
			describeCommands(cmd.Root(), commands)
			builtin, _ := plugins.Builtin()
			return json.NewEncoder(os.Stdout).Encode(map[string]any{"commands": commands, "plugins": assemble.Descriptions(builtin)})
		},
	}
}

func describeCommands(parent *cobra.Command, commands map[string]map[string]flagDescription) {
	for _, cmd := range parent.Commands() {
		flags := map[string]flagDescription{}
		describe := func(flag *pflag.Flag) {
			_, repeatable := flag.Value.(pflag.SliceValue)
			_, path := flag.Annotations[cobra.BashCompFilenameExt]
			input, _ := interfaces.Input(flag.Name).Builtin()
			flags[flag.Name] = flagDescription{flag.DefValue, repeatable, path, input.Shape}
		}
		cmd.InheritedFlags().VisitAll(describe)
		cmd.LocalFlags().VisitAll(describe)
		commands[strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")] = flags
		describeCommands(cmd, commands)
	}
}
