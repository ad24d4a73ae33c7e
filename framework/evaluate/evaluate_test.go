package evaluate

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A spy keeps what it is shown, and predicts nothing of worth.
type spy struct {
	seeds []uint64
	shown []*interfaces.Dataset
}

func (s *spy) Predict(_ context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	s.shown = append(s.shown, data)
	return &interfaces.Prediction{Links: interfaces.PairScores(len(data.Proteins), func(_, _ int32) float64 { return 0 })}, nil
}

func (s *spy) method(task interfaces.Task, reads ...interfaces.Input) predict.Method {
	return predict.Method{
		Spec: &catalog.Spec{Name: "spy", Kind: interfaces.KindPredictor, Predicts: task, Reads: reads, Origin: catalog.Origin{Socket: "elsewhere"}},
		Builder: assemble.Builder{Remote: func(_ *catalog.Spec, run assemble.Run, _ assemble.Listener) (any, error) {
			s.seeds = append(s.seeds, run.Seed)
			return s, nil
		}},
	}
}

var random = LinkProtocol{Scheme: split.Scheme{Kind: split.Random, Share: 0.2}}

func TestMethodsMeetTheSameSplitsWithASeedForEachRepeat(t *testing.T) {
	var a, b spy
	contest := LinkContest{Methods: []predict.Method{a.method(interfaces.Links), b.method(interfaces.Links)}, Protocol: random, Repeats: 2}
	trials, err := contest.Run(t.Context(), interfaces.Env{}, synthetic.Interactome(100, 1))
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(a.shown, b.shown) || reflect.DeepEqual(a.shown[0], a.shown[1]) || !slices.Equal(a.seeds, []uint64{0, 1}) {
		t.Errorf("the splits differ between methods or not between repeats, or the seeds are %v", a.seeds)
	}
	if table := LinkTable(trials); !slices.Equal(table.Values("repeat").([]int64), []int64{1, 2, 1, 2}) || slices.Max(table.Values("auroc").([]float64)) != 0.5 {
		t.Errorf("got %v", table)
	}
}

func TestTooManyPairsAreRefusedBeforeAnyTraining(t *testing.T) {
	var s spy
	contest := LinkContest{Methods: []predict.Method{s.method(interfaces.Links), s.method(interfaces.Links)}, Protocol: random, Repeats: 5}
	_, err := contest.Run(t.Context(), interfaces.Env{Threads: 2}, &interfaces.Dataset{Proteins: make([]string, 200_000)})
	if !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), "200 billion pairs") || len(s.shown) > 0 {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(contest.checkSize(200_000, 4), contest.checkSize(100_000, 1)); err != nil {
		t.Error(err)
	}
}

func TestEachReferenceIsHeldOutOnceWithAllThatMatchIt(t *testing.T) {
	data := synthetic.Interactome(300, 1)
	for _, c := range data.Complexes[:10] {
		data.Complexes = append(data.Complexes, interfaces.Complex{Name: "part of " + c.Name, Members: c.Members[1:]})
	}
	var learner, other spy
	contest := ComplexContest{Methods: []predict.Method{learner.method(interfaces.Complexes, interfaces.Known), other.method(interfaces.Complexes)}, Protocol: Grouped, Repeats: 1}
	if _, err := contest.Run(t.Context(), interfaces.Env{}, data); err != nil {
		t.Fatal(err)
	}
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

func TestPlainRefusesALearnerBeforeAnyMethodRuns(t *testing.T) {
	var s spy
	contest := ComplexContest{Methods: []predict.Method{s.method(interfaces.Complexes), s.method(interfaces.Complexes, interfaces.Known)}, Protocol: Plain, Repeats: 1}
	if _, err := contest.Run(t.Context(), interfaces.Env{}, synthetic.Interactome(100, 1)); !errors.Is(err, interfaces.ErrInvalid) || len(s.shown) > 0 {
		t.Errorf("got %v after %d runs", err, len(s.shown))
	}
}

func TestVectorsThatSawTheTestAreRefused(t *testing.T) {
	edge, stranger := interfaces.Pair{A: 0, B: 1}, interfaces.Pair{A: 1, B: 2}
	network := interfaces.NewSparse(3, []interfaces.Edge{{Pair: edge, Weight: 1}})
	evaluation := provenance.Run{Inputs: []provenance.Input{{Role: "network", SHA256: "old"}, {Role: "test", SHA256: "new"}}}
	for name, c := range map[string]struct {
		embedder, madeFrom string
		test               []interfaces.Pair
		refused            bool
	}{
		"of the network to split":          {"mine", "old", nil, true},
		"of another network":               {"mine", "other", nil, false},
		"that were only passed on":         {passesVectorsOn, "old", nil, false},
		"of a network without the test":    {"mine", "old", []interfaces.Pair{stranger}, false},
		"of a network that holds the test": {"mine", "old", []interfaces.Pair{stranger, edge}, true},
		"of the test file":                 {"mine", "new", []interfaces.Pair{stranger}, true},
	} {
		path := filepath.Join(t.TempDir(), "vectors.arrow")
		metadata, err := provenance.Metadata(provenance.Run{
			Methods: []*catalog.Spec{{Plugin: c.embedder, Reads: []interfaces.Input{interfaces.GivenVectors}}},
			Inputs:  []provenance.Input{{Role: "network", SHA256: c.madeFrom}},
		}, nil)
		if err = errors.Join(err, output.Write(path, interfaces.Table{{Name: "vector", Values: interfaces.NewVectors(3, 2)}}, metadata)); err != nil {
			t.Fatal(err)
		}
		if err := (LinkProtocol{Test: c.test}).CheckVectors(t.Context(), []string{path}, network, evaluation); errors.Is(err, interfaces.ErrInvalid) != c.refused {
			t.Errorf("vectors %s: got %v", name, err)
		}
	}
}

func TestSummaryGivesMeansOfWhatIsDefined(t *testing.T) {
	nan := math.NaN()
	got := Summary(interfaces.Table{
		{Name: "predictor", Values: []string{"b", "a", "b"}}, {Name: "repeat", Values: []int64{1, 1, 2}},
		{Name: "auroc_two_unseen", Values: []float64{0.5, nan, 0.7}}, {Name: "ndcg_two_unseen", Values: []float64{1, 1, 1}},
		{Name: "seconds", Values: []float64{nan, 2, 3}},
	})
	want := interfaces.Table{
		{Name: "predictor", Values: []string{"b", "a"}}, {Name: "auroc_two_unseen", Values: []string{"0.600 ± 0.141", "-"}},
		{Name: "seconds", Values: []string{"3.0", "2.0"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
