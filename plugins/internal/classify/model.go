package classify

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// Shape is what a model takes and gives.
type Shape struct{ Dim, Classes int }

// Fitted is what a classifier has learned. It is safe for concurrent use.
type Fitted interface {
	// Score writes one probability a class for each row of x into out, which is zeroed.
	Score(x *interfaces.Vectors, out []float64)
	// State returns all that it takes, beside the [Shape], to make it again.
	State() interfaces.State
}

// NewModel returns a Model, and an [interfaces.Saver], that shares batches of at
// most batch rows among env's threads.
func NewModel(env interfaces.Env, shape Shape, batch int, fitted Fitted) interfaces.Model {
	return &model{env, shape, batch, fitted}
}

type model struct {
	env    interfaces.Env
	shape  Shape
	batch  int
	fitted Fitted
}

func (m *model) Classes() int { return m.shape.Classes }

func (m *model) Close() error { return nil }

func (m *model) Probabilities(ctx context.Context, x *interfaces.Vectors) ([]float64, error) {
	if x.Dim != m.shape.Dim && x.Rows > 0 {
		return nil, interfaces.Invalidf("the model was fitted on rows of %d values, and these have %d", m.shape.Dim, x.Dim)
	}
	classes := m.shape.Classes
	out := make([]float64, x.Rows*classes)
	err := m.env.ParallelRanges(ctx, x.Rows, m.batch, func(_, start, end int) error {
		m.fitted.Score(x.Slice(start, end), out[start*classes:end*classes])
		return nil
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

func (m *model) Save(context.Context) (interfaces.State, error) {
	state := m.fitted.State()
	state[shapeName] = Array([]int{m.shape.Dim, m.shape.Classes})
	return state, nil
}

// An Additive is a fitted classifier that gives margins. It is safe for concurrent use.
type Additive interface {
	// AddMargins adds the [Margins] of each row of x in turn to dst, without allocating.
	AddMargins(x *interfaces.Vectors, dst []float64)
	State() interfaces.State
}

// NewAdditiveModel is [NewModel] for margins. With two classes the result is an
// [interfaces.BulkModel].
func NewAdditiveModel(env interfaces.Env, shape Shape, additive Additive) interfaces.Model {
	const batch = 512 // rows whose margins stay in the fastest cache
	m := &model{env, shape, batch, fromMargins{additive, shape.Classes}}
	if shape.Classes > 2 {
		return m
	}
	return bulkModel{m, additive}
}

type fromMargins struct {
	Additive
	classes int
}

func (f fromMargins) Score(x *interfaces.Vectors, out []float64) {
	margins := make([]float64, x.Rows*Margins(f.classes))
	f.AddMargins(x, margins)
	FromMargins(margins, f.classes, out)
}

type bulkModel struct {
	*model
	additive Additive
}

func (m bulkModel) AddLogOdds(x *interfaces.Vectors, dst []float64) { m.additive.AddMargins(x, dst) }

// Importances returns each column's share in what a model of two classes has just
// learned, or nil if its classifier does not say.
func Importances(m interfaces.Model) []float64 {
	if bulk, ok := m.(bulkModel); ok {
		if source, ok := bulk.additive.(interface{ Importances() []float64 }); ok {
			return source.Importances()
		}
	}
	return nil
}

// A Screen returns the rows of x whose probability of class 1 may be above the
// floor, for a part of what it costs to score them.
type Screen func(x *interfaces.Vectors, floor float64) (rows []int)

// Screens returns the model's screens, the cheapest first. Most models have none.
func Screens(m interfaces.Model) []Screen {
	if own, ok := m.(*model); ok {
		if source, ok := own.fitted.(interface{ Screens() []Screen }); ok {
			return source.Screens()
		}
	}
	return nil
}
