package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/console"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/evaluate/study"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/plugin/host"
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

// evaluation is what the commands evaluate and split share.
type evaluation struct {
	files
	asked      study.Evaluation
	repeats    int
	modelPaths []string
	folder     string
}

func newEvaluation(a *app, job predict.Job) evaluation {
	return evaluation{files: files{app: a}, asked: study.Evaluation{Design: evaluate.Design{Job: job}}}
}

// addSplitFlags adds the flags that decide the splits.
func (e *evaluation) addSplitFlags(cmd *cobra.Command) {
	cmd.Flags().IntVar(&e.repeats, "repeats", e.asked.DefaultRepeats(), "how many splits to draw")
	addInputFlags(cmd, &e.request)
	if e.asked.Job == predict.FindLinks {
		e.addLinkSplitFlags(cmd)
		return
	}
	cmd.Flags().StringVar(&e.asked.Split, "protocol", "", "grouped, paper or plain")
	addKnownFlags(cmd, &e.request)
}

// addMethodFlags adds the flags that say which methods are judged, and where the results go.
func (e *evaluation) addMethodFlags(cmd *cobra.Command, predicted string) {
	flags := cmd.Flags()
	flags.StringSliceVarP(&e.asked.Predictors, "predictor", "p", nil, "the `NAME` of a method; repeatable (default "+e.asked.Job.Default()+")")
	flags.StringVar(&e.asked.Baseline, "baseline", "", "test each method's difference from the method `NAME`")
	flags.BoolVar(&e.asked.AllowLeaks, "allow-leaks", false, "go on with an input that seems to have seen the test")
	flags.StringVar(&e.folder, "folder", "", "also write the report, its figures, and its tables as TSV and LaTeX into `FOLDER`")
	markPaths(cmd, "folder")
	addPathsFlag(cmd, &e.asked.Predicted, "predicted", predicted)
	addPathsFlag(cmd, &e.modelPaths, "model", "judge the saved model in `FILE`, which must not have seen the test")
	e.addReportFlag(cmd)
	e.addOutputFlag(cmd, "")
}

// design returns what the flags ask for, without the defaults that they show.
func (e *evaluation) design(cmd *cobra.Command) (evaluate.Design, error) {
	if e.repeats < 1 || e.repeats > maxRepeats {
		return e.asked.Design, interfaces.Invalidf("--repeats is from 1 to %d, not %d", maxRepeats, e.repeats)
	} else if cmd.Flag("repeats").Changed {
		e.asked.Repeats = &e.repeats
	}
	if flag := cmd.Flag("split"); flag != nil && !flag.Changed {
		e.asked.Split = ""
	} else if e.asked.Test != "" {
		return e.asked.Design, interfaces.Invalidf("--test takes the place of --split; give one of them")
	}
	if kind, _, _ := strings.Cut(e.asked.Split, ":"); cmd.Flags().Changed("families") && !strings.EqualFold(kind, string(split.Families)) {
		return e.asked.Design, interfaces.Invalidf("--families is read only by the split families; add --split families:0.2")
	}
	e.asked.Request = e.request
	return e.asked.Design, nil
}

// plan reads the files and resolves the methods.
func (e *evaluation) plan(cmd *cobra.Command) (*study.Plan, error) {
	if _, err := e.design(cmd); err != nil {
		return nil, err
	}
	for _, path := range e.modelPaths {
		e.asked.Predictors = append(e.asked.Predictors, predict.ModelPrefix+path)
	}
	laidOut, err := e.asked.Study()
	if err != nil {
		return nil, err
	}
	setup, err := e.studySetup(cmd, "")
	if err != nil {
		return nil, err
	}
	plan, err := laidOut.Plan(cmd.Context(), setup)
	if err != nil {
		return nil, err
	}
	// Results record the split and the repeats as they were settled.
	bench, splits := plan.Benchmark()
	e.loaded, e.asked.Split, e.repeats = bench.Loaded, bench.Split, splits/bench.Folds()
	if bench.Split == evaluate.GivenTest {
		e.asked.Split = ""
	}
	return plan, nil
}

// studySetup starts the plugins, which stop when the command ends.
func (a *app) studySetup(cmd *cobra.Command, folder string, plugins ...string) (study.Setup, error) {
	options, err := a.hostOptions()
	if err != nil {
		return study.Setup{}, err
	}
	options.Plugins, options.Identify = slices.Concat(plugins, options.Plugins), folder != ""
	a.host, err = host.Start(cmd.Context(), options)
	return study.Setup{Folder: folder, Host: a.host, Run: a.run, Settings: a.settings, Listener: a.console().Hear}, err
}

// compare runs the evaluation. Its methods are for the record.
func (e *evaluation) compare(cmd *cobra.Command, args []string) (result evaluate.Comparison, methods []predict.Method, err error) {
	if err := e.check(cmd, args, output.AnyTable); err != nil {
		return result, nil, err
	}
	if e.folder != "" {
		if err := os.MkdirAll(e.folder, 0o777); err != nil {
			return result, nil, interfaces.Invalidf("--folder: %w", err)
		}
	}
	plan, err := e.plan(cmd)
	if err != nil {
		return result, nil, err
	}
	if err := plan.CheckLeaks(cmd.Context()); err != nil {
		return result, nil, err
	}
	for _, spec := range plan.Methods() {
		methods = append(methods, predict.Method{Spec: spec})
	}
	result, err = plan.Compare(cmd.Context())
	return result, methods, err
}

// deliver gives a person the summary, and a file or a program the rows.
func (e *evaluation) deliver(cmd *cobra.Command, result evaluate.Comparison, methods []predict.Method, records ...predict.Record) error {
	records = append(records, result.Records()...)
	var differences interfaces.Table
	if e.asked.Baseline != "" {
		differences = result.Differences()
		records = append(records, predict.Record{Name: "differences", Table: differences})
	}
	// The reports come first, since a reader of stdout such as head ends the program.
	err := e.writeReports(cmd, result, methods)
	if e.output != "" || !console.IsTerminal(os.Stdout) {
		err = errors.Join(e.files.deliver(cmd, result.Table(), methods, records), err)
	}
	if console.IsTerminal(os.Stdout) {
		err = errors.Join(err, e.print(result.Summary()))
	} else if e.output != "" {
		e.console().Show("summary", result.Summary())
	}
	if choices := result.Choices(); choices.Len() > 0 {
		e.console().Show("chosen on the validation set", choices)
	}
	if differences.Len() > 0 {
		e.console().Show("differences", differences)
	}
	return err
}

func (e *evaluation) writeReports(cmd *cobra.Command, result evaluate.Comparison, methods []predict.Method) error {
	if e.report == "" && e.folder == "" {
		return nil
	}
	section := report.Comparison(result)
	if e.report != "" {
		if err := e.writeReport(cmd, methods, section); err != nil || e.folder == "" {
			return err
		}
	}
	// The files are named after their tables alone, as there is one section.
	section.Title = ""
	if err := e.page(cmd, result.Title, methods, section).WriteFolder(e.folder); err != nil {
		return err
	}
	e.console().Sayf("wrote %s, with its tables and figures", filepath.Join(e.folder, "report.html"))
	return nil
}
