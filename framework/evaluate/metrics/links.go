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
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// HeldOut is what a ranking of links is judged by. The candidates are the pairs
// of two Candidate proteins that are not in Train; those in Test are positive.
type HeldOut struct {
	Train, Test *interfaces.Sparse
	Candidate   []bool
	// Unseen marks the proteins whose interactions were all hidden. If it is not
	// nil, only pairs with such a protein are candidates.
	Unseen []bool
	// Degree is each protein's number of partners in the whole network.
	Degree []int
}

// A Class is a set of candidate pairs.
type Class string

// The classes. The last two are C2 and C3 of Park and Marcotte (2012).
const (
	AllPairs  Class = "all"
	OneUnseen Class = "one_unseen"
	TwoUnseen Class = "two_unseen"
)

// Suffix returns what the names of the class's columns end in.
func (c Class) Suffix() string {
	if c == AllPairs {
		return ""
	}
	return "_" + string(c)
}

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

	Curve        []CurvePoint
	PrecisionAt  []PrecisionPoint
	Reconnection []ReconnectionPoint
	// Edges are in the order of Test's edges, whatever was ranked.
	Edges []EdgeScores
}

// EdgeScores is a test edge's part in the metrics: AUROC, AUROCDegree and AUPRC
// are the means of its three values over the test edges.
type EdgeScores struct {
	interfaces.Pair
	AUROC, AUROCDegree, Precision float64
}

// Links judges scores on every candidate pair. The first result is for
// [AllPairs]; with unseen proteins, those for [OneUnseen] and [TwoUnseen] follow.
//
// It asks scores only for whole rows, which tell a plugin nothing of the test.
func Links(ctx context.Context, env interfaces.Env, scores interfaces.Matrix, held HeldOut) ([]LinkScores, error) {
	return linksWithin(ctx, env, scores, held, keptScores)
}

func linksWithin(ctx context.Context, env interfaces.Env, scores interfaces.Matrix, held HeldOut, budget int) ([]LinkScores, error) {
	if scores.Size() != held.Train.Size() {
		return nil, fmt.Errorf("the scores are for %d proteins, and the network has %d", scores.Size(), held.Train.Size())
	}
	rows := newRowStream(env, scores, budget)
	positives, err := rows.scoreEdges(ctx, held.Test)
	if err != nil {
		return nil, err
	}
	steps := newLadder(weights(positives))
	negatives, err := countNegatives(ctx, rows, held, steps)
	if err != nil {
		return nil, err
	}
	judge := func(class Class, unseen ...int) LinkScores {
		own := slices.DeleteFunc(slices.Clone(positives), func(e interfaces.Edge) bool {
			return !slices.Contains(unseen, held.unseenIn(e.Pair))
		})
		ranked := make(ranking, steps.levels())
		for _, count := range unseen {
			ranked.add(negatives[count])
		}
		result := summarize(ranked, steps, own)
		result.Class = class
		result.Reconnection = reconnect(held, ranked, steps, own, env.Rand(0))
		return result
	}
	if held.Unseen == nil {
		return []LinkScores{judge(AllPairs, 0)}, nil
	}
	return []LinkScores{judge(AllPairs, 1, 2), judge(OneUnseen, 1), judge(TwoUnseen, 2)}, nil
}

func (h HeldOut) unseenIn(pair interfaces.Pair) int { return h.group(pair.A) + h.group(pair.B) }

// group is 1 for an unseen protein and 0 for any other.
func (h HeldOut) group(protein int32) int {
	if h.Unseen != nil && h.Unseen[protein] {
		return 1
	}
	return 0
}

// summarize enters the positives into a ranking of negatives and reads off the metrics.
func summarize(ranked ranking, steps *ladder, positives []interfaces.Edge) LinkScores {
	for _, e := range positives {
		ranked[steps.level(e.Weight)].positives++
	}
	total, nan := ranked.total(), math.NaN()
	s := LinkScores{Positives: total.positives, Negatives: total.negatives}
	if s.Positives == 0 || s.Negatives == 0 {
		s.AUROC, s.AUPRC, s.PrecisionAt500, s.NDCG, s.AUROCDegree = nan, nan, nan, nan, nan
		s.Reason = fmt.Sprintf("the candidates are %d test interactions and %d other pairs, and a ranking needs both", s.Positives, s.Negatives)
		return s
	}
	shares := ranked.shares(1)
	for _, e := range positives {
		edge := shares[steps.level(e.Weight)]
		edge.Pair = e.Pair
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
