package metrics

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

// heldOutBy asks role whether each pair is a training or a test edge.
func heldOutBy(n int, role func(a, b int32) (train, test bool)) HeldOut {
	var train, test []interfaces.Edge
	degree := make([]int, n)
	for b := range int32(n) {
		for a := range b {
			isTrain, isTest := role(a, b)
			edge := interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1}
			switch {
			case isTest:
				test = append(test, edge)
			case isTrain:
				train = append(train, edge)
			default:
				continue
			}
			degree[a]++
			degree[b]++
		}
	}
	return HeldOut{
		Train: interfaces.NewSparse(n, train), Test: interfaces.NewSparse(n, test),
		Candidate: slices.Repeat([]bool{true}, n), Degree: degree,
	}
}

func modular(a, b int32) (train, test bool) {
	edge := (a*b+a+b)%53 < 2
	return edge, edge && (a+b)%3 == 0
}

func judged(t *testing.T, held HeldOut, score func(a, b int32) float64) []LinkScores {
	t.Helper()
	results, err := Links(t.Context(), interfaces.Env{}, interfaces.PairScores(held.Train.Size(), score), held)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// The fixture comes from python/oracles/link_metrics.py.
func TestLinksEqualScikitLearn(t *testing.T) {
	text, err := os.ReadFile("testdata/links.json")
	if err != nil {
		t.Fatal(err)
	}
	var expected map[string]LinkScores
	if err := json.Unmarshal(text, &expected); err != nil {
		t.Fatal(err)
	}
	for _, levels := range []int32{1, 7, 1009} {
		held := heldOutBy(260, modular)
		score := func(a, b int32) float64 {
			return float64((a*a+b*b+3*a*b)%levels) - 3 + held.Test.At(a, b)*float64(levels/3)
		}
		results := judged(t, held, score)
		results[0].Class = "random"
		held.Unseen, held.LeastUnseen, held.Classes = slices.Repeat([]bool{true, false, false, false}, 65), 1, ByUnseen[1:]
		for _, got := range append(results, judged(t, held, score)...) {
			name := fmt.Sprint(levels, " ", got.Class)
			want := expected[name]
			gap := math.Abs(got.AUROC-want.AUROC) + math.Abs(got.AUPRC-want.AUPRC) +
				math.Abs(got.NDCG-want.NDCG) + math.Abs(got.AUROCDegree-want.AUROCDegree)
			if !(gap < 1e-9) {
				t.Errorf("%s: got %v %v %v %v, want %+v", name, got.AUROC, got.AUPRC, got.NDCG, got.AUROCDegree, want)
			}
		}
	}
}

func TestAreasEqualTheirDefinitions(t *testing.T) {
	score := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{-1, math.Copysign(0, -1), 0, 0.5, math.Nextafter(0.5, 1)}))
	rapid.Check(t, func(t *rapid.T) {
		positives, negatives := rapid.SliceOfN(score, 1, 30).Draw(t, "positives"), rapid.SliceOfN(score, 1, 30).Draw(t, "negatives")
		count := func(scores []float64, counts func(float64) bool) float64 {
			return float64(len(scores) - len(slices.DeleteFunc(slices.Clone(scores), counts)))
		}
		var auroc, auprc float64
		for _, p := range positives {
			atLeast := func(x float64) bool { return x >= p }
			auroc += count(negatives, func(x float64) bool { return x < p }) + count(negatives, func(x float64) bool { return x == p })/2
			auprc += count(positives, atLeast) / (count(positives, atLeast) + 3*count(negatives, atLeast))
		}
		auroc, auprc = auroc/float64(len(positives)*len(negatives)), auprc/float64(len(positives))
		if gotROC, gotPRC := Areas(positives, negatives, 3); !(math.Abs(gotROC-auroc)+math.Abs(gotPRC-auprc) < 1e-12) {
			t.Fatalf("got %v and %v, want %v and %v", gotROC, gotPRC, auroc, auprc)
		}
	})
}

func TestLinksDependOnNeitherThreadsNorMemory(t *testing.T) {
	held := heldOutBy(1100, modular)
	scores := interfaces.Prediction{Links: interfaces.PairScores(1100, func(a, b int32) float64 { return float64(a*b%9973) / 7 })}
	want, _ := linksWithin(t.Context(), interfaces.Env{}, scores, held, keptScores)
	for _, budget := range []int{0, 200_000} {
		got, err := linksWithin(t.Context(), interfaces.Env{Threads: 3}, scores, held, budget)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("a budget of %d changes the result (error %v)", budget, err)
		}
	}
}

