// Package metrics scores predicted links and complexes against what was held out.
//
// The metrics of links are exact and cover every candidate pair, without holding
// n² scores. Ties count half in AUROC, enter average precision together, and
// enter precision at k and NDCG by their expected value, as in scikit-learn.
package metrics

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// LinkScores are the metrics of one class of pairs. One that is undefined is NaN.
type LinkScores struct {
	Class                Class
	Positives, Negatives int64

	AUROC, AUPRC, PrecisionAt500, NDCG float64
	// AUROCDegree weights the negative (i, j) by kᵢ·kⱼ, so that knowing the hubs
	// earns about 0.5 (after Aiyappa et al., ICML 2025).
	AUROCDegree float64
	// Reason says why a metric is NaN.
	Reason string

	Curves
	// Edges are in the order of Test's edges, whatever was ranked.
	Edges []EdgeScores
}

// EdgeScores is a test edge's part in the metrics: AUROC, AUROCDegree and AUPRC
// are the means of its three values over the test edges.
type EdgeScores struct {
	interfaces.Pair
	AUROC, AUROCDegree, Precision float64
	// Rank is its place among all candidates, from 1; ties share their places.
	Score, Rank float64
	// Above and Tied count the negatives that it is ranked against.
	Above, Tied int64
}

// Links judges scores on every candidate pair. The first result is for
// [AllPairs], and one for each of held's Classes follows.
//
// It asks scores only for whole rows, which tell a plugin nothing of the test.
func Links(ctx context.Context, env interfaces.Env, scores interfaces.Matrix, held HeldOut) ([]LinkScores, error) {
	return Predicted(ctx, env, interfaces.Prediction{Links: scores}, held)
}

// Predicted is [Links], with the reliability of the prediction's calibration if it has one.
func Predicted(ctx context.Context, env interfaces.Env, prediction interfaces.Prediction, held HeldOut) ([]LinkScores, error) {
	return linksWithin(ctx, env, prediction, held, keptScores)
}

func linksWithin(ctx context.Context, env interfaces.Env, prediction interfaces.Prediction, held HeldOut, budget int) ([]LinkScores, error) {
	scores, calibration := prediction.Links, prediction.Calibration
	if scores.Size() != held.Train.Size() {
		return nil, fmt.Errorf("the scores are for %d proteins, and the network has %d", scores.Size(), held.Train.Size())
	}
	rows := newRowStream(env, scores, budget)
	positives, err := rows.scoreEdges(ctx, held.Test)
	if err != nil {
		return nil, err
	}
	steps, counted := newLadder(append(weights(positives), fineSteps(calibration)...)), held
	if calibration != nil {
		// A probability does not know which proteins will be studied next, so it answers for every pair.
		counted.LeastUnseen = 0
	}
	negatives, err := countNegatives(ctx, rows, counted, steps)
	if err != nil {
		return nil, err
	}
	results := held.judge(steps, positives, negatives, env.Rand(0))
	if calibration != nil {
		all := merge(negatives[:], steps)
		all.enter(steps, positives)
		results[0].Reliability = all.reliability(steps, calibration)
	}
	return results, nil
}

// judge takes the negatives apart by their number of unseen proteins. Without rng, nothing is reconnected.
func (h HeldOut) judge(steps *ladder, positives []interfaces.Edge, negatives [3]ranking, rng *rand.Rand) []LinkScores {
	positives = slices.DeleteFunc(slices.Clone(positives), func(e interfaces.Edge) bool { return h.UnseenIn(e.Pair) < h.LeastUnseen })
	ranked := merge(negatives[h.LeastUnseen:], steps)
	results := []LinkScores{summarize(AllPairs, ranked, steps, positives)}
	if rng != nil {
		results[0].Reconnection = reconnect(h, ranked, steps, positives, rng)
	}
	for _, class := range h.Classes {
		unseen := slices.Index(ByUnseen[:], class)
		own := slices.DeleteFunc(slices.Clone(positives), func(e interfaces.Edge) bool { return h.UnseenIn(e.Pair) != unseen })
		results = append(results, summarize(class, merge(negatives[unseen:unseen+1], steps), steps, own))
	}
	return results
}

// summarize enters the positives into a ranking of negatives and reads off the metrics.
func summarize(class Class, ranked ranking, steps *ladder, positives []interfaces.Edge) LinkScores {
	ranked.enter(steps, positives)
	total, nan := ranked.total(), math.NaN()
	s := LinkScores{Class: class, Positives: total.positives, Negatives: total.negatives}
	if s.Positives == 0 || s.Negatives == 0 {
		s.AUROC, s.AUPRC, s.PrecisionAt500, s.NDCG, s.AUROCDegree = nan, nan, nan, nan, nan
		s.Reason = fmt.Sprintf("the candidates are %d test interactions and %d other pairs, and a ranking needs both", s.Positives, s.Negatives)
		return s
	}
	shares := ranked.shares(1)
	for _, e := range positives {
		edge := shares[steps.level(e.Weight)]
		edge.Pair, edge.Score = e.Pair, e.Weight
		s.Edges = append(s.Edges, edge)
	}
	s.AUROC, s.AUROCDegree, s.AUPRC = ranked.means(shares)
	s.PrecisionAt500, s.NDCG = ranked.precisionAt(500), ranked.ndcg()
	s.Curve, s.PrecisionAt = ranked.curve(), ranked.precisionCurve()
	if math.IsNaN(s.PrecisionAt500) {
		s.Reason = fmt.Sprintf("there are only %d candidate pairs, too few for precision at 500", total.size())
	}
	if total.weight == 0 {
		s.Reason = cmp.Or(s.Reason, "every other pair has a protein without interactions, so none has a weight by degree")
	}
	return s
}

// Areas returns the AUROC and the average precision of scores that are in
// memory. Each negative stands for weight pairs, which is 1 unless the negatives
// are a sample. Both results are NaN if either list is empty.
func Areas(positives, negatives []float64, weight float64) (auroc, auprc float64) {
	if len(positives) == 0 || len(negatives) == 0 {
		return math.NaN(), math.NaN()
	}
	steps := newLadder(positives)
	ranked := make(ranking, steps.levels())
	for _, score := range positives {
		ranked[steps.level(score)].positives++
	}
	for _, score := range negatives {
		ranked[steps.level(score)].negatives++
	}
	auroc, _, auprc = ranked.means(ranked.shares(weight))
	return auroc, auprc
}

func weights(edges []interfaces.Edge) []float64 {
	values := make([]float64, len(edges))
	for i, e := range edges {
		values[i] = e.Weight
	}
	return values
}
