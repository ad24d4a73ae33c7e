package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type evaluateComplexesCommand struct {
	evaluation
	predicted []string
	protocol  string
}

func newEvaluateComplexes(a *app) *cobra.Command {
	c := &evaluateComplexesCommand{evaluation: evaluation{files: files{app: a}}}
	cmd := &cobra.Command{
		Use:   "complexes NETWORK... --known FILE",
		Short: "Hide known complexes, and see how many each method finds",
		Long: `Hide known complexes, and see how many each method finds.

With --go the baseline go-terms is included: it shows how much GO gives away.

Protocols:
  grouped  five folds that keep overlapping complexes together; a method earns
           nothing for what it trained on. The default.
  paper    the five random folds of Wang et al. (2022), with every annotation. It leaks.
  plain    one run against all known complexes, for what did not learn from them.
           The default when there is only --predicted.`,
		Example: `  ppilab evaluate complexes network.tsv --known complexes.gmt -p cocomplex -p clusterone
  ppilab evaluate complexes network.tsv --known complexes.gmt --predicted other_tool.txt`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	cmd.Flags().StringArrayVar(&c.predicted, "predicted", nil, "score the complexes in this `FILE`, from another tool; repeatable")
	cmd.Flags().StringVar(&c.protocol, "protocol", "", "grouped, paper or plain")
	markPaths(cmd, "predicted")
	addKnownFlags(cmd, &c.request)
	c.addFlags(cmd, predict.FindComplexes, 1)
	return cmd
}

func (c *evaluateComplexesCommand) execute(cmd *cobra.Command, args []string) error {
	contest, err := c.check(cmd, args)
	if err != nil {
		return err
	}
	methods, data, err := c.readyAll(cmd, c.predictors, predict.FindComplexes)
	if err != nil {
		return err
	}
	contest.Methods = methods
	for _, path := range c.predicted {
		complexes, err := c.loaded.Complexes(cmd.Context(), path)
		if err != nil {
			return err
		}
		c.showNotes()
		if err := evaluate.CheckPredicted(cmd.Context(), path, c.provenance(cmd, nil)); err != nil {
			return err
		}
		kept := predict.Distinct(c.run.Env(path, c.console().Hear), &interfaces.Prediction{Complexes: complexes}, contest.MinSize)
		contest.Predicted = append(contest.Predicted, evaluate.Predicted{Name: path, Complexes: kept.Complexes})
	}
	c.console().Sayf("protocol %s, on %d known complexes", contest.Protocol, len(data.Complexes))
	trials, err := contest.Run(cmd.Context(), c.env(), data)
	if err != nil {
		return err
	}
	result := report.Comparison{Title: "Complexes, under the protocol " + string(contest.Protocol), Complexes: trials}
	return c.deliver(cmd, result, evaluate.ComplexTable(trials), contest.Methods)
}

// check also settles the defaults that depend on other flags.
func (c *evaluateComplexesCommand) check(cmd *cobra.Command, args []string) (contest evaluate.ComplexContest, err error) {
	if !c.request.Has(interfaces.Known) {
		return contest, interfaces.Invalidf("name the complexes to compare with: --known FILE")
	}
	c.chooseMethods(predict.FindComplexes, c.predicted)
	if c.protocol == "" {
		if c.protocol = string(evaluate.Grouped); len(c.predictors) == 0 {
			c.protocol = string(evaluate.Plain)
		}
	}
	if c.request.Has(interfaces.GO) {
		c.predictors = append(c.predictors, evaluate.GOBaseline)
	}
	contest = evaluate.ComplexContest{MinSize: c.request.MinSize, Repeats: c.repeats}
	if contest.Protocol, err = evaluate.ParseComplexProtocol(c.protocol); err != nil {
		return contest, err
	}
	c.request = contest.Protocol.Reading(c.request)
	return contest, c.evaluation.check(cmd, args, c.predicted...)
}
