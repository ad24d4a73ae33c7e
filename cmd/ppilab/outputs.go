package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// markOutputs is [markPaths] for files that the command writes, which [files.checkOutputs] then checks.
func markOutputs(cmd *cobra.Command, flags ...string) {
	markPaths(cmd, flags...)
	for _, flag := range flags {
		config.MarkOutput(cmd, flag)
	}
}

func (f *files) addOutputFlag(cmd *cobra.Command, endings string) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `FILE`: .arrow, .parquet, .tsv, .csv, .json, .xlsx"+endings+" (default TSV on stdout)")
	markOutputs(cmd, "output")
}

// check takes the NETWORK arguments, and then checks the outputs.
func (f *files) check(cmd *cobra.Command, args []string, content output.Content) error {
	if err := takeNetworks(cmd, args, &f.request); err != nil {
		return err
	}
	return f.checkOutputs(cmd, content)
}

// checkOutputs refuses, before any work is done, an output that cannot be written, or
// that would replace an input or another output. The content is that of -o.
func (f *files) checkOutputs(cmd *cobra.Command, content output.Content) error {
	inputs := slices.Concat(f.request.Paths(), cmd.Flags().Args())
	var outputs []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if config.IsPath(flag) && !config.IsOutput(flag) {
			inputs = append(inputs, valuesOf(flag)...)
		} else if config.IsOutput(flag) && flag.Value.String() != "" {
			outputs = append(outputs, flag)
		}
	})
	taken := map[string]bool{}
	for _, flag := range outputs {
		path := flag.Value.String()
		if err := cmp.Or(checkEnding(flag.Name, path, content), output.CheckPlace(path, inputs)); err != nil {
			return err
		}
		if taken[output.Resolve(path)] {
			return interfaces.Invalidf("%s is named for two outputs, and one would be lost; choose another name", path)
		}
		taken[output.Resolve(path)] = true
	}
	return nil
}

func checkEnding(flag, path string, content output.Content) error {
	switch flag {
	case "output":
		return output.CheckEnding(path, content)
	case "network-out":
		return output.CheckEnding(path, output.Links)
	case "scores", "reconnection", "training-table":
		return output.CheckEnding(path, output.AnyTable)
	case "report":
		if ending := strings.ToLower(filepath.Ext(path)); ending != ".html" && ending != ".htm" {
			return interfaces.Invalidf("%s: a report is a web page, so its name must end in .html", path)
		}
	}
	return nil
}
