package study

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// maxScoresPerThread is half an hour of the cheapest method, and hours of the
// default. An evaluation keeps nothing until it ends, so longer work needs a folder.
const maxScoresPerThread = 50e9

const lessWork = "sample the negatives, as with --negatives 10; lower --repeats; raise --threads; or run it with `ppilab bench`, which has no such limit and can resume"

// An Evaluation is a study of one experiment, as flags describe it.
type Evaluation struct {
	evaluate.Design
	// Repeats is nil for the default.
	Repeats               *int
	Predictors, Predicted []string
	Baseline              string
	// Grid has axes such as "rl.alpha=0.2,0.8", for each method that has the part.
	Grid   []string
	Choose string
}

// gridValue matches a value of an axis, which is in brackets if it is a list.
var gridValue = regexp.MustCompile(`\[[^\]]*\]|[^,]+`)

// Study lays the evaluation out.
func (e Evaluation) Study() (*Study, error) {
	var grid map[string]any
	for _, axis := range e.Grid {
		key, list, _ := strings.Cut(axis, "=")
		var values []any
		for _, value := range gridValue.FindAllString(list, -1) {
			values = append(values, strings.TrimSpace(value))
		}
		if len(values) < 2 || !strings.Contains(key, ".") {
			return nil, interfaces.Invalidf("--grid takes a parameter and its values, as in rl.alpha=0.2,0.8, not %q", axis)
		}
		if grid == nil {
			grid = map[string]any{}
		}
		grid[key] = values
	}
	byDefault := len(e.Predictors)+len(e.Predicted) == 0
	if byDefault {
		e.Predictors = []string{e.Job.DefaultFor(e.Request.Given())}
	}
	if e.Baseline != "" && !slices.Contains(e.Predicted, e.Baseline) && !slices.Contains(e.Predictors, predict.ModelPrefix+e.Baseline) {
		e.Predictors = append(slices.Clip(e.Predictors), e.Baseline)
	}
	one := experiment{Name: string(e.Job), Repeats: e.Repeats, Baseline: e.Baseline, Options: e.Options}
	add := func(m method) {
		if !slices.ContainsFunc(one.Methods, func(earlier method) bool { return earlier.Name == m.Name }) {
			one.Methods = append(one.Methods, m)
		}
	}
	for _, path := range e.Predicted {
		add(method{Name: path, Predicted: path})
	}
	for _, name := range e.Predictors {
		if path, isModel := strings.CutPrefix(name, predict.ModelPrefix); isModel {
			add(method{Name: path, Model: path})
		} else {
			add(method{Name: strings.ToLower(name), Grid: grid, Choose: cmp.Or(e.Choose, evaluate.LinkQuality)})
		}
	}
	s := &Study{single: true}
	if err := s.addComparison(one, "", e.Design); err != nil {
		return nil, interfaces.Invalidf("%w", err)
	}
	s.cells[0].variant.isDefault = byDefault && !strings.EqualFold(e.Baseline, e.Predictors[0])
	return s, nil
}

// Benchmark returns that of an evaluation, and its number of splits.
func (p *Plan) Benchmark() (*evaluate.Benchmark, int) {
	return p.jobs[0].bench.Benchmark, p.jobs[0].repeats
}

// Methods returns each distinct method, under the study's name for it.
func (p *Plan) Methods() (specs []*catalog.Spec) {
	named := map[[2]string]bool{}
	for _, j := range where(p.jobs, func(j *job) bool { return j.repeat == 1 }) {
		for _, spec := range portable(j.specs) {
			if identity := [2]string{j.variant.name, spec.Key()}; !named[identity] {
				spec.Name, named[identity] = j.variant.name, true
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// Compare runs an evaluation in the host's own processes, and stops at the first
// failure. Its trials are in the order of the methods, and then of the repeats.
func (p *Plan) Compare(ctx context.Context) (evaluate.Comparison, error) {
	c, bench := p.jobs[0].comparison, p.jobs[0].bench
	found := evaluate.Comparison{Title: "Complexes, under the protocol " + c.Split, Split: c.Split, Baseline: c.baseline, Trials: make([]evaluate.Trial, len(p.jobs))}
	var scores float64
	var err error
	if c.Job == predict.FindLinks {
		found.Title = "Links, tested on " + cmp.Or(c.Test, c.Split)
		if scores, err = bench.Describe(ctx); err != nil {
			return found, err
		}
	} else {
		p.env().Notef("protocol %s, on %d known complexes", c.Split, len(bench.Dataset.Complexes))
	}
	if total, limit := scores*float64(len(p.jobs)), maxScoresPerThread*float64(p.env().Workers()); total > limit {
		return found, interfaces.Invalidf("%d trials on %d proteins have %.0f billion pairs to score, and the limit with --threads %d is %.0f billion; %s",
			len(p.jobs), len(bench.Dataset.Proteins), total/1e9, p.env().Workers(), limit/1e9, lessWork)
	}
	entrants := len(p.jobs) / c.repeats
	for i, j := range p.jobs {
		p.env().Progress("evaluating", i, len(p.jobs))
		entrant := p.entrant(j, p.setup.Host, j.specs)
		if j.repeat == 1 { // which shows how long all will take
			entrant.Pace = pace.Job{Name: "scoring the pairs of every repeat", Remedy: lessWork, Scores: scores * float64(c.repeats*len(j.specs))}
		}
		if found.Trials[i%entrants*c.repeats+j.repeat-1], err = bench.Try(ctx, entrant, j.repeat); err != nil {
			return found, err
		}
	}
	p.env().Progress("evaluating", len(p.jobs), len(p.jobs))
	return found, nil
}
