package metrics

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

// The fixture comes from python/oracles/listed_metrics.py. OGB computes in float32.
func TestListedPairsEqualScikitLearnAndOGB(t *testing.T) {
	type ranks struct {
		MRR  float64
		Hits map[int]float64
	}
	var want struct {
		Scores       []float64
		AUROC, AUPRC float64
		Own, Shared  ranks
	}
	text, _ := os.ReadFile("testdata/listed.json")
	if err := json.Unmarshal(text, &want); err != nil {
		t.Fatal(err)
	}
	const positives, each = 40, 12
	for own, expected := range map[bool]ranks{true: want.Own, false: want.Shared} {
		held := heldOutBy(60, func(a, b int32) (bool, bool) { return false, a == 0 && b <= positives })
		for i := range int32(positives * each) {
			held.Negatives = append(held.Negatives, Negative{Pair: interfaces.Pair{A: 1 + i/each, B: 41 + i%each}})
			if own {
				held.Negatives[i].Of = interfaces.Pair{B: 1 + i/each}
			}
		}
		got := Listed(held, want.Scores)[0]
		gap, mrr := math.Abs(got.AUROC-want.AUROC)+math.Abs(got.AUPRC-want.AUPRC), 0.0
		for _, edge := range got.Edges {
			mrr += 1 / edge.NegativeRank() / positives
		}
		if !(gap < 1e-12 && math.Abs(mrr-expected.MRR) < 1e-6) {
			t.Errorf("own negatives %v: AUROC %v, AUPRC %v, MRR %v", own, got.AUROC, got.AUPRC, mrr)
		}
		for k, share := range expected.Hits {
			hits := slices.DeleteFunc(slices.Clone(got.Edges), func(e EdgeScores) bool { return !e.Hit(k, held.OwnNegatives()) })
			if math.Abs(float64(len(hits))/positives-share) > 1e-6 {
				t.Errorf("own negatives %v: %d hits at %d, want a share of %v", own, len(hits), k, share)
			}
		}
	}
}

func TestListingEveryPairIsRankingAllPairs(t *testing.T) {
	held := heldOutBy(120, modular)
	held.Unseen, held.LeastUnseen, held.Classes = slices.Repeat([]bool{true, false, false}, 40), 0, ByUnseen[:]
	held.Reserved = interfaces.NewSparse(120, []interfaces.Edge{{Pair: interfaces.Pair{A: 1, B: 2}}})
	score := func(a, b int32) float64 { return float64(a*b%17) + 5*held.Test.At(a, b) }
	want := judged(t, held, score)
	for b := range int32(120) {
		for a := range b {
			if pair := (interfaces.Pair{A: a, B: b}); held.CanBeNegative(pair) {
				held.Negatives = append(held.Negatives, Negative{Pair: pair})
			}
		}
	}
	var scores []float64
	for _, pair := range held.Pairs() {
		scores = append(scores, score(pair.A, pair.B))
	}
	listed := Listed(held, scores)
	for i, got := range listed {
		if got.Negatives != want[i].Negatives || !slices.Equal(got.Edges, want[i].Edges) {
			t.Errorf("%s: %d negatives and AUPRC %v, want %d and %v", got.Class, got.Negatives, got.AUPRC, want[i].Negatives, want[i].AUPRC)
		}
	}
	estimate, low, high := listed[0].EstimateAUPRC(held.CountNegatives(), interfaces.Env{}.Rand(0))
	if math.Abs(estimate-want[0].AUPRC) > 1e-12 || low != high {
		t.Errorf("the estimate from every pair is %v (%v to %v), want %v", estimate, low, high, want[0].AUPRC)
	}
}

func TestTheEstimateCoversTheAUPRCOfAllPairs(t *testing.T) {
	const n, sampled, draws = 700, 3000, 100
	held, rng := heldOutBy(n, func(a, b int32) (bool, bool) { return false, (a*b+a+b)%997 == 1 }), interfaces.Env{}.Rand(1)
	values := make([]float64, n*n)
	for i := range values {
		values[i] = rng.NormFloat64() + held.Test.At(int32(i/n), int32(i%n))*(1.5+0.6*rng.NormFloat64())
	}
	truth, covered := judged(t, held, func(a, b int32) float64 { return values[a*n+b] })[0], 0
	for range draws {
		for held.Negatives = nil; len(held.Negatives) < sampled; {
			if pair := (interfaces.Pair{A: rng.Int32N(n), B: rng.Int32N(n)}).Sorted(); held.CanBeNegative(pair) {
				held.Negatives = append(held.Negatives, Negative{Pair: pair})
			}
		}
		var scores []float64
		for _, pair := range held.Pairs() {
			scores = append(scores, values[pair.A*n+pair.B])
		}
		if _, low, high := Listed(held, scores)[0].EstimateAUPRC(truth.Negatives, rng); low <= truth.AUPRC && truth.AUPRC <= high {
			covered++
		}
	}
	if covered < 89 || covered == draws {
		t.Errorf("%d of %d intervals hold %v", covered, draws, truth.AUPRC)
	}
}

func TestReliabilityEqualsItsDefinition(t *testing.T) {
	const n = 200
	held, rng := heldOutBy(n, modular), interfaces.Env{}.Rand(2)
	values := make([]float64, n*n)
	var ranked []interfaces.Edge
	for i := range values {
		pair := interfaces.Pair{A: int32(i / n), B: int32(i % n)}
		if values[i] = rng.NormFloat64() + 2*held.Test.At(pair.A, pair.B); pair.A < pair.B && !held.Train.Has(pair.A, pair.B) {
			ranked = append(ranked, interfaces.Edge{Pair: pair, Weight: values[i]})
		}
	}
	slices.SortFunc(ranked, func(a, b interfaces.Edge) int { return int(math.Copysign(1, b.Weight-a.Weight)) })
	calibration := &interfaces.Calibration{Scores: []float64{-1, 2, 4}, Probabilities: []float64{1e-4, 0.1, 0.8}}
	var expected, found float64
	for _, edge := range ranked[:1000] {
		expected, found = expected+calibration.Probability(edge.Weight), found+held.Test.At(edge.A, edge.B)
	}
	links := interfaces.PairScores(n, func(a, b int32) float64 { return values[a*n+b] })
	got, err := Predicted(t.Context(), interfaces.Env{}, interfaces.Prediction{Links: links, Calibration: calibration}, held)
	if ratio := CalibrationRatio(got[0].Reliability); err != nil || math.Abs(ratio/(expected/found)-1) > 0.01 {
		t.Errorf("the ratio is %v, want %v (%v)", ratio, expected/found, err)
	}
	if plain, _ := Links(t.Context(), interfaces.Env{}, links, held); !slices.Equal(plain[0].Edges, got[0].Edges) {
		t.Error("a calibration changes the other metrics")
	}
}
