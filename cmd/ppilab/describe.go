package main

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

// A flagDescription is what the Python package needs to make a keyword of a flag.
type flagDescription struct {
	Repeatable bool             `json:"repeatable"`
	Path       bool             `json:"path"`
	Shape      interfaces.Shape `json:"shape,omitempty"` // if it supplies a built-in input
}

// newDescribe prints every command's flags, and the built-in plugins, as JSON.
// It first refuses a model file that this release cannot read.
func newDescribe() *cobra.Command {
	return &cobra.Command{
		Use:    "describe [MODEL]",
		Hidden: true,
		Args:   cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, models []string) error {
			for _, path := range models {
				if _, err := predict.ReadModel(path); err != nil {
					return err
				}
			}
			commands := map[string]map[string]flagDescription{}
			describeCommands(cmd.Root(), commands)
			builtin, presets := plugins.Builtin()
			return json.NewEncoder(os.Stdout).Encode(map[string]any{
				"commands": commands, "plugins": assemble.Descriptions(builtin), "presets": presets,
				"defaults": map[string]string{"links": predict.FindLinks.Default(), "complexes": predict.FindComplexes.Default(), "embed": predict.Embed.Default()},
			})
		},
	}
}

// newPluginsInputs prints the inputs that outside plugins declare, as JSON.
func newPluginsInputs(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    "inputs",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := a.resolverOfAll(cmd.Context()); err != nil {
				return err
			}
			return json.NewEncoder(os.Stdout).Encode(a.host.Catalog.Inputs())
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
			flags[flag.Name] = flagDescription{repeatable, path, input.Shape}
		}
		cmd.InheritedFlags().VisitAll(describe)
		cmd.LocalFlags().VisitAll(describe)
		commands[strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")] = flags
		describeCommands(cmd, commands)
	}
}
