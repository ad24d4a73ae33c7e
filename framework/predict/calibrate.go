package predict

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// growth is the share of the map that a probability looks ahead by.
	growth = 0.1
	// hidingRounds is how many parts that share is hidden in. Hiding all at once
	// thins the network, and the best pairs then look a tenth less likely.
	hidingRounds = 3
	// A ranking is described by all of its best pairs, where found ones are
	// dense, and by a sample of the rest. Each is enough for errors of a few percent.
	listedPairs, sampledPairs = 50_000, 100_000
	// leastTested is the fewest outcomes that say anything about an assay.
	leastTested = 20
)

// The streams of the seed that the host draws from, apart from any plugin's.
const (
	hidingStream = -100 - iota
	samplingStream
	auditStream
	memberStream
)

// calibrate hides a tenth of the map, by baits if it is a screen, and sees how often
// the pair at each rank is a hidden one. Scores grow with the network, so that is
// carried over to the whole network's by rank.
func (m Method) calibrate(ctx context.Context, data *interfaces.Dataset, whole interfaces.Matrix) (*interfaces.Calibration, error) {
	env := m.Env()
	rounds, err := hideInRounds(env, split.SourceOf(data))
	if err != nil {
		return nil, err
	}
	var outcomes []metrics.Outcome
	for _, held := range rounds {
		more, err := m.quiet().outcomes(ctx, data, held, len(rounds))
		if err != nil {
			return nil, fmt.Errorf("calibrating: %w", err)
		}
		outcomes = append(outcomes, more...)
	}
	ranking, err := describeRanking(ctx, env, whole, data.Network, func(interfaces.Pair) bool { return true })
	calibration := metrics.CarryCalibration(outcomes, ranking)
	if err == nil && calibration == nil {
		err = interfaces.Invalidf("the network lacks too few pairs to calibrate on")
	}
	return calibration, err
}

// hideInRounds leaves out a round that hides nothing which could be found again, as one of a few baits may.
func hideInRounds(env interfaces.Env, source split.Source) (rounds []*split.Links, err error) {
	rng, scheme := env.Rand(hidingStream), split.Scheme{Kind: split.Random, Share: growth / hidingRounds}
	if source.IsScreen() {
		scheme.Kind = split.Baits
	}
	for range hidingRounds {
		if held, err := scheme.Fold(source, 0, rng); err == nil {
			rounds = append(rounds, held)
		}
	}
	switch {
	case rounds != nil:
		return rounds, nil
	case scheme.Kind == split.Baits:
		return nil, interfaces.Invalidf("too few of the screen's baits were found as preys, so hiding some leaves nothing to calibrate on")
	}
	return nil, interfaces.Invalidf("a network of %d interactions is too small to calibrate on", source.Network.EdgeCount())
}

// outcomes plays one round. The rounds hide different interactions, and share the other pairs.
func (m Method) outcomes(ctx context.Context, data *interfaces.Dataset, held *split.Links, rounds int) ([]metrics.Outcome, error) {
	links, err := m.Scores(ctx, held.Shown(data))
	if err != nil {
		return nil, err
	}
	defer links.Close()
	// Any pair may be the next to be tested, also one that the hidden baits did not test.
	outcomes, err := describeRanking(ctx, m.Env(), links, held.Train, func(p interfaces.Pair) bool {
		return held.Candidate[p.A] && held.Candidate[p.B] && !held.Test.Has(p.A, p.B)
	})
	if err != nil {
		return nil, err
	}
	for i := range outcomes {
		outcomes[i].Weight /= float64(rounds)
	}
	hidden, _ := rank.Unzip(slices.Collect(held.Test.Edges()))
	scores, err := ScorePairs(ctx, m.Env(), links, held.Train, hidden)
	for _, score := range scores {
		outcomes = append(outcomes, metrics.Outcome{Score: score, Weight: 1, Found: true})
	}
	return outcomes, err
}

// describeRanking returns weighted scores that stand for all new pairs that count.
func describeRanking(ctx context.Context, env interfaces.Env, links interfaces.Matrix, known *interfaces.Sparse, counts func(interfaces.Pair) bool) ([]metrics.Outcome, error) {
	top, err := rank.Top(ctx, env, links, rank.Omitted{Known: known}, listedPairs)
	if err != nil {
		return nil, err
	}
	var outcomes []metrics.Outcome
	listed := make(map[interfaces.Pair]bool, len(top))
	for _, edge := range top {
		if listed[edge.Pair] = true; counts(edge.Pair) {
			outcomes = append(outcomes, metrics.Outcome{Score: edge.Weight, Weight: 1})
		}
	}
	var sample []interfaces.Pair
	n, rng := int32(known.Size()), env.Rand(samplingStream)
	for range sampledPairs {
		pair := interfaces.Pair{A: rng.Int32N(n), B: rng.Int32N(n)}.Sorted()
		if pair.A != pair.B && !listed[pair] && !known.Has(pair.A, pair.B) && counts(pair) {
			sample = append(sample, pair)
		}
	}
	scores, err := ScorePairs(ctx, env, links, known, sample)
	for _, score := range scores {
		outcomes = append(outcomes, metrics.Outcome{Score: score, Weight: float64(n) * float64(n) / 2 / sampledPairs})
	}
	return outcomes, err
}

// recalibrate fits the prediction's calibration to the assay that pairs were tested in.
func recalibrate(ctx context.Context, env interfaces.Env, prediction *interfaces.Prediction, known *interfaces.Sparse, tested []input.TestedPair) error {
	var pairs []interfaces.Pair
	var outcomes []metrics.Outcome
	confirmed := 0
	for _, t := range tested {
		// A known interaction's score is raised by the interaction itself.
		if !known.Has(t.A, t.B) {
			pairs, outcomes = append(pairs, t.Pair), append(outcomes, metrics.Outcome{Weight: 1, Found: t.Confirmed})
			if t.Confirmed {
				confirmed++
			}
		}
	}
	if inside := len(tested) - len(pairs); inside > 0 {
		env.Notef("left out %d tested pairs that are in the network, since their scores rest on themselves", inside)
	}
	if len(pairs) < leastTested || confirmed == 0 || confirmed == len(pairs) {
		return interfaces.Invalidf("--tested needs at least %d pairs outside the network, of which some were confirmed and some not; it has %d, of which %d were confirmed",
			leastTested, len(pairs), confirmed)
	}
	scores, err := ScorePairs(ctx, env, prediction.Links, known, pairs)
	for i, score := range scores {
		outcomes[i].Score = score
	}
	if err == nil {
		env.Notef("the probabilities are fitted to the assay of --tested, in which %d of %d pairs were confirmed", confirmed, len(pairs))
		prediction.Calibration = metrics.Recalibrate(prediction.Calibration, outcomes)
	}
	return err
}
