package evaluate

import (
	"context"
	"runtime/debug"

	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/metrics"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/split"
	"github.com/ppilab/ppilab/interfaces"
)

// LinkBaseline is part of every evaluation of links, so that no one mistakes
// finding hubs for finding interactions.
const LinkBaseline = "degree"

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
		return split.Given(network, p.Test)
	}
	return p.Scheme.Apply(network, splitSource(seed, repeat))
}

// A LinkTrial has the scores of all pairs, and then those of further classes.
type LinkTrial struct {
	Trial
	Scores []metrics.LinkScores
}

// Links trains the method on the split's training network and judges its ranking.
func Links(ctx context.Context, method predict.Method, data *interfaces.Dataset, held *split.Links, repeat int) (trial LinkTrial, err error) {
	trial.Trial, err = timed(method, repeat, func(method predict.Method) error {
		matrix, err := method.Scores(ctx, data.WithNetwork(held.Train))
		if err != nil {
			return err
		}
		defer matrix.Close()
		defer debug.SetGCPercent(debug.SetGCPercent(streamingGCPercent))
		if trial.Scores, err = metrics.Links(ctx, method.Env(), matrix, held.HeldOut); err != nil {
			return assemble.Named(method.Spec.Name, err)
		}
		for _, scores := range trial.Scores {
			if scores.Reason != "" {
				method.Env().Notef("some metrics of the pairs %q are empty: %s", scores.Class, scores.Reason)
			}
		}
		return nil
	})
	return trial, err
}

// AllLinks tries every method on the same splits. Its trials are in the order of
// the methods, and then of the repeats.
func AllLinks(ctx context.Context, env interfaces.Env, methods []predict.Method, data *interfaces.Dataset, protocol LinkProtocol, repeats int) ([]LinkTrial, error) {
	trials := make([]LinkTrial, len(methods)*repeats)
	for r := range repeats {
		held, err := protocol.Split(data.Network, env.Seed, r+1)
		if err != nil {
			return nil, err
		}
		if r == 0 {
			env.Notef("first split: %d training and %d test interactions", held.Train.EdgeCount(), held.Test.EdgeCount())
			for _, note := range held.LeftOut.Notes() {
				env.Notef("first split: %s", note)
			}
		}
		for m, method := range methods {
			env.Progress("evaluating", r*len(methods)+m, len(trials))
			if trials[m*repeats+r], err = Links(ctx, method, data, held, r+1); err != nil {
				return nil, err
			}
		}
	}
	env.Progress("evaluating", len(trials), len(trials))
	return trials, nil
}

// LinkTable has a row for each of the trials, which share a protocol.
func LinkTable(trials []LinkTrial) interfaces.Table {
	table := interfaces.Table{
		interfaces.ColumnOf("predictor", trials, func(t LinkTrial) string { return t.Predictor }),
		interfaces.ColumnOf("repeat", trials, func(t LinkTrial) int64 { return int64(t.Repeat) }),
	}
	table = append(table, classColumns(trials, 0, "")...)
	table = append(table, interfaces.ColumnOf("seconds", trials, func(t LinkTrial) float64 { return t.Seconds }))
	for class := 1; len(trials) > 0 && class < len(trials[0].Scores); class++ {
		table = append(table, classColumns(trials, class, "_"+string(trials[0].Scores[class].Class))...)
	}
	return append(table,
		interfaces.ColumnOf("test_edges", trials, func(t LinkTrial) int64 { return t.Scores[0].Positives }),
		interfaces.ColumnOf("candidates", trials, func(t LinkTrial) int64 { return t.Scores[0].Positives + t.Scores[0].Negatives }))
}

func classColumns(trials []LinkTrial, class int, suffix string) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("auroc"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUROC }),
		interfaces.ColumnOf("auprc"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUPRC }),
		interfaces.ColumnOf("p_at_500"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].PrecisionAt500 }),
		interfaces.ColumnOf("ndcg"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].NDCG }),
		interfaces.ColumnOf("auroc_degree"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUROCDegree }),
	}
}

// ReconnectionTable has each trial's reconnection curve.
func ReconnectionTable(trials []LinkTrial) interfaces.Table {
	type point struct {
		Trial
		metrics.ReconnectionPoint
	}
	var points []point
	for _, trial := range trials {
		for _, at := range trial.Scores[0].Reconnection {
			points = append(points, point{trial.Trial, at})
		}
	}
	return interfaces.Table{
		interfaces.ColumnOf("predictor", points, func(p point) string { return p.Predictor }),
		interfaces.ColumnOf("repeat", points, func(p point) int64 { return int64(p.Repeat) }),
		interfaces.ColumnOf("share", points, func(p point) float64 { return p.Share }),
		interfaces.ColumnOf("components", points, func(p point) int64 { return int64(p.Components) }),
	}
}
