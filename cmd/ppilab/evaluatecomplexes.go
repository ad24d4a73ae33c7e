package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/predict"
)

func newEvaluateComplexes(a *app) *cobra.Command {
	c := newEvaluation(a, predict.FindComplexes)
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
		RunE: func(cmd *cobra.Command, args []string) error {
			result, methods, err := c.compare(cmd, args)
			if err != nil {
				return err
			}
			return c.deliver(cmd, result, methods)
		},
	}
	c.addSplitFlags(cmd)
	c.addMethodFlags(cmd, "judge another tool's complexes in `FILE`, whose path may hold "+evaluate.RepeatMark+" and "+evaluate.FoldMark)
	return cmd
}
