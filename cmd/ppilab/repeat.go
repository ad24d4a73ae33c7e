package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/output/report"
)

// commandToRepeat spells out what was typed and what variables and the config file
// added. It leaves out where the results went, so that running it overwrites nothing.
func (a *app) commandToRepeat(cmd *cobra.Command, alsoKept ...string) report.Command {
	kept := append([]string{"python", "start-timeout"}, alsoKept...)
	call := strings.Fields(cmd.CommandPath())
	for _, argument := range cmd.Flags().Args() {
		if strings.HasPrefix(argument, "-") && argument != source.Stdin {
			argument = "./" + argument
		}
		call = append(call, argument)
	}
	command := report.Command{Parts: [][]string{call}}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		given := flag.Changed || flag.Name == "set" // a config's settings are merged without marking the flag
		if given && (slices.Contains(kept, flag.Name) || !changesNoResult(flag)) {
			command.Parts = append(command.Parts, flagWords(flag)...)
		}
	})
	if a.events == "json" {
		command.Caveat = "A program such as Python made this call. Tables and plugins that it passed from memory must first be saved as files."
	} else if slices.Contains(slices.Concat(command.Parts...), source.Stdin) {
		command.Caveat = "The file named - was piped in."
	}
	return command
}

// flagWords returns the flag once for each of its values.
func flagWords(flag *pflag.Flag) (parts [][]string) {
	name := "--" + flag.Name
	for _, value := range valuesOf(flag) {
		if flag.Value.Type() == "stringSlice" && strings.ContainsAny(value, `,"`) {
			value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"` // such a flag reads CSV
		}
		switch flag.NoOptDefVal {
		case "":
			parts = append(parts, []string{name, value})
		case value:
			parts = append(parts, []string{name})
		default:
			parts = append(parts, []string{name + "=" + value})
		}
	}
	return parts
}
