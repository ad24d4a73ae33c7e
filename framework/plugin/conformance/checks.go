package conformance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Tolerances are shares of the largest value.
const (
	// rounding admits float32 arithmetic done in another order.
	rounding = 1e-5
	// exact admits only a sum of float64 taken in another order.
	exact = 1e-12
)

// headStart is how long a call that reports no progress runs before it is cancelled.
const headStart = 100 * time.Millisecond

type check struct {
	name, promise string
	appliesTo     func(*catalog.Spec) bool // nil for all
	test          func(trial, context.Context) error
}

var checks = []check{
	{name: "runs", promise: "gives a result on a small, connected interactome"},
	{name: "shapes", promise: "the result has the size and form of its role", test: trial.sumsToOne},
	{name: "finite", promise: "no value is NaN or infinite"},
	{name: "symmetry", promise: "a pair scores the same either way round", appliesTo: scoresPairs, test: trial.symmetry},
	{name: "same-seed", promise: "another process gives the same values for the same seed", test: trial.sameSeed},
	{name: "threads", promise: "a second call with more threads gives the same values", test: trial.threads},
	{name: "subset", promise: "a few pairs or rows score as they do in the batch", appliesTo: answersQueries, test: trial.subset},
	{name: "isolated", promise: "copes with proteins without partners", appliesTo: readsNetwork, test: trial.isolated},
	{name: "columns", promise: "named columns are the same by rows and by pairs, and either way round", appliesTo: scoresPairs, test: trial.columns},
	{name: "explain", promise: "evidence has a row for each pair", appliesTo: scoresPairs, test: trial.explain},
	{name: "weights", promise: "heavier rows count for more", appliesTo: declares(interfaces.Weights), test: trial.weights},
	{name: "offsets", promise: "the model learns what to add to the offsets", appliesTo: declares(interfaces.Offsets), test: trial.offsets},
	{name: "linear", promise: "the log odds are linear in a row", appliesTo: declares(interfaces.Linear), test: trial.linear},
	{name: "saves", promise: "what it saved gives the same values in another process", appliesTo: saves, test: trial.saves},
	{name: "cancel", promise: "a cancelled call stops", test: trial.cancel},
	{name: "shutdown", promise: "the process exits when asked", test: trial.shutdown},
}

func scoresPairs(spec *catalog.Spec) bool    { return spec.Task() == interfaces.Links }
func readsNetwork(spec *catalog.Spec) bool   { return spec.Kind != interfaces.KindClassifier }
func answersQueries(spec *catalog.Spec) bool { return scoresPairs(spec) || !readsNetwork(spec) }

// A trial is a plugin and its first result, with which later ones are compared.
type trial struct {
	suite   Suite
	subject subject
	first   observation
}

func (t trial) sumsToOne(context.Context) error {
	if t.first.model == nil {
		return nil
	}
	for row := range slices.Chunk(t.first.values, t.first.width) {
		if math.Abs(floats.Sum(row)-1) > 10*rounding {
			return fmt.Errorf("the probabilities %v of a row do not add up to 1", row)
		}
	}
	return nil
}

func (t trial) symmetry(context.Context) error {
	n := t.first.width
	return t.first.agree("row %[1]d, column %[2]d is %[3]v, and its mirror image %[4]v", rounding, everyCell(n, n),
		func(_ int, c cell) float64 { return t.first.values[c.column*n+c.row] })
}

func (t trial) sameSeed(ctx context.Context) error {
	other, err := t.suite.start(ctx, t.subject.spec.Name)
	if err != nil {
		return err
	}
	defer other.host.Close()
	return other.host.Explain(t.repeat(ctx, other, "take all randomness from the run's seed"))
}

func (t trial) threads(ctx context.Context) error {
	again, uncached := t.subject, *t.subject.spec
	uncached.Digest += "again"
	again.spec, again.run.Threads = &uncached, 3
	return t.repeat(ctx, again, "keep nothing between calls, and give each piece of work its own random stream")
}

func (t trial) repeat(ctx context.Context, s subject, remedy string) error {
	second, err := s.observe(ctx, connected())
	if err != nil {
		return err
	}
	defer second.close()
	if len(second.values) != len(t.first.values) || !slices.EqualFunc(second.members, t.first.members, slices.Equal) {
		return fmt.Errorf("the results differ in their size or members; %s", remedy)
	}
	width := t.first.width
	return t.first.agree("row %d, column %d was %v and then %v; "+remedy, exact, everyCell(len(second.values)/width, width),
		func(i int, _ cell) float64 { return second.values[i] })
}

func (t trial) subset(ctx context.Context) error {
	ask := []func(observation, context.Context) ([]cell, []float64, error){observation.someVectors}
	if t.first.matrix != nil {
		ask = append(ask[:0], observation.somePairs, observation.oneRow, observation.upperRows)
	}
	for _, query := range ask {
		cells, values, err := query(t.first, ctx)
		if err == nil {
			err = t.first.agree("row %d, column %d is %v in the batch and %v in a subset", rounding, cells, func(i int, _ cell) float64 { return values[i] })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t trial) isolated(ctx context.Context) error {
	result, err := t.subject.observe(ctx, withIsolated())
	result.close()
	return err
}

func (t trial) cancel(ctx context.Context) error {
	data := large()
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(headStart, cancel).Stop()
	watched := t.subject
	watched.listener = func(event assemble.Event) {
		if event.Progress != nil {
			cancel()
		}
	}
	result, err := watched.observe(call, data)
	result.close()
	if err != nil && call.Err() == nil && !errors.Is(err, interfaces.ErrInvalid) {
		return err
	}
	waiting, giveUp := context.WithTimeoutCause(ctx, t.suite.Patience,
		fmt.Errorf("it was still at work %v after its call was cancelled; look at the context in long loops", t.suite.Patience))
	defer giveUp()
	for {
		if running, err := t.subject.host.Ping(waiting, t.subject.spec); err != nil || running == 0 {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func (t trial) shutdown(context.Context) error {
	t.first.close()
	if killed := t.subject.host.Close(); len(killed) > 0 {
		return fmt.Errorf("the process of %s had to be killed", strings.Join(killed, " and "))
	}
	return nil
}
