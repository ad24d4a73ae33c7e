package cocomplex

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const (
	// Each round of cross-fitting deals the groups into halves, and fits a model to each.
	// For the same work, many such models are steadier than few of more rows.
	halves = 2
	// usualRows is about the number of rows that one model learns from.
	usualRows = 6000
	// usualRepeats of cross-fitting average away most of what the seed decides.
	usualRepeats = 24
	mostRepeats  = 1000 // the end of the parameter's range
)

// An example says what a row teaches, and with which group it is held out.
type example struct {
	target, weight float32
	group          int32
}

// A task is one of the things that the classifier learns.
type task struct {
	name     string
	x        *interfaces.Vectors
	columns  []string
	examples []example
	odds     []float64 // the log odds of each row so far

	classifier    interfaces.Classifier
	rows, repeats int
	trust         float64 // the share of a correction that is applied
}

func (r *run) newTask(name string, columns []string) task {
	return task{name: name, columns: columns, classifier: r.Classifier, rows: usualRows, repeats: usualRepeats, trust: r.known.trust(r.incompleteness())}
}

// crossFit corrects each row's log odds by the mean of models that saw no row of its
// group. Known complexes then do not rise to the top for being known.
func (r *run) crossFit(ctx context.Context, t task) error {
	settings, err := r.remember(t.name+"/settings", 2, func() ([]float64, error) { return []float64{float64(r.repeats(t)), t.trust}, nil })
	if err != nil {
		return err
	}
	repeats, trust := int(settings[0]), settings[1]
	if repeats < 1 || repeats > mostRepeats {
		return damaged(t.name + "/settings")
	}
	dealt, models := make([][]int, repeats), make([]interfaces.Model, repeats*halves)
	for round := range dealt {
		dealt[round] = r.known.deal(round)
	}
	defer func() {
		for _, model := range models {
			if model != nil {
				model.Close()
			}
		}
	}()
	if r.recalls {
		err = r.loadModels(ctx, t, models)
	} else {
		err = r.fitModels(ctx, t, dealt, models)
	}
	if err != nil {
		return err
	}
	return r.correct(ctx, t, dealt, models, trust/float64(repeats))
}

// correct adds to each row's log odds a share of what each model of its half says.
func (r *run) correct(ctx context.Context, t task, dealt [][]int, models []interfaces.Model, share float64) error {
	const rowsPerTask = 1 << 12
	return r.ParallelRanges(ctx, t.x.Rows, rowsPerTask, func(_, start, end int) error {
		own, rows, corrections := interfaces.NewVectors(0, t.x.Dim), []int(nil), make([]float64, rowsPerTask)
		for m, model := range models {
			own.Data, rows = own.Data[:0], rows[:0]
			for i := start; i < end; i++ {
				if dealt[m/halves][t.examples[i].group] == m%halves {
					own.Data, rows = append(own.Data, t.x.Row(i)...), append(rows, i)
				}
			}
			if own.Rows = len(rows); own.Rows == 0 || model == nil {
				continue
			}
			clear(corrections)
			if err := features.AddLogOdds(ctx, model, own, corrections[:own.Rows]); err != nil {
				return err
			}
			for k, i := range rows {
				t.odds[i] += share * corrections[k]
			}
		}
		return nil
	})
}

func (r *run) repeats(t task) int {
	switch declared := interfaces.Declared(t.classifier); {
	case r.Repeats != nil:
		return *r.Repeats
	case declared.Can(interfaces.Offsets) && !declared.Outside:
		return t.repeats
	}
	return 1
}

// fitModels leaves a model nil if its rows are all of one class.
func (r *run) fitModels(ctx context.Context, t task, dealt [][]int, models []interfaces.Model) error {
	// Positives and the hard negatives, which the present odds favour, are drawn most.
	const leastInterest = 0.01
	interest := make([]float64, len(t.examples))
	for i, e := range t.examples {
		if e.target > 0 {
			interest[i] = 1
		} else if e.weight > 0 {
			interest[i] = math.Sqrt(leastInterest + classify.Sigmoid(t.odds[i]))
		}
	}
	var done atomic.Int64
	importances := make([][]float64, len(models))
	err := r.Parallel(ctx, len(models), func(_, m int) (err error) {
		defer func() { r.Progress("learning "+t.name, int(done.Add(1)), len(models)) }()
		env := interfaces.Env{Seed: r.Rand(-2 - m).Uint64()}
		examples := t.sample(env, func(i int) float64 {
			if dealt[m/halves][t.examples[i].group] == m%halves {
				return 0
			}
			return interest[i]
		})
		if !slices.Contains(examples.Y, 0) || !slices.Contains(examples.Y, 1) {
			return nil
		}
		if models[m], err = interfaces.Fit(ctx, env, t.classifier, examples); err != nil {
			return err
		}
		// Permuting columns is dear, so one model stands for all.
		if importances[m] = classify.Importances(models[m]); importances[m] == nil && m == 0 {
			importances[m], err = features.Importances(ctx, env, models[m], examples)
		}
		return err
	})
	if err != nil {
		return err
	}
	r.importances = meanImportances(t.x.Dim, importances)
	return r.saveModels(ctx, t, models)
}

// sample draws rows in proportion to their interest, weighted to stand for all. A
// target between 0 and 1 gives a row of each class.
func (t task) sample(env interfaces.Env, interest func(row int) float64) interfaces.Examples {
	total := 0.0
	for i := range t.examples {
		total += interest(i)
	}
	var rows []int
	drawn, ahead := interfaces.Examples{Names: t.columns}, env.Rand(0).Float64()
	for i, e := range t.examples {
		chance := min(1, graph.Ratio(interest(i)*float64(t.rows), total))
		if ahead -= chance; ahead >= 0 {
			continue
		}
		ahead++
		for class, share := range [2]float32{1 - e.target, e.target} {
			if share > 0 {
				rows, drawn.Y = append(rows, i), append(drawn.Y, class)
				drawn.Weights, drawn.Offsets = append(drawn.Weights, share*e.weight/float32(chance)), append(drawn.Offsets, float32(t.odds[i]))
			}
		}
	}
	drawn.X = t.x.Take(rows)
	center(drawn)
	return drawn
}

// center shifts the offsets to the level of the classes, by damped Newton steps. That
// level only measures how many of the true complexes happen to be known, so no model learns it.
func center(e interfaces.Examples) {
	const mostSteps, near = 12, 0.01
	for range mostSteps {
		gradient, hessian := 0.0, 1.0
		for i, class := range e.Y {
			q := classify.Sigmoid(float64(e.Offsets[i]))
			gradient += float64(e.Weights[i]) * (q - float64(class))
			hessian += float64(e.Weights[i]) * q * (1 - q)
		}
		step := max(-1, min(gradient/hessian, 1))
		for i := range e.Offsets {
			e.Offsets[i] -= float32(step)
		}
		if math.Abs(step) < near {
			return
		}
	}
}
