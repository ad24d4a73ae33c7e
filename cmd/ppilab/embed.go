package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
)

type embedCommand struct {
	files
	embedder string
}

func newEmbed(a *app) *cobra.Command {
	c := &embedCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:     "embed NETWORK...",
		GroupID: groupPredict,
		Short:   "Describe each protein by a vector",
		Example: `  ppilab embed network.tsv -o vectors.arrow
  ppilab embed network.tsv -p hope --set hope.dimensions=32 -o vectors.emb`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	cmd.Flags().StringVarP(&c.embedder, "embedder", "p", predict.Embed.Default(), "the `NAME` of an embedder")
	addInputFlags(cmd, &c.request)
	c.addOutputFlag(cmd, ", .emb")
	return cmd
}

func (c *embedCommand) execute(cmd *cobra.Command, args []string) error {
	if err := c.check(cmd, args, output.Embedding); err != nil {
		return err
	}
	method, data, err := c.loadFor(cmd, c.embedder, predict.Embed)
	if err != nil {
		return err
	}
	method, journal := method.Journaled()
	table, err := method.Embedding(cmd.Context(), data)
	if err != nil {
		return err
	}
	return c.deliver(cmd, table, []predict.Method{method}, journal.Records())
}
