// Package config fills the flags that the user did not type from PPILAB_*
// variables, and those still open from a config file.
package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/ppilab/ppilab/framework/host"
	"github.com/ppilab/ppilab/framework/suggest"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	fileFlag = "config"
	// setFlag is merged from all three sources, where any other flag takes one.
	setFlag = "set"
)

// Apply fills the open flags of cmd. A file may hold the flags of any command, so
// that one file serves them all. The paths in it, which are the flags marked as
// file names, are relative to its folder.
func Apply(cmd *cobra.Command) error {
	environment := viper.New()
	environment.SetEnvPrefix("PPILAB")
	environment.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	environment.AutomaticEnv()
	if err := fill(cmd.Flags(), func(flag *pflag.Flag) []string { return fromEnvironment(environment, flag) }); err != nil {
		return interfaces.Invalidf("a PPILAB_ variable: %w", err)
	}
	path := cmd.Flags().Lookup(fileFlag).Value.String()
	if path == "" {
		return nil
	}
	file, err := read(path, allFlags(cmd.Root()))
	if err == nil {
		err = fill(cmd.Flags(), func(flag *pflag.Flag) []string { return fromFile(file, flag, filepath.Dir(path)) })
	}
	if err != nil {
		return interfaces.Invalidf("%s: %w", path, err)
	}
	return nil
}

func read(path string, known []string) (*viper.Viper, error) {
	file := viper.New()
	file.SetConfigFile(path)
	if err := file.ReadInConfig(); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(file.AllSettings())) {
		if !slices.Contains(known, key) {
			return nil, fmt.Errorf("unknown key %q; %s", key, suggest.Hint(key, known, "the keys are the flags' names"))
		}
	}
	return file, nil
}

func allFlags(cmd *cobra.Command) []string {
	var names []string
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	for _, sub := range cmd.Commands() {
		names = append(names, allFlags(sub)...)
	}
	return names
}

func fill(flags *pflag.FlagSet, source func(*pflag.Flag) []string) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		values := source(flag)
		list, isList := flag.Value.(pflag.SliceValue)
		switch {
		case err != nil || len(values) == 0:
		case flag.Name == setFlag:
			err = list.Replace(append(values, list.GetSlice()...))
		case flag.Changed:
		case isList:
			flag.Changed, err = true, list.Replace(values)
		default:
			err = flags.Set(flag.Name, strings.Join(values, ","))
		}
	})
	return err
}

func fromEnvironment(environment *viper.Viper, flag *pflag.Flag) []string {
	if _, isList := flag.Value.(pflag.SliceValue); isList || !environment.IsSet(flag.Name) {
		return environment.GetStringSlice(flag.Name)
	}
	return []string{environment.GetString(flag.Name)}
}

func fromFile(file *viper.Viper, flag *pflag.Flag, folder string) []string {
	if flag.Name == setFlag {
		return Assignments(file.Get(setFlag))
	}
	values := texts(file.Get(flag.Name))
	if _, isPath := flag.Annotations[cobra.BashCompFilenameExt]; isPath {
		for i, path := range values {
			values[i] = Within(folder, path)
		}
	}
	return values
}

// Within returns a path from a config file as seen from the working directory.
func Within(folder, path string) string {
	if path == "" || path == "-" || filepath.IsAbs(path) || strings.HasPrefix(path, host.AttachPrefix) {
		return path
	}
	return filepath.Join(folder, path)
}

// Assignments returns a config's settings, a list of "rf.max_depth=3" or a
// mapping of any depth, in the form of --set.
func Assignments(settings any) []string {
	mapping, isMapping := settings.(map[string]any)
	if !isMapping {
		return texts(settings)
	}
	var assignments []string
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		if _, nested := mapping[key].(map[string]any); nested {
			for _, below := range Assignments(mapping[key]) {
				assignments = append(assignments, key+"."+below)
			}
		} else if values := texts(mapping[key]); len(values) > 0 {
			assignments = append(assignments, key+"="+strings.Join(values, ","))
		} else {
			assignments = append(assignments, key+"="+interfaces.None)
		}
	}
	return assignments
}

func texts(value any) []string {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		var all []string
		for _, item := range value {
			all = append(all, texts(item)...)
		}
		return all
	default:
		return []string{fmt.Sprint(value)}
	}
}
