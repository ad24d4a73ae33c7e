// Package demo does ppilab's main jobs on a synthetic interactome, and writes the
// files that the manual's examples work on.
package demo

import (
	"context"
	"path/filepath"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	proteins  = 800
	repeats   = 3
	shownRows = 5
)

// Prepare writes the synthetic files, and returns the request that reads them.
func Prepare(folder string, seed uint64) (input.Request, error) {
	return input.Request{
		Networks: []string{filepath.Join(folder, networkFile)}, Ontology: filepath.Join(folder, ontologyFile),
		Inputs: input.Paths{interfaces.Known: {filepath.Join(folder, complexesFile)}, interfaces.GO: {filepath.Join(folder, goFile)}},
	}, WriteFiles(folder, synthetic.Interactome(proteins, seed))
}

// A Step is one job's result, short enough for a terminal.
type Step struct {
	Title string
	Table interfaces.Table
}

// A Result is what the demo has to show.
type Result struct {
	Steps    []Step
	Sections []report.Section
	Methods  []predict.Method
}

// Run measures and predicts links, and then complexes.
func Run(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, resolver *catalog.Resolver, runnable func(*catalog.Spec) predict.Method) (*Result, error) {
	r, byTask := &Result{}, map[interfaces.Task][]predict.Method{}
	for _, name := range []string{predict.FindLinks.Default(), "enn-rl", "l3", evaluate.LinkBaseline, predict.FindComplexes.Default(), "clusterone", "mcl"} {
		spec, err := resolver.Resolve(name, data.Inputs())
		if err != nil {
			return nil, err
		}
		r.Methods, byTask[spec.Task()] = append(r.Methods, runnable(spec)), append(byTask[spec.Task()], runnable(spec))
	}
	if err := r.links(ctx, env, data.WithComplexes(nil), byTask[interfaces.Links]); err != nil {
		return nil, err
	}
	return r, r.complexes(ctx, env, data, byTask[interfaces.Complexes])
}

func (r *Result) links(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, methods []predict.Method) error {
	scheme := split.Scheme{Kind: split.Random, Share: 0.1}
	trials, err := evaluate.LinkContest{Methods: methods, Protocol: evaluate.LinkProtocol{Scheme: scheme}, Repeats: repeats}.Run(ctx, env, data)
	if err != nil {
		return err
	}
	comparison := report.Comparison{Title: "Finding hidden interactions", Links: trials, Scheme: scheme}
	r.add(comparison.WithStatistics("").Section(), evaluate.Summary(evaluate.LinkTable(trials)))

	links, err := methods[0].Links(ctx, data, predict.Query{Selection: rank.Selection{Top: 100}})
	if err != nil {
		return err
	}
	r.add(report.Links{Method: methods[0].Spec, Proteins: report.Proteins{Data: data}, Table: links}.Section(nil), head(links[:3]))
	return nil
}

func (r *Result) complexes(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, methods []predict.Method) error {
	contest := evaluate.ComplexContest{Methods: methods, Protocol: evaluate.Grouped, MinSize: input.DefaultMinSize, Repeats: 1}
	trials, err := contest.Run(ctx, env, data)
	if err != nil {
		return err
	}
	comparison := report.Comparison{Title: "Finding hidden complexes", Complexes: trials}
	r.add(comparison.WithStatistics("").Section(), evaluate.Summary(evaluate.ComplexTable(trials)))

	found, err := methods[0].Complexes(ctx, data, input.DefaultMinSize)
	if err != nil {
		return err
	}
	section, err := report.Complexes(ctx, methods[0], report.Proteins{Data: data}, found, nil)
	r.add(section, head(predict.ComplexTable(data, found)[:4]))
	return err
}

func (r *Result) add(section report.Section, table interfaces.Table) {
	r.Sections, r.Steps = append(r.Sections, section), append(r.Steps, Step{section.Title + " (synthetic data)", table})
}

func head(table interfaces.Table) interfaces.Table {
	rows := make([]int, min(shownRows, table.Len()))
	for i := range rows {
		rows[i] = i
	}
	return table.Take(rows)
}
