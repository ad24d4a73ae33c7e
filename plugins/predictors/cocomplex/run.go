package cocomplex

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// A run is what the steps of one prediction share.
type run struct {
	*PairModel
	*memory
	start start
	known *knownComplexes
	terms *evidence.SpecificTerms

	// data has the network that the steps work on, with confidences as weights. It
	// holds no known complexes: a part that read them would give the classifier its answers.
	data      *interfaces.Dataset
	network   *graph.Summary
	connected int // proteins with an edge

	importances []float64 // of the columns of the last task that was learned
}

type recipe func(context.Context, *run) (*interfaces.Prediction, error)

func (m *PairModel) follow(ctx context.Context, steps recipe, data *interfaces.Dataset, learned *memory) (*interfaces.Prediction, error) {
	r, err := m.newRun(data, learned)
	if err != nil {
		return nil, err
	}
	return steps(ctx, r)
}

func (m *PairModel) learn(ctx context.Context, steps recipe, data *interfaces.Dataset) (interfaces.State, error) {
	learned := &memory{State: interfaces.State{}, saves: true}
	_, err := m.follow(ctx, steps, data, learned)
	return learned.State, err
}

func (m *PairModel) newRun(data *interfaces.Dataset, learned *memory) (r *run, err error) {
	r = &run{PairModel: m, memory: learned, data: data.WithComplexes(nil), terms: evidence.NewSpecificTerms(data)}
	r.useNetwork(graph.MutualConfidences(data.Network))
	if !r.recalls {
		r.State["seed"] = interfaces.Array{Texts: []string{strconv.FormatUint(m.Seed, 10)}}
		m.keepKnown(r.State, data)
		if err := m.keepStart(r.State); err != nil {
			return nil, err
		}
	}
	if r.start, err = readStart(r.State); err != nil {
		return nil, err
	}
	if r.known, err = readKnown(r.State, data); err == nil && !r.known.enough() && !r.recalls {
		r.noteUnlearned(data.Has(interfaces.Known))
	}
	return r, err
}

// useNetwork takes a network of confidences. It leaves the other inputs whole, which [interfaces.Dataset.WithNetwork] would not.
func (r *run) useNetwork(network *interfaces.Sparse) {
	data := *r.data
	data.Network = network
	r.data, r.network, r.connected = &data, graph.Summarize(data.Network), len(graph.Partnered(network))
}

// A memory holds all that a run learns. Since a saved model takes the same steps as
// the run that saved it, and only recalls where that learned, both give the same values.
type memory struct {
	interfaces.State
	recalls bool // the state is given
	saves   bool // the state must hold the classifiers too
}

// remember returns the named numbers, which are not negative. It learns them unless they are recalled.
func (m *memory) remember(name string, count int, learn func() ([]float64, error)) ([]float64, error) {
	if !m.recalls {
		numbers, err := learn()
		m.State[name] = interfaces.Array{Numbers: numbers}
		return numbers, err
	}
	numbers, err := m.Numbers(name, count)
	if err == nil && !within(numbers, 0, math.MaxFloat32) {
		err = damaged(name)
	}
	return numbers, err
}

// calibration is [memory.remember] for a calibration, which may be nil.
func (m *memory) calibration(name string, learn func() *interfaces.Calibration) (*interfaces.Calibration, error) {
	scores, probabilities := name+"/scores", name+"/probabilities"
	if !m.recalls {
		if c := learn(); c != nil {
			m.State[scores], m.State[probabilities] = interfaces.Array{Numbers: c.Scores}, interfaces.Array{Numbers: c.Probabilities}
		}
	}
	c := &interfaces.Calibration{Scores: m.State[scores].Numbers, Probabilities: m.State[probabilities].Numbers}
	switch {
	case len(c.Scores) == 0:
		return nil, nil
	case c.Check() != nil:
		return nil, damaged(name)
	}
	return c, nil
}

func within(numbers []float64, low, high float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(x >= low && x <= high) })
}

func damaged(name string) error {
	return interfaces.Invalidf("the saved model's %q is missing or damaged; fit and save it again", name)
}
