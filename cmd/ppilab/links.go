package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type linksCommand struct {
	files
	predictor string
	top       int
	pairs     string
	proteins  []string
}

func newLinks(a *app) *cobra.Command {
	c := &linksCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:     "links NETWORK...",
		GroupID: groupPredict,
		Short:   "Predict the interactions that a network lacks",
		Long: `Predict the interactions that a network lacks, best first.

A score ranks pairs; it is no probability. NETWORK may be - for stdin.`,
		Example: `  ppilab links network.tsv --top 500 -o new.tsv
  ppilab links network.tsv --go go.gaf.gz --ontology go-basic.obo --protein TP53
  ppilab links network.tsv -p enn-rl --pairs candidates.tsv`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.predictor, "predictor", "p", predict.FindLinks.Default(), "the `NAME` of a link predictor or kernel")
	flags.IntVar(&c.top, "top", 1000, "how many of the best new pairs to give")
	flags.StringVar(&c.pairs, "pairs", "", "score the pairs of this `FILE` instead, in its order")
	flags.StringArrayVar(&c.proteins, "protein", nil, "give only pairs with the protein `ID`; repeatable")
	markPaths(cmd, "pairs")
	config.MarkRivals(cmd, "pairs", "protein")
	addInputFlags(cmd, &c.request)
	c.addReportFlag(cmd)
	c.addOutputFlag(cmd, ", .graphml, .cx2")
	return cmd
}

func (c *linksCommand) execute(cmd *cobra.Command, args []string) error {
	if c.top < 1 || c.top > predict.MaxTop {
		return interfaces.Invalidf("--top is from 1 to %d, not %d", predict.MaxTop, c.top)
	}
	if c.pairs != "" && len(c.proteins) > 0 {
		return interfaces.Invalidf("--pairs already says which pairs to score; leave out --protein")
	}
	if err := c.check(cmd, args, output.Links, c.pairs); err != nil {
		return err
	}
	methods, data, err := c.ready(cmd, c.predictor, predict.FindLinks)
	if err != nil {
		return err
	}
	query, err := c.query(cmd)
	if err != nil {
		return err
	}
	method, journal := methods[0].Journaled()
	table, err := method.Links(cmd.Context(), data, query)
	if err != nil {
		return err
	}
	if err := c.deliver(cmd, table, methods, journal.Records()); err != nil || c.report == "" {
		return err
	}
	return c.writeReport(cmd, methods, report.Links(table, journal.Records()))
}

func (c *linksCommand) query(cmd *cobra.Command) (query predict.Query, err error) {
	defer c.showNotes()
	query.Top = c.top
	for _, name := range c.proteins {
		protein, err := c.loaded.Protein(name)
		if err != nil {
			return query, err
		}
		query.Proteins = append(query.Proteins, protein)
	}
	if c.pairs != "" {
		query.Pairs, err = c.loaded.Pairs(cmd.Context(), c.pairs)
	}
	return query, err
}
