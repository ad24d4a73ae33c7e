package evaluate

import (
	"context"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// maxPairsPerThread is half an hour of the cheapest method, and hours of the
// default. A contest keeps nothing until it ends, so longer work is for a study.
const maxPairsPerThread = 50e9

const lessWork = "lower --repeats, raise --threads, use a smaller network, or run it with `ppilab bench`, which has no such limit and can resume"

// A LinkContest is methods that are to be judged on the same splits.
type LinkContest struct {
	Methods  []predict.Method
	Protocol LinkProtocol
	Repeats  int
}

// Run returns the trials in the order of the methods, and then of the repeats.
func (c LinkContest) Run(ctx context.Context, env interfaces.Env, data *interfaces.Dataset) ([]LinkTrial, error) {
	n := len(data.Proteins)
	if err := c.checkSize(n, env.Workers()); err != nil {
		return nil, err
	}
	trials := make([]LinkTrial, len(c.Methods)*c.Repeats)
	for r := range c.Repeats {
		held, err := c.Protocol.Split(data.Network, env.Seed, r+1)
		if err != nil {
			return nil, err
		}
		// The first repeat shows how long all will take.
		var job pace.Job
		if r == 0 {
			noteFirstSplit(env, held)
			job = pace.Job{Name: "scoring all pairs in every repeat", Remedy: lessWork, Scores: float64(c.Repeats) * metrics.ScoresRead(n)}
		}
		for m, method := range c.Methods {
			env.Progress("evaluating", r*len(c.Methods)+m, len(trials))
			if trials[m*c.Repeats+r], err = linksAtPace(ctx, method, data, held, r+1, job); err != nil {
				return nil, err
			}
		}
	}
	env.Progress("evaluating", len(trials), len(trials))
	return trials, nil
}

// checkSize refuses, before any method is trained, what is too long for even the fastest.
func (c LinkContest) checkSize(proteins, threads int) error {
	pairs := float64(proteins) * float64(proteins-1) / 2 * float64(len(c.Methods)*c.Repeats)
	if limit := maxPairsPerThread * float64(threads); pairs > limit {
		return interfaces.Invalidf("%d methods in %d repeats on %d proteins have %.0f billion pairs to score, and the limit with --threads %d is %.0f billion; %s",
			len(c.Methods), c.Repeats, proteins, pairs/1e9, threads, limit/1e9, lessWork)
	}
	return nil
}

func noteFirstSplit(env interfaces.Env, held *split.Links) {
	env.Notef("first split: %d training and %d test interactions", held.Train.EdgeCount(), held.Test.EdgeCount())
	for _, note := range held.LeftOut.Notes() {
		env.Notef("first split: %s", note)
	}
}
