package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// markPaths lets shells complete the flags, and a config file give them relative
// to itself. A flag that takes one file then refuses a second.
func markPaths(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		flag := cmd.Flag(name)
		flag.Annotations = map[string][]string{cobra.BashCompFilenameExt: nil}
		if _, repeatable := flag.Value.(pflag.SliceValue); !repeatable {
			flag.Value = &singlePath{Value: flag.Value}
		}
	}
}

type singlePath struct {
	pflag.Value
	given bool
}

func (p *singlePath) Set(path string) error {
	if p.given && path != p.String() {
		return fmt.Errorf("it takes one file, and already has %q", p.String())
	}
	p.given = true
	return p.Value.Set(path)
}

// A pathList is the value of a repeatable flag that adds to a request. It is a [pflag.SliceValue].
type pathList struct {
	add   func(value string) error
	clear func()
	given []string
}

func (p *pathList) Set(value string) error {
	if value == "" { // as a script passes a file that it does not have
		return nil
	}
	p.given = append(p.given, value)
	return p.add(value)
}

func (p *pathList) Replace(values []string) error {
	p.clear()
	p.given = nil
	for _, value := range values {
		if err := p.Set(value); err != nil {
			return err
		}
	}
	return nil
}

func (p *pathList) Append(value string) error { return p.Set(value) }
func (p *pathList) GetSlice() []string        { return p.given }
func (p *pathList) String() string            { return strings.Join(p.given, ",") }
func (p *pathList) Type() string              { return "stringArray" }

func addPathsFlag(cmd *cobra.Command, paths *[]string, name, usage string) {
	list := &pathList{clear: func() { *paths = nil }, add: func(path string) error {
		*paths = append(*paths, path)
		return nil
	}}
	cmd.Flags().Var(list, name, usage+"; repeatable")
	markPaths(cmd, name)
}

// addKindFlag adds the flag of a built-in input.
func addKindFlag(cmd *cobra.Command, r *input.Request, kind interfaces.InputKind) {
	list := &pathList{clear: func() { delete(r.Inputs, kind.Name) }, add: func(path string) error {
		r.Add(kind.Name, path)
		return nil
	}}
	cmd.Flags().Var(list, string(kind.Name), "a `FILE` of "+kind.Help+"; repeatable")
	markPaths(cmd, string(kind.Name))
}

func addPluginDataFlag(cmd *cobra.Command, r *input.Request) {
	var named []interfaces.Input
	list := &pathList{clear: func() { *r = r.Without(named...) }, add: func(value string) error {
		in, path, err := input.ParseData(value)
		if _, builtin := in.Builtin(); builtin {
			return fmt.Errorf("%s is built in, and --data is for plugins' own inputs; see --help for its flag", in)
		}
		named = append(named, in)
		r.Add(in, path)
		return err
	}}
	cmd.Flags().Var(list, config.DataFlag, "supply an input that a plugin declares, as `NAME=FILE`; repeatable")
	markPaths(cmd, config.DataFlag)
}

// valuesOf returns each value of a repeatable flag, or the only one of another.
func valuesOf(flag *pflag.Flag) []string {
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
