package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/interfaces"
)

// The groups of commands in the help.
const (
	groupPredict = "predict"
	groupCompare = "compare"
	groupFiles   = "files"
	groupPlugins = "plugins"
)

func newRoot(a *app) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "ppilab",
		Short: "Predict protein interactions and protein complexes from a network",
		Long: `ppilab predicts protein interactions and protein complexes from a sparse, noisy network.

Results go to stdout or to -o FILE, and notes to stderr. A flag beats its
PPILAB_* variable, which beats the file given with --config.`,
		Example: `  ppilab demo
  ppilab links network.tsv -o new.tsv
  ppilab complexes network.tsv --known complexes.gmt -o found.gmt
  ppilab evaluate links network.tsv -p stack -p l3`,
		Version:           provenance.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.prepare,
	}
	a.addFlags(root)
	root.InitDefaultHelpFlag() // or Cobra takes the word after --help for its value
	showHelpSections(root)
	root.AddGroup(
		&cobra.Group{ID: groupPredict, Title: "Predict:"},
		&cobra.Group{ID: groupCompare, Title: "Compare methods:"},
		&cobra.Group{ID: groupFiles, Title: "Files:"},
		&cobra.Group{ID: groupPlugins, Title: "Plugins:"},
	)
	root.AddCommand(
		newDemo(a), newLinks(a), newComplexes(a), newMembers(a), newEmbed(a), newEnrich(a),
		newEvaluate(a), newSplit(a), newBench(a),
		newInspect(a), newConvert(a), newFetch(a),
		newPlugins(a), newServe(), newRelay(a), newDescribe(),
	)
	return root
}

// parent makes cmd a command that only holds others.
func parent(cmd *cobra.Command, children ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(children...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		return interfaces.Invalidf("%s has no command %q; %s", cmd.Name(), args[0], suggest.Hint(args[0], names, "choose from "+strings.Join(names, ", ")))
	}
	return cmd
}
