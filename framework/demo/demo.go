// Package demo does ppilab's main jobs on a synthetic interactome, and writes the
// files that the manual's examples work on.
package demo

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	proteinCount = 800
	listedPairs  = 200
	repeats      = 3
	shownRows    = 5
)

// Prepare writes the synthetic files, and returns the request that reads them.
func Prepare(folder string, seed uint64) (input.Request, error) {
	return input.Request{
		Networks: []string{filepath.Join(folder, networkFile)}, Ontology: filepath.Join(folder, ontologyFile), GeneNames: filepath.Join(folder, geneNamesFile),
		Inputs: input.Paths{interfaces.Known: {filepath.Join(folder, complexesFile)}, interfaces.GO: {filepath.Join(folder, goFile)}},
	}, WriteFiles(folder, proteinCount, seed)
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

// Run predicts links and complexes, and then measures how well that goes.
func Run(ctx context.Context, env interfaces.Env, proteins report.Proteins, resolver *catalog.Resolver, runnable func(*catalog.Spec) predict.Method) (*Result, error) {
	r, data, byTask := &Result{}, proteins.Data, map[interfaces.Task][]predict.Method{}
	for _, name := range []string{predict.FindLinks.Default(), "enn-rl", "l3", evaluate.LinkBaseline, predict.FindComplexes.Default(), "clusterone", "mcl"} {
		spec, err := resolver.Resolve(name, data.Inputs())
		if err != nil {
			return nil, err
		}
		r.Methods, byTask[spec.Task()] = append(r.Methods, runnable(spec)), append(byTask[spec.Task()], runnable(spec))
	}
	links, complexes := byTask[interfaces.Links], byTask[interfaces.Complexes]
	if err := r.links(ctx, links[0], proteins); err != nil {
		return nil, err
	}
	if err := r.complexes(ctx, complexes[0], proteins); err != nil {
		return nil, err
	}
	if err := r.compare(ctx, env, "Finding hidden interactions", evaluate.Design{Job: predict.FindLinks}, data.WithComplexes(nil), links, repeats); err != nil {
		return nil, err
	}
	grouped := evaluate.Design{Job: predict.FindComplexes, Split: string(evaluate.Grouped), Request: input.Request{MinSize: input.DefaultMinSize}}
	return r, r.compare(ctx, env, "Finding hidden complexes", grouped, data, complexes, 1)
}

func (r *Result) links(ctx context.Context, method predict.Method, proteins report.Proteins) error {
	data, query := proteins.Data.WithComplexes(nil), predict.Query{Selection: rank.Selection{Top: listedPairs}}
	links, partners, err := method.LinksAndPartners(ctx, data, query, report.PartnersEach(data, listedPairs))
	if err != nil {
		return err
	}
	r.add(report.Links{Method: method.Spec, Proteins: proteins, Table: links, Partners: partners}.Section(nil), head(byGeneName(proteins, links[:4])))
	return nil
}

func (r *Result) complexes(ctx context.Context, method predict.Method, proteins report.Proteins) error {
	data := halfKnown(proteins.Data)
	found, err := method.Complexes(ctx, data, input.DefaultMinSize)
	if err != nil {
		return err
	}
	predict.CompareWithKnown(data, found, data.Complexes)
	section, err := report.Complexes(ctx, method, proteins, found, nil)
	r.add(section, head(byGeneName(proteins, predict.ComplexTable(data, found)[:5])))
	return err
}

// compare tests the others against the last method.
func (r *Result) compare(ctx context.Context, env interfaces.Env, title string, design evaluate.Design, data *interfaces.Dataset, methods []predict.Method, repeats int) error {
	bench, err := design.On(ctx, env, &input.Loaded{Dataset: data})
	if err != nil {
		return err
	}
	c := evaluate.Comparison{Title: title, Split: bench.Split, Baseline: methods[len(methods)-1].Spec.Name}
	for i := range repeats * len(methods) {
		env.Progress("evaluating", i, repeats*len(methods))
		method := methods[i%len(methods)]
		trial, err := bench.Try(ctx, evaluate.Entrant{Name: method.Spec.Name, Points: []evaluate.Point{{Method: method}}}, i/len(methods)+1)
		if err != nil {
			return err
		}
		c.Trials = append(c.Trials, trial)
	}
	env.Progress("evaluating", len(c.Trials), len(c.Trials))
	r.add(report.Comparison(c), c.Summary())
	return nil
}

func (r *Result) add(section report.Section, table interfaces.Table) {
	r.Sections, r.Steps = append(r.Sections, section), append(r.Steps, Step{section.Title + " (synthetic data)", table})
}

// byGeneName shows gene names in place of ids.
func byGeneName(proteins report.Proteins, table interfaces.Table) interfaces.Table {
	return slices.DeleteFunc(proteins.WithGeneNames(table), func(c interfaces.Column) bool { return strings.HasPrefix(c.Name, "protein_") || c.Name == "members" })
}

func head(table interfaces.Table) interfaces.Table {
	rows := make([]int, min(shownRows, table.Len()))
	for i := range rows {
		rows[i] = i
	}
	return table.Take(rows)
}
