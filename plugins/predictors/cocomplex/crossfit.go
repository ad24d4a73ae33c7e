package cocomplex

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/features"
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
		own, corrections := interfaces.NewVectors(end-start, t.x.Dim), make([]float64, end-start)
		block, rows := make([]int32, end-start), make([]int32, end-start)
		for i := range block {
			block[i] = int32(start + i)
		}
		for m, model := range models {
			rows, own.Data = t.inHalf(rows, block, dealt[m/halves], m%halves), own.Data[:0]
			for _, i := range rows {
				own.Data = append(own.Data, t.x.Row(int(i))...)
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

// inHalf returns the rows whose groups were dealt to a half, in a buffer that has room for all.
func (t task) inHalf(buffer, rows []int32, dealt []int, half int) []int32 {
	kept, count := buffer[:len(rows)], 0
	for _, i := range rows {
		kept[count] = i
		count += oneIf(dealt[t.examples[i].group] == half)
	}
	return kept[:count]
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
	interest, teaching := make([]float64, len(t.examples)), []int32(nil)
	for i, e := range t.examples {
		if e.target > 0 {
			interest[i] = 1
		} else if e.weight > 0 {
			interest[i] = math.Sqrt(leastInterest + classify.Sigmoid(t.odds[i]))
		}
		if interest[i] > 0 {
			teaching = append(teaching, int32(i))
		}
	}
	var done atomic.Int64
	importances, buffers := make([][]float64, len(models)), make([][]int32, r.Workers())
	err := r.Parallel(ctx, len(models), func(worker, m int) (err error) {
		defer func() { r.Progress("learning "+t.name, int(done.Add(1)), len(models)) }()
		env := interfaces.Env{Seed: r.Rand(-2 - m).Uint64()}
		otherHalf := 1 - m%halves
		buffers[worker] = t.inHalf(slices.Grow(buffers[worker][:0], len(teaching)), teaching, dealt[m/halves], otherHalf)
		examples := t.sample(env, buffers[worker], interest)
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
func (t task) sample(env interfaces.Env, from []int32, interest []float64) interfaces.Examples {
	total := 0.0
	for _, i := range from {
		total += interest[i]
	}
	room := min(len(from), t.rows) * 5 / 4 // some give two rows
	rows, ahead := make([]int, 0, room), env.Rand(0).Float64()
	drawn := interfaces.Examples{Names: t.columns, Y: make([]int, 0, room), Weights: make([]float32, 0, room), Offsets: make([]float32, 0, room)}
	for _, i := range from {
		e, chance := t.examples[i], min(1, interest[i]*float64(t.rows)/total)
		if ahead -= chance; ahead >= 0 {
			continue
		}
		ahead++
		for class, share := range [2]float32{1 - e.target, e.target} {
			if share > 0 {
				rows, drawn.Y = append(rows, int(i)), append(drawn.Y, class)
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
