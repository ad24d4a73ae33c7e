package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/console"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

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
	baseline   string
}

func (e *evaluation) addFlags(cmd *cobra.Command, job predict.Job, repeats int) {
	cmd.Flags().StringSliceVarP(&e.predictors, "predictor", "p", nil, "the `NAME` of a method; repeatable (default "+job.Default()+")")
	cmd.Flags().IntVar(&e.repeats, "repeats", repeats, "how many splits to try")
	cmd.Flags().StringVar(&e.baseline, "baseline", "", "test each method's difference from the method `NAME`")
	addInputFlags(cmd, &e.request)
	e.addReportFlag(cmd)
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

// chooseMethods settles the list of methods: the default if there is none, and the baseline.
func (e *evaluation) chooseMethods(job predict.Job, predicted []string) {
	if len(e.predictors) == 0 && len(predicted) == 0 {
		e.predictors = []string{job.Default()}
	}
	if e.baseline != "" && !slices.Contains(predicted, e.baseline) {
		e.baseline = strings.ToLower(e.baseline)
		e.predictors = append(e.predictors, e.baseline)
	}
}

// deliver gives a person the summary, and a file or a program the rows.
func (e *evaluation) deliver(cmd *cobra.Command, result report.Comparison, rows interfaces.Table, methods []predict.Method, records ...predict.Record) error {
	for _, trial := range result.Trials() {
		records = append(records, trial.Records...)
	}
	if e.baseline != "" || e.report != "" {
		result = result.WithStatistics(e.baseline)
	}
	if result.Differences.Len() > 0 {
		records = append(records, predict.Record{Name: "differences", Table: result.Differences})
	}
	if e.output != "" || !console.IsTerminal(os.Stdout) {
		if err := e.files.deliver(cmd, rows, methods, records); err != nil {
			return err
		}
	}
	if err := e.summarise(rows, result.Differences); err != nil || e.report == "" {
		return err
	}
	return e.writeReport(cmd, methods, result.Section())
}

func (e *evaluation) summarise(rows, differences interfaces.Table) (err error) {
	if console.IsTerminal(os.Stdout) {
		err = e.print(evaluate.Summary(rows))
	} else if e.output != "" {
		e.console().Show("summary", evaluate.Summary(rows))
	}
	if differences.Len() > 0 {
		e.console().Show("differences", differences)
	}
	return err
}
