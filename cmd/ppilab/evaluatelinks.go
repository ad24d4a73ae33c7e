package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type evaluateLinksCommand struct {
	evaluation
	split, test, reconnection string
}

func newEvaluateLinks(a *app) *cobra.Command {
	c := &evaluateLinksCommand{evaluation: evaluation{files: files{app: a}}}
	cmd := &cobra.Command{
		Use:   "links NETWORK...",
		Short: "Hide interactions, and see how highly each method ranks them",
		Long: `Hide interactions, and see how highly each method ranks them among all other pairs.

A terminal shows mean ± sd; a file or pipe gets a row for each predictor and repeat.
The baseline degree is always included: it knows nothing but the hubs.

Splits:
  random:S    test a share S of the interactions
  sparse:A    train on a share A of each protein's interactions
  proteins:S  hide every interaction of a share S of the proteins`,
		Example: `  ppilab evaluate links network.tsv -p stack -p l3
  ppilab evaluate links network.tsv -p enn-rl -p adj-rl --split sparse:0.25 --repeats 10
  ppilab evaluate links old.tsv --test new.tsv -p stack -o scores.csv`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.split, "split", evaluate.DefaultSplit, "how to hide interactions")
	flags.StringVar(&c.test, "test", "", "test on the interactions of this `FILE` instead, by default once")
	flags.StringVar(&c.reconnection, "reconnection", "", "also write the reconnection curves to `FILE`")
	markPaths(cmd, "test", "reconnection")
	config.MarkRivals(cmd, "split", "test")
	c.addFlags(cmd, predict.FindLinks, evaluate.DefaultRepeats)
	return cmd
}

func (c *evaluateLinksCommand) execute(cmd *cobra.Command, args []string) error {
	protocol, err := c.check(cmd, args)
	if err != nil {
		return err
	}
	methods, data, err := c.readyAll(cmd, append(c.predictors, evaluate.LinkBaseline), predict.FindLinks)
	if err != nil {
		return err
	}
	if c.test != "" {
		if protocol.Test, err = c.loaded.TestEdges(cmd.Context(), c.test); err != nil {
			return err
		}
		c.showNotes()
	}
	if err := protocol.CheckVectors(cmd.Context(), c.request.Inputs[interfaces.GivenVectors], data.Network, c.provenance(cmd, nil)); err != nil {
		return err
	}
	trials, err := evaluate.LinkContest{Methods: methods, Protocol: protocol, Repeats: c.repeats}.Run(cmd.Context(), c.env(), data)
	if err != nil {
		return err
	}
	curves := evaluate.ReconnectionTable(trials)
	if c.reconnection != "" {
		if err := c.save(cmd, c.reconnection, curves, methods, nil); err != nil {
			return err
		}
	}
	result := report.Comparison{Title: "Links, tested on " + cmp.Or(c.split, c.test), Links: trials, Scheme: protocol.Scheme}
	return c.deliver(cmd, result, evaluate.LinkTable(trials), methods, predict.Record{Name: "reconnection", Table: curves})
}

// check also settles the defaults that depend on other flags.
func (c *evaluateLinksCommand) check(cmd *cobra.Command, args []string) (protocol evaluate.LinkProtocol, err error) {
	c.chooseMethods(predict.FindLinks, nil)
	switch {
	case c.test == "":
		if protocol.Scheme, err = split.Parse(c.split); err != nil {
			return protocol, err
		}
	case cmd.Flag("split").Changed:
		return protocol, interfaces.Invalidf("--test takes the place of --split; give one of them")
	default:
		c.split = ""
		if !cmd.Flag("repeats").Changed {
			c.repeats = 1
		}
	}
	if c.reconnection != "" && output.Resolve(c.reconnection) == output.Resolve(c.output) {
		return protocol, interfaces.Invalidf("--reconnection and -o both name %s; choose two files", c.output)
	}
	if err := c.evaluation.check(cmd, args, c.test); err != nil {
		return protocol, err
	}
	return protocol, c.checkOutput(cmd, c.reconnection, output.AnyTable, c.test)
}
