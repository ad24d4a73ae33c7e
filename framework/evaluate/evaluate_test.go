package evaluate

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A spy keeps what it is shown and asked, and scores as it is told, or not at all.
type spy struct {
	interfaces.Matrix
	score func(a, b int32) float64
	seeds []uint64
	shown []*interfaces.Dataset
	asked []interfaces.Pair
}

func (s *spy) Predict(_ context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	if s.shown = append(s.shown, data); s.score == nil {
		s.score = func(_, _ int32) float64 { return 0 }
	}
	s.Matrix = interfaces.PairScores(len(data.Proteins), s.score)
	return &interfaces.Prediction{Links: s}, nil
}

func (s *spy) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	s.asked = append(s.asked, pairs...)
	return s.Matrix.Entries(ctx, pairs, dst)
}

func (s *spy) entrant(task interfaces.Task, reads ...interfaces.Input) Entrant {
	return Entrant{Name: "spy", Points: []Point{{Method: predict.Method{
		Spec: &catalog.Spec{Name: "spy", Kind: interfaces.KindPredictor, Predicts: task, Reads: reads, Origin: catalog.Origin{Socket: "elsewhere"}},
		Builder: assemble.Builder{Remote: func(_ *catalog.Spec, run assemble.Run, _ assemble.Listener) (any, error) {
			s.seeds = append(s.seeds, run.Seed)
			return s, nil
		}},
	}}}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func onLinks(t *testing.T, data *interfaces.Dataset, split string, options Options) *Benchmark {
	design := must(Design{Job: predict.FindLinks, Split: split, Options: options}.Settled(false))
	return must(design.On(t.Context(), interfaces.Env{}, &input.Loaded{Dataset: data}))
}

func TestMethodsMeetTheSameSplitsWithASeedForEachRepeat(t *testing.T) {
	var a, b spy
	bench := onLinks(t, synthetic.Interactome(100, 1), "random:0.2", Options{})
	for _, s := range []*spy{&a, &b} {
		for repeat := range 2 {
			if trial := must(bench.Try(t.Context(), s.entrant(interfaces.Links), repeat+1)); aurocOf(trial) != 0.5 {
				t.Errorf("got %v", trial.Measures)
			}
		}
	}
	if !reflect.DeepEqual(a.shown, b.shown) || reflect.DeepEqual(a.shown[0], a.shown[1]) || !slices.Equal(a.seeds, []uint64{0, 1}) || a.asked != nil {
		t.Errorf("the splits differ between methods or not between repeats, or the seeds are %v", a.seeds)
	}
}

func TestTheOrderOfListedPairsTellsNothing(t *testing.T) {
	var s spy
	data := synthetic.Interactome(600, 1)
	must(onLinks(t, data, "random:0.3", Options{Negatives: 3}).Try(t.Context(), s.entrant(interfaces.Links), 1))
	var positives, negatives []float64
	for place, pair := range s.asked {
		if data.Network.Has(pair.A, pair.B) {
			positives = append(positives, float64(place))
		} else {
			negatives = append(negatives, float64(place))
		}
	}
	if auroc, _ := metrics.Areas(positives, negatives, 1); len(negatives) != 3*len(positives) || math.Abs(auroc-0.5) > 0.05 {
		t.Errorf("%d positives and %d negatives, which their places tell apart with AUROC %v", len(positives), len(negatives), auroc)
	}
}

func TestAGridChoosesOnTheValidationSetAlone(t *testing.T) {
	bench := onLinks(t, synthetic.Interactome(300, 1), "", Options{ValidShare: 0.2})
	held := must(bench.cut(1))
	knowsTest, knowsValid := &spy{score: held.Test.At}, &spy{score: held.Valid.Test.At}
	grid := Entrant{Choose: "auprc", Points: slices.Concat(knowsTest.entrant(interfaces.Links).Points, knowsValid.entrant(interfaces.Links).Points)}
	grid.Points[1].Label = "second"
	c := Comparison{Trials: []Trial{must(bench.Try(t.Context(), grid, 1))}}
	if got := c.Choices().Values("settings"); !reflect.DeepEqual(got, []string{"second"}) || aurocOf(c.Trials[0]) != 0.5 {
		t.Errorf("chose %v, and scored %v", got, aurocOf(c.Trials[0]))
	}
	if grid.Choose = "mrr"; !errors.Is(second(bench.Try(t.Context(), grid, 1)), interfaces.ErrInvalid) {
		t.Error("chose by a metric that was not measured")
	}
}

func second[T any](_ T, err error) error { return err }

func TestStrataOfAPath(t *testing.T) {
	edges := func(pairs ...[2]int32) *interfaces.Sparse {
		var all []interfaces.Edge
		for _, p := range pairs {
			all = append(all, interfaces.Edge{Pair: interfaces.Pair{A: p[0], B: p[1]}})
		}
		return interfaces.NewSparse(6, all)
	}
	held := metrics.HeldOut{Train: edges([2]int32{0, 1}, [2]int32{1, 2}, [2]int32{2, 3}, [2]int32{3, 4}), Test: edges([2]int32{0, 3}, [2]int32{0, 4}, [2]int32{0, 5}, [2]int32{1, 3})}
	got := breakDown(stratify(held), []metrics.EdgeScores{{AUROC: 0.25}, {AUROC: 0.75}, {}, {AUROC: 1}})
	want := []Stratum{
		{"degree", "0", 1, 0, 0}, {"degree", "1", 2, 0.5, 0}, {"degree", "2-3", 1, 1, 0},
		{"distance", "2", 1, 1, 0}, {"distance", "3", 1, 0.25, 0}, {"distance", "4 or more", 1, 0.75, 0}, {"distance", "no path", 1, 0, 0},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTiedPairsShareTheirRanks(t *testing.T) {
	if got := ranksWithin([]int64{1, 1, 1, 1, 2}, []float64{3, 7, 3, 1, 0}); !slices.Equal(got, []float64{2.5, 1, 2.5, 4, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestEachReferenceIsHeldOutOnceWithAllThatMatchIt(t *testing.T) {
	data := synthetic.Interactome(300, 1)
	for _, c := range data.Complexes[:10] {
		data.Complexes = append(data.Complexes, interfaces.Complex{Name: "part of " + c.Name, Members: c.Members[1:]})
	}
	var learner, other spy
	bench := must(Design{Job: predict.FindComplexes, Split: string(Grouped)}.On(t.Context(), interfaces.Env{}, &input.Loaded{Dataset: data}))
	must(bench.Try(t.Context(), learner.entrant(interfaces.Complexes, interfaces.Known), 1))
	must(bench.Try(t.Context(), other.entrant(interfaces.Complexes), 1))
	for _, reference := range data.Complexes {
		blind := slices.DeleteFunc(slices.Clone(learner.shown), func(shown *interfaces.Dataset) bool {
			best, _ := metrics.NewComplexIndex(shown.Complexes).BestMatch(reference.Members)
			return best.Matches()
		})
		if len(blind) != 1 {
			t.Errorf("%s is unknown to %d folds", reference.Name, len(blind))
		}
	}
	if len(other.shown) != 1 || other.shown[0].Has(interfaces.Known) {
		t.Errorf("a method that does not learn ran %d times, or saw the references", len(other.shown))
	}
}

func TestSummaryGivesMeansOfWhatIsDefined(t *testing.T) {
	trial := func(predictor string, auroc, seconds float64) Trial {
		return Trial{Predictor: predictor, Measures: []stats.Measure{
			{Metric: "auroc_two_unseen", Value: auroc}, {Metric: "ndcg_two_unseen", Value: 1}, {Metric: "seconds", Value: seconds},
		}}
	}
	got := Comparison{Trials: []Trial{trial("b", 0.5, math.NaN()), trial("a", math.NaN(), 2), trial("b", 0.7, 3)}}.Summary()
	want := interfaces.Table{
		{Name: "predictor", Values: []string{"b", "a"}}, {Name: "auroc_two_unseen", Values: []string{"0.600 ± 0.141", "-"}},
		{Name: "seconds", Values: []string{"3.0", "2.0"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func aurocOf(trial Trial) float64 {
	return MetricColumns([]Trial{trial}).Values("auroc").([]float64)[0]
}
