package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// errNotOffered leaves out the check of something optional that a result lacks.
var errNotOffered = errors.New("not offered")

const (
	// leastLean is what weights or offsets must change in a probability. Read as they should be, they change 0.8.
	leastLean = 0.1
	// linearity admits, in log odds, probabilities that were computed in float32.
	linearity = 1e-3
)

func declares(ability interfaces.Ability) func(*catalog.Spec) bool {
	return func(spec *catalog.Spec) bool { return slices.Contains(spec.Abilities, ability) }
}

// saves also asks the classifiers among its own parts, which a learner saves with itself.
func saves(spec *catalog.Spec) bool {
	for _, parts := range spec.Parts {
		if slices.ContainsFunc(parts, func(p *catalog.Spec) bool { return p.Kind == interfaces.KindClassifier && !saves(p) }) {
			return false
		}
	}
	return slices.Contains(spec.Abilities, interfaces.Saves)
}

func (t trial) columns(ctx context.Context) error {
	m, featured := t.first.matrix.(interfaces.FeatureMatrix)
	if !featured {
		return errNotOffered
	}
	n, features := m.Size(), m.Features()
	cells, pairs := t.first.spreadPairs()
	rows, entries := make([][]float64, len(features.Pair)), make([][]float64, len(features.Pair))
	for j := range rows {
		rows[j], entries[j] = make([]float64, n*n), make([]float64, len(pairs))
	}
	err := cmp.Or(m.FeatureRows(ctx, interfaces.Block{End: n}, rows), m.FeatureEntries(ctx, pairs, entries))
	for j, name := range features.Pair {
		reversed := rows[j]
		if features.Reversed != nil {
			reversed = rows[features.Reversed[j]]
		}
		column := observation{values: rows[j], width: n, matrix: m}
		if fault := cmp.Or(
			column.agree("row %d, column %d is %v by rows and %v as a pair", rounding, cells, func(i int, _ cell) float64 { return entries[j][i] }),
			column.agree("row %d, column %d is %v, and the other way round %v", rounding, everyCell(n, n),
				func(_ int, c cell) float64 { return reversed[c.column*n+c.row] }),
		); err == nil && fault != nil {
			return fmt.Errorf("in %q, %w", name, fault)
		}
	}
	return err
}

// explain leaves it to the host to refuse evidence of the wrong length.
func (t trial) explain(ctx context.Context) error {
	_, pairs := t.first.spreadPairs()
	evidence, err := interfaces.Explain(ctx, t.first.matrix, slices.DeleteFunc(pairs, func(p interfaces.Pair) bool { return p.A >= p.B }))
	if err == nil && len(evidence) == 0 {
		return errNotOffered
	}
	return err
}

// undecided has each vector once in each of two classes, so that only weights or
// offsets can teach anything. It returns a value for each row too, from the sign
// of the row's first number and its class as -1 or 1.
func undecided(value func(sign, class float32) float32) (e interfaces.Examples, values []float32) {
	vectors := large().Vectors[interfaces.GivenVectors]
	var rows []int
	for row := range vectors.Rows {
		sign := float32(math.Copysign(1, float64(vectors.Row(row)[0])))
		rows, e.Y = append(rows, row, row), append(e.Y, 0, 1)
		values = append(values, value(sign, -1), value(sign, 1))
	}
	e.X = vectors.Take(rows)
	return e, values
}

func (t trial) weights(ctx context.Context) error {
	e, weights := undecided(func(sign, class float32) float32 { return 1 + 0.8*sign*class })
	e.Weights = weights
	return t.leans(ctx, e, "rows that weigh nine times as much")
}

func (t trial) offsets(ctx context.Context) error {
	// The offsets lean the wrong way, and the model must lean against them.
	e, offsets := undecided(func(sign, _ float32) float32 { return -2 * sign })
	e.Offsets = offsets
	return t.leans(ctx, e, "offsets that are 2 too low")
}

// leans fits the examples, and expects class 1 to be likelier where the first value is positive.
func (t trial) leans(ctx context.Context, e interfaces.Examples, reason string) error {
	probabilities, err := t.secondClass(ctx, e, e.X)
	var sum, count [2]float64
	for row, p := range probabilities {
		side := 0
		if e.X.Row(row)[0] > 0 {
			side = 1
		}
		sum[side], count[side] = sum[side]+p, count[side]+1
	}
	if lean := sum[1]/count[1] - sum[0]/count[0]; err == nil && lean < leastLean {
		return fmt.Errorf("%s raise a class's probability by %.2f; read them, or do not declare the ability", reason, lean)
	}
	return err
}

// secondClass fits examples of two classes, and returns the probability of class 1 for each row asked about.
func (t trial) secondClass(ctx context.Context, e interfaces.Examples, asked *interfaces.Vectors) (second []float64, err error) {
	model, err := t.subject.fit(ctx, e)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	both, err := model.Probabilities(ctx, asked)
	for row := range slices.Chunk(both, 2) {
		second = append(second, row[1])
	}
	return second, err
}

func (t trial) linear(ctx context.Context) error {
	e := examples(connected())
	for i := range e.Y {
		e.Y[i] %= 2
	}
	// Each three rows are two vectors and the point midway between them.
	asked := interfaces.NewVectors(3*stride, e.X.Dim)
	copy(asked.Data, e.X.Data)
	for row := 0; row < asked.Rows; row += 3 {
		for k := range asked.Dim {
			asked.Row(row + 2)[k] = (asked.Row(row)[k] + asked.Row(row + 1)[k]) / 2
		}
	}
	probabilities, err := t.secondClass(ctx, e, asked)
	logOdds := func(p float64) float64 { return math.Log(p / (1 - p)) }
	for p := range slices.Chunk(probabilities, 3) {
		saturated := slices.Min(p) < linearity || slices.Max(p) > 1-linearity
		if mean := (logOdds(p[0]) + logOdds(p[1])) / 2; !saturated && math.Abs(mean-logOdds(p[2])) > linearity {
			return fmt.Errorf("midway between two rows the log odds are %.4g, and their mean is %.4g", logOdds(p[2]), mean)
		}
	}
	return err
}

func (t trial) saves(ctx context.Context) error {
	state, err := t.learned(ctx)
	if err != nil {
		return err
	}
	other, err := t.suite.start(ctx, t.subject.spec.Name)
	if err != nil {
		return err
	}
	defer other.host.Close()
	if other.state = state; state == nil {
		other.state = interfaces.State{}
	}
	return other.host.Explain(t.repeat(ctx, other, "save all that was learned, and apply it as predicting does"))
}

func (t trial) learned(ctx context.Context) (interfaces.State, error) {
	if saver, isModel := t.first.model.(interfaces.Saver); isModel {
		return saver.Save(ctx)
	}
	s := t.subject
	learner, err := assemble.As[interfaces.Learner](s.host.Builder(), s.spec, s.run, s.listener)
	if err != nil {
		return nil, err
	}
	return learner.Learn(ctx, withOwnInputs(connected(), s.host.Catalog.Inputs()))
}