func TestTiesEnterPrecisionByTheirExpectedValue(t *testing.T) {
	held := heldOutBy(100, func(a, b int32) (bool, bool) { return false, a == 0 && b <= 40 })
	// Ten test edges come first, and the other 30 are tied with all 4,910 negatives.
	got := judged(t, held, func(a, b int32) float64 { return held.Test.At(a, b) * max(0, 11-float64(b)) })[0]
	if want := (10 + 490*30.0/4940) / 500; math.Abs(got.PrecisionAt500-want) > 1e-15 {
		t.Errorf("precision at 500 is %v, want %v", got.PrecisionAt500, want)
	}
	if want := []CurvePoint{{0, 0.25, 1}, {1, 1, 40.0 / 4950}}; !slices.Equal(got.Curve[len(got.Curve)-2:], want) {
		t.Errorf("the curve is %v, want it to end in %v", got.Curve, want)
	}
	for _, want := range []ReconnectionPoint{{0, 100}, {0.01, 90}, {0.5, 75}, {1, 60}} {
		if !slices.Contains(got.Reconnection, want) {
			t.Errorf("the reconnection curve lacks %v: %v", want, got.Reconnection)
		}
	}
	var sum float64
	for _, edge := range got.Edges {
		sum += edge.Precision
	}
	if math.Abs(sum/40-got.AUPRC) > 1e-12 {
		t.Errorf("the edges' mean precision is %v, and AUPRC %v", sum/40, got.AUPRC)
	}
}

func TestOnlyCandidatesCount(t *testing.T) {
	held := heldOutBy(5, func(a, b int32) (bool, bool) { return b == a+1 && b < 4, a == 0 && b == 2 })
	held.Candidate[4] = false
	got := judged(t, held, func(_, b int32) float64 { return float64(b) })[0]
	if got.Positives != 1 || got.Negatives != 2 || !math.IsNaN(got.PrecisionAt500) || !strings.Contains(got.Reason, "only 3") {
		t.Errorf("got %+v", got)
	}
}

func TestAClassWithoutTestEdgesSaysSo(t *testing.T) {
	held := heldOutBy(6, func(a, b int32) (bool, bool) { return a > 1, a == 0 && b == 2 })
	held.Unseen, held.LeastUnseen, held.Classes = []bool{true, true, false, false, false, false}, 1, ByUnseen[1:]
	got := judged(t, held, func(_, _ int32) float64 { return 0 })
	if got[1].AUROC != 0.5 || !math.IsNaN(got[2].AUROC) || got[2].Reason == "" {
		t.Errorf("got %+v", got)
	}
}

func TestScoresMustBeFinite(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		scores := interfaces.PairScores(60, func(_, _ int32) float64 { return bad })
		if _, err := Links(t.Context(), interfaces.Env{}, scores, heldOutBy(60, modular)); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

// stored is a matrix that costs only a copy, so that a benchmark times the metrics.
type stored struct {
	interfaces.Matrix
	values []float64
}

func (m stored) Rows(_ context.Context, block interfaces.Block, dst []float64) error {
	copy(dst, m.values[block.Start*m.Size():block.End*m.Size()])
	return nil
}

func BenchmarkLinks(b *testing.B) {
	const n = 4000
	held := heldOutBy(n, func(a, b int32) (bool, bool) { return (a*b+a+b)%199 == 0, (a*b+a+b)%599 == 1 })
	rng := interfaces.Env{}.Rand(0)
	for name, shape := range map[string]func(float64) float64{
		"log odds":      func(x float64) float64 { return 2*x - 5 },
		"probabilities": func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		"mostly zero":   func(x float64) float64 { return max(x-1.5, 0) },
	} {
		scores := stored{interfaces.PairScores(n, nil), make([]float64, n*n)}
		for i := range scores.values {
			scores.values[i] = shape(rng.NormFloat64() + 1.5*held.Test.At(int32(i/n), int32(i%n)))
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Links(b.Context(), interfaces.Env{}, scores, held); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(n*n/2), "ns/pair")
		})
	}
}
