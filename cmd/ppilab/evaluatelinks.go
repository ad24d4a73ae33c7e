package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const splitsHelp = `Splits:
  random:S    test a share S of the interactions
  folds:K     test each of K parts of them in turn
  sparse:A    train on a share A of each protein's interactions
  baits:S     hide the experiments of a share S of the baits; the default for a screen
  proteins:S  hide every interaction of a share S of the proteins
  classes:S   the same, and a share S of the other interactions
  families:S  hide proteins with their homologues, and test the pairs among them`

type evaluateLinksCommand struct {
	evaluation
	reconnection, scores string
}

func newEvaluateLinks(a *app) *cobra.Command {
	c := &evaluateLinksCommand{evaluation: newEvaluation(a, predict.FindLinks)}
	cmd := &cobra.Command{
		Use:   "links NETWORK...",
		Short: "Hide interactions, and see how highly each method ranks them",
		Long: `Hide interactions, and see how highly each method ranks them among all other pairs,
or among the negatives of --negatives or of a --test file with labels.

A terminal shows mean ± sd; a file or pipe gets a row for each predictor and repeat.
The baseline degree is always included: it knows nothing but the hubs.

` + splitsHelp,
		Example: `  ppilab evaluate links network.tsv -p stack -p l3
  ppilab evaluate links old.tsv --test new.tsv -p stack -o scores.csv
  ppilab evaluate links network.tsv --plugin slow.py -p slow --negatives 10
  ppilab evaluate links network.tsv -p adj-rl --grid rl.alpha=0.2,0.5,0.8
  ppilab evaluate links network.tsv -p stack --predicted 'other/{repeat}.tsv'`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	c.addSplitFlags(cmd)
	c.addMethodFlags(cmd, "judge another tool's scores in `FILE`, whose path may hold "+evaluate.RepeatMark)
	flags := cmd.Flags()
	flags.IntSliceVar(&c.asked.Hits, "hits", nil, "measure MRR, and Hits@K for each `K` (default with listed negatives: 20,50,100, or 1,3,10 if hard)")
	flags.StringArrayVar(&c.asked.Grid, "grid", nil, "try `PLUGIN.PARAM=A,B` on a validation set, and test only the best; repeatable")
	flags.StringVar(&c.asked.Choose, "choose", "", "the `METRIC` by which --grid chooses (default "+evaluate.LinkQuality+")")
	flags.BoolVar(&c.asked.Calibrate, "calibrate", false, "calibrate the methods that give no probabilities, and measure how well that holds")
	flags.StringVar(&c.scores, "scores", "", "also write each judged pair's score and rank to `FILE`")
	flags.StringVar(&c.reconnection, "reconnection", "", "also write the reconnection curves to `FILE`")
	markOutputs(cmd, "scores", "reconnection")
	return cmd
}

func (e *evaluation) addLinkSplitFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&e.asked.Split, "split", evaluate.DefaultSplit, "how to hide interactions")
	flags.StringVar(&e.asked.Test, "test", "", "test on this `FILE` instead, by default once: a later release, a list to hold out, or pairs with labels")
	flags.StringVar(&e.asked.Valid, "valid", "", "keep the interactions of this `FILE` for validation")
	flags.Float64Var(&e.asked.ValidShare, "valid-share", 0, "cut a validation set of this `SHARE` from the training network")
	flags.StringVar(&e.asked.Families, "families", "", "a `FILE` of groups of homologues, in place of --blast, for the split families")
	flags.IntVar(&e.asked.Negatives, "negatives", 0, fmt.Sprintf("rank against `N` sampled pairs for each test interaction, or against N in all if it is above %d", evaluate.MostNegativesEach))
	flags.StringVar(&e.asked.Sampling, "sampling", "", "`HOW` to draw the negatives: random (the default), degree or hard")
	markPaths(cmd, "test", "valid", "families")
	config.MarkRivals(cmd, "split", "test")
	config.MarkRivals(cmd, "valid", "valid-share")
}

func (c *evaluateLinksCommand) execute(cmd *cobra.Command, args []string) error {
	if c.reconnection != "" && c.asked.Negatives > 0 {
		return interfaces.Invalidf("--reconnection needs the ranking of all pairs; leave out --negatives")
	}
	c.asked.Scores = c.scores != ""
	result, methods, err := c.compare(cmd, args)
	if err != nil {
		return err
	}
	curves := result.Reconnection()
	if c.reconnection != "" && curves.Len() == 0 {
		c.console().Sayf("%s is not written, since --reconnection needs the ranking of all pairs", c.reconnection)
	} else if c.reconnection != "" {
		if err := c.save(cmd, c.reconnection, curves, methods, nil); err != nil {
			return err
		}
	}
	if c.scores != "" {
		if err := c.save(cmd, c.scores, result.Recorded(evaluate.ScoresRecord), methods, nil); err != nil {
			return err
		}
	}
	return c.deliver(cmd, result, methods, predict.Record{Name: "reconnection", Table: curves})
}
