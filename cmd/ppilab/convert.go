package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type convertCommand struct{ files }

func newConvert(a *app) *cobra.Command {
	c := &convertCommand{files{app: a}}
	cmd := &cobra.Command{
		Use:     "convert FILE",
		GroupID: groupFiles,
		Short:   "Write what is read from a file in another format",
		Long: `Write what is read from a file in another format: exactly the rows that every
other command would use. "ppilab inspect --help" lists the formats that are read.`,
		Example: `  ppilab convert human.zip --min-score 0.45 -o intact.tsv
  ppilab convert coreComplexes.txt --taxon mouse -o mouse.gmt
  ppilab convert vectors.npz -o vectors.parquet`,
		Args: cobra.ExactArgs(1),
		RunE: c.execute,
	}
	addReadingFlags(cmd, &c.request)
	c.addOutputFlag(cmd, ", .gmt, .emb, .graphml, .cx2")
	return cmd
}

func (c *convertCommand) execute(cmd *cobra.Command, args []string) error {
	content, err := c.inspect(cmd, args[0])
	if err != nil {
		return err
	}
	c.showNotes()
	if content.Empty() {
		return interfaces.Invalidf("%s: nothing is left to write; ppilab inspect shows what was dropped", args[0])
	}
	// Which endings fit depends on what the file turned out to hold.
	holds, table := output.AnyTable, content.Table()
	switch {
	case content.IsComplexes():
		holds, err = output.Complexes, markLearned(cmd.Context(), args[0], table.Values("complex").([]string))
	case content.IsVectors():
		holds = output.Embedding
	case table.Values("protein_a") != nil:
		holds = output.Links
	}
	if err != nil {
		return err
	}
	if err := c.checkOutputs(cmd, holds); err != nil {
		return err
	}
	return c.deliver(cmd, table, nil, nil)
}

// markLearned puts into the names what a result of version 0.1.0 says only in its metadata, which is not carried over.
func markLearned(ctx context.Context, path string, names []string) error {
	made, err := provenance.OfFile(ctx, path)
	if made.Read(interfaces.Known) {
		for i, name := range names {
			names[i] = strings.TrimSuffix(name, predict.SupervisedMark) + predict.SupervisedMark
		}
	}
	return err
}
