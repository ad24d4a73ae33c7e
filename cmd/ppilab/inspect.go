package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
)

type inspectCommand struct{ files }

func newInspect(a *app) *cobra.Command {
	c := &inspectCommand{files{app: a}}
	formats := ""
	for line := range slices.Chunk(input.Formats(), 8) {
		formats += "\n  " + strings.Join(line, " ")
	}
	cmd := &cobra.Command{
		Use:     "inspect FILE",
		GroupID: groupFiles,
		Short:   "Say what a file is, what it holds and what is dropped from it",
		Long: `Say what a file is, what it holds, and how many rows of each kind are dropped.

The format is recognised from the content. --format names it instead:` + formats,
		Example: `  ppilab inspect BIOGRID-MV-Physical-LATEST.tab3.zip --taxon human
  ppilab inspect list.txt --max-fdr 0.05
  ppilab inspect pulldown.csv --columns bait,prey --weight-column enrichment`,
		Args: cobra.ExactArgs(1),
		RunE: c.execute,
	}
	addReadingFlags(cmd, &c.request)
	c.addOutputFlag(cmd, "")
	return cmd
}

func (c *inspectCommand) execute(cmd *cobra.Command, args []string) error {
	if err := c.checkOutputs(cmd, output.AnyTable); err != nil {
		return err
	}
	content, err := c.inspect(cmd, args[0])
	if err != nil {
		return err
	}
	for _, remark := range content.Remarks() {
		c.console().Say("", remark)
	}
	return c.deliver(cmd, content.Summary(), nil, nil)
}

// inspect reads one file on its own, and keeps its digest for the result.
func (f *files) inspect(cmd *cobra.Command, path string) (*input.Content, error) {
	content, err := input.Inspect(cmd.Context(), path, f.request)
	if err != nil {
		return nil, err
	}
	f.loaded = &input.Loaded{Record: content.Record}
	return content, nil
}
