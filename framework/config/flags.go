package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	fileFlag = "config"
	// setFlag is merged from all three sources, where any other flag takes one.
	setFlag = "set"
	// DataFlag takes NAME=FILE. A file may give it as a mapping too.
	DataFlag = "data"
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
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := Parse(text, path)
	if err != nil {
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

// The annotations of a flag.
const (
	rivalNote  = "ppilab-rival"
	filledNote = "ppilab-filled"
	outputNote = "ppilab-output"
)

// MarkRivals says that a flag and each of its rivals exclude each other, so that
// one from a stronger source keeps the other from being filled.
func MarkRivals(cmd *cobra.Command, flag string, rivals ...string) {
	mark := func(a, b string) {
		_ = cmd.Flags().SetAnnotation(a, rivalNote, append(cmd.Flag(a).Annotations[rivalNote], b))
	}
	for _, rival := range rivals {
		mark(flag, rival)
		mark(rival, flag)
	}
}

// Typed reports whether the flag was on the command line.
func Typed(flag *pflag.Flag) bool { return flag.Changed && flag.Annotations[filledNote] == nil }

func fill(flags *pflag.FlagSet, source func(*pflag.Flag) []string) error {
	var open []*pflag.Flag
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Name == setFlag || !flag.Changed && !slices.ContainsFunc(flag.Annotations[rivalNote], flags.Changed) {
			open = append(open, flag)
		}
	})
	for _, flag := range open {
		values := source(flag)
		if len(values) == 0 {
			continue
		}
		if err := checkNotReplaced(flag, values[0]); err != nil {
			return err
		}
		if flag.Name == setFlag {
			// What is already there comes last, and so wins.
			list := flag.Value.(pflag.SliceValue)
			_ = list.Replace(append(values, list.GetSlice()...))
			continue
		}
		if _, isList := flag.Value.(pflag.SliceValue); !isList && !IsPath(flag) {
			values = []string{strings.Join(values, ",")}
		}
		for _, value := range values {
			if err := flags.Set(flag.Name, value); err != nil {
				return err
			}
		}
		_ = flags.SetAnnotation(flag.Name, filledNote, []string{})
	}
	return nil
}

// MarkOutput says that the flag names a file which the command writes.
func MarkOutput(cmd *cobra.Command, flag string) {
	_ = cmd.Flags().SetAnnotation(flag, outputNote, []string{})
}

// IsOutput reports whether [MarkOutput] has marked the flag.
func IsOutput(flag *pflag.Flag) bool { return flag.Annotations[outputNote] != nil }

// checkNotReplaced keeps one command from overwriting the result of another that shares its config.
func checkNotReplaced(flag *pflag.Flag, path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && IsOutput(flag) {
		return fmt.Errorf("%s names %s, which exists; to replace it, type --%s on the command line", flag.Name, path, flag.Name)
	}
	return nil
}

// fromEnvironment splits settings at spaces and lists of paths as PATH is split.
func fromEnvironment(environment *viper.Viper, flag *pflag.Flag) []string {
	_, isList := flag.Value.(pflag.SliceValue)
	value := environment.GetString(flag.Name)
	switch {
	case flag.Name == DataFlag: // PPILAB_DATA names the folder of real data, for the tests and benchmarks
		return nil
	case isList && IsPath(flag) && !strings.HasPrefix(value, host.AttachPrefix):
		return filepath.SplitList(value)
	case isList && !IsPath(flag) || value == "":
		return strings.Fields(value)
	default:
		return []string{value}
	}
}

// IsPath reports whether the flag takes the name of a file or folder.
func IsPath(flag *pflag.Flag) bool {
	_, marked := flag.Annotations[cobra.BashCompFilenameExt]
	return marked
}

func fromFile(file *viper.Viper, flag *pflag.Flag, folder string) []string {
	if flag.Name == setFlag {
		return Assignments(file.Get(setFlag))
	}
	if flag.Name == DataFlag {
		return namedPaths(file.Get(DataFlag), folder)
	}
	values := texts(file.Get(flag.Name))
	if IsPath(flag) {
		for i, path := range values {
			values[i] = Within(folder, path)
		}
	}
	return values
}

// namedPaths returns a list of NAME=FILE, or a mapping of names to files, as such a list.
func namedPaths(value any, folder string) (named []string) {
	if mapping, isMapping := value.(map[string]any); isMapping {
		for _, name := range slices.Sorted(maps.Keys(mapping)) {
			for _, path := range texts(mapping[name]) {
				named = append(named, name+"="+Within(folder, path))
			}
		}
		return named
	}
	for _, item := range texts(value) {
		name, path, _ := strings.Cut(item, "=")
		named = append(named, name+"="+Within(folder, path))
	}
	return named
}
