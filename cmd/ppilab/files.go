package main

import (
	"bufio"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/console"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// files are what a command reads and writes.
type files struct {
	*app
	request input.Request
	output  string
	report  string

	hostReads []interfaces.Input // what the command has a use for, whatever the methods read
	saves     bool               // the method must offer to save what it learns

	ahead      func() (*input.Loaded, error) // awaits the reading that has already begun, if any
	loaded     *input.Loaded
	notesShown int
	coComplex  *interfaces.Sparse // edges for the drawings and graphs of complexes, or nil
}

func (f *files) load(cmd *cobra.Command) (data *interfaces.Dataset, err error) {
	if f.request.Announce = f.console().Sayf; f.ahead != nil {
		f.loaded, err = f.ahead()
	} else {
		f.loaded, err = input.Load(cmd.Context(), f.request)
	}
	if err != nil {
		return nil, err
	}
	f.showNotes()
	return f.loaded.Dataset, nil
}

// showNotes prints what reading has had to say since the last call.
func (f *files) showNotes() {
	for _, note := range f.loaded.Notes[f.notesShown:] {
		f.console().Say("", note)
	}
	f.notesShown = len(f.loaded.Notes)
}

// changesNoResult reports whether a flag only says how to run, or where the results go.
func changesNoResult(flag *pflag.Flag) bool {
	return config.IsOutput(flag) ||
		slices.Contains([]string{"output", "folder", "rerun", "config", "quiet", "events", "threads", "memory", "python", "start-timeout", "help"}, flag.Name)
}

func (f *files) provenance(cmd *cobra.Command, methods []predict.Method) provenance.Run {
	run := provenance.Run{Version: provenance.Version, Command: cmd.CommandPath(), Seed: f.run.Seed, Options: map[string]string{}, Methods: specsOf(methods)}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if value := flag.Value.String(); value != "" && value != "[]" && flag.Name != "seed" && !changesNoResult(flag) {
			run.Options[flag.Name] = value
		}
	})
	if f.loaded != nil {
		run.Inputs = slices.Clone(f.loaded.Files)
	}
	for _, file := range f.models {
		run.Inputs = append(run.Inputs, file.File)
	}
	return run
}

// result sets a table beside the data that it was predicted from.
func (f *files) result(table interfaces.Table) output.Result {
	if f.loaded == nil || f.loaded.Dataset == nil {
		return output.Result{Table: table}
	}
	return output.Result{Table: table, Data: f.loaded.Dataset, GeneNames: f.loaded.GeneNames(), CoComplex: f.coComplex}
}

// deliver writes the result to -o or to stdout.
func (f *files) deliver(cmd *cobra.Command, table interfaces.Table, methods []predict.Method, records []predict.Record) error {
	if f.request.GeneNames != "" {
		table = f.result(table).WithGeneNames()
	}
	if f.output == "" {
		return f.print(table)
	}
	return f.save(cmd, f.output, table, methods, records)
}

// deliverWith is [files.deliver] with the report, if one is asked for. That is written
// first, since a reader of stdout such as head ends the program, but cannot cost the result.
func (f *files) deliverWith(cmd *cobra.Command, table interfaces.Table, methods []predict.Method, records []predict.Record, writeReport func() error) error {
	var err error
	if f.report != "" {
		err = writeReport()
	}
	return errors.Join(f.deliver(cmd, table, methods, records), err)
}

func (f *files) save(cmd *cobra.Command, path string, table interfaces.Table, methods []predict.Method, records []predict.Record) error {
	metadata, err := provenance.Metadata(f.provenance(cmd, methods), records)
	if err != nil {
		return err
	}
	result := f.result(table)
	result.Metadata = metadata
	if err := result.Write(path); err != nil {
		return err
	}
	f.console().Sayf("wrote %d rows to %s", table.Len(), path)
	return nil
}

// print writes a table to stdout: aligned on a terminal, and otherwise as TSV.
func (a *app) print(table interfaces.Table) error {
	a.console().Settle()
	write := output.WriteTSV
	if console.IsTerminal(os.Stdout) {
		write = output.WriteAligned
	}
	stdout := bufio.NewWriter(os.Stdout)
	return errors.Join(write(stdout, table), stdout.Flush())
}
