package evaluate

import (
	"context"
	"runtime/debug"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// LinkBaseline is part of every evaluation of links, so that no one mistakes
// finding hubs for finding interactions.
const LinkBaseline = "degree"

// DefaultSplit and DefaultRepeats apply to links unless the test is given.
const (
	DefaultSplit   = "random:0.1"
	DefaultRepeats = 5
)

// streamingGCPercent keeps the garbage of streaming from doubling the hundreds of
// megabytes of scores that the metrics hold. They have no pointers, so collecting is cheap.
const streamingGCPercent = 30

// A LinkProtocol says which interactions are tested.
type LinkProtocol struct {
	Scheme split.Scheme
	// Test, if not nil, takes the place of Scheme.
	Test []interfaces.Pair
}

// Split returns the split of one repeat, counted from 1.
func (p LinkProtocol) Split(network *interfaces.Sparse, seed uint64, repeat int) (*split.Links, error) {
	if p.Test != nil {
		return split.Given(network, split.List{Interactions: p.Test})
	}
	return p.Scheme.Apply(network, splitSource(seed, repeat))
}

// A LinkTrial has the scores of all pairs, and then those of further classes.
type LinkTrial struct {
	Trial
	Scores []metrics.LinkScores
}

// Links trains the method on the split's training network and judges its ranking.
func Links(ctx context.Context, method predict.Method, data *interfaces.Dataset, held *split.Links, repeat int) (LinkTrial, error) {
	return linksAtPace(ctx, method, data, held, repeat, pace.Job{})
}

// linksAtPace watches the scoring as part of a job. One of no scores may take any time.
func linksAtPace(ctx context.Context, method predict.Method, data *interfaces.Dataset, held *split.Links, repeat int, job pace.Job) (trial LinkTrial, err error) {
	trial.Trial, err = timed(method, repeat, func(method predict.Method) error {
		matrix, err := method.Scores(ctx, data.WithNetwork(held.Train))
		if err != nil {
			return err
		}
		defer matrix.Close()
		defer debug.SetGCPercent(debug.SetGCPercent(streamingGCPercent))
		trial.Scores, err = metrics.Links(ctx, method.Env(), job.Watch(method.Env(), matrix), held.HeldOut)
		return assemble.Blame(method.Spec.Name, err)
	})
	for _, scores := range trial.Scores {
		if scores.Reason != "" {
			method.Env().Notef("some metrics of the pairs %q are empty: %s", scores.Class, scores.Reason)
		}
	}
	return trial, err
}
