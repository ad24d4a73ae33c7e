package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/console"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

var _ = register(newEvaluate)

// maxRepeats is far above what any interval needs.
const maxRepeats = 10_000

func newEvaluate(a *app) *cobra.Command {
	return parent(&cobra.Command{
		Use:     "evaluate",
		GroupID: groupCompare,
		Short:   "Measure how well methods find what was hidden from them",
	}, newEvaluateLinks(a), newEvaluateComplexes(a))
}

// evaluation is what the two evaluate commands share.
type evaluation struct {
	files
	predictors []string
	repeats    int
}

func (e *evaluation) addFlags(cmd *cobra.Command, job predict.Job, repeats int) {
	cmd.Flags().StringSliceVarP(&e.predictors, "predictor", "p", nil, "the `NAME` of a method; repeatable (default "+job.Default()+")")
	cmd.Flags().IntVar(&e.repeats, "repeats", repeats, "how many splits to try")
	addInputFlags(cmd, &e.request)
	e.addOutputFlag(cmd, "")
}

func (e *evaluation) check(cmd *cobra.Command, args []string, otherInputs ...string) error {
	if e.repeats < 1 || e.repeats > maxRepeats {
		return interfaces.Invalidf("--repeats is from 1 to %d, not %d", maxRepeats, e.repeats)
	}
	if err := evaluate.CheckRequest(e.request); err != nil {
		return err
	}
	return e.files.check(cmd, args, output.AnyTable, otherInputs...)
}

// deliver gives a person the summary, and a file or a program the rows.
func (e *evaluation) deliver(cmd *cobra.Command, rows interfaces.Table, methods []predict.Method, records []predict.Record) error {
	onTerminal := console.IsTerminal(os.Stdout)
	if e.output != "" || !onTerminal {
		if err := e.files.deliver(cmd, rows, methods, records); err != nil {
			return err
		}
	}
	if onTerminal {
		return e.print(evaluate.Summary(rows))
	}
	if e.output != "" {
		e.console().Show("summary", evaluate.Summary(rows))
	}
	return nil
}
