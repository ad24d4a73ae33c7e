package cocomplex_test

import (
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

type learner interface {
	interfaces.Predictor
	interfaces.Learner
}

func build(t *testing.T, name string, data *interfaces.Dataset, env interfaces.Env, settings ...string) learner {
	t.Helper()
	return must(assemble.LocalFor[learner](data, plugins.Builtin, name, env, settings...))(t)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestASavedModelRepeatsItsRunAndServesAnotherSpecies(t *testing.T) {
	data := synthetic.Interactome(600, 1)
	fitting := build(t, "cocomplex", data, interfaces.Env{Seed: 3}, "cocomplex.repeats=2")
	want, state := must(fitting.Predict(t.Context(), data))(t), must(fitting.Learn(t.Context(), data))(t)
	applying := build(t, "cocomplex", data, interfaces.Env{Seed: 4})
	if got := must(applying.Apply(t.Context(), data.WithComplexes(nil), state))(t); !reflect.DeepEqual(got, want) {
		t.Error("the saved model gives other values than its run")
	}

	other := synthetic.Interactome(600, 2)
	for i, name := range other.Proteins {
		other.Proteins[i] = "other " + name
	}
	found := must(applying.Apply(t.Context(), other.WithComplexes(nil), state))(t).Complexes
	if s := metrics.PlainComplexes(found, other.Complexes).Scores(); s.FMatched < 0.7 {
		t.Errorf("on another species: %+v", s)
	}
	bare := data.Only(nil)
	if _, err := build(t, "cocomplex", bare, interfaces.Env{}).Apply(t.Context(), bare, state); err == nil || !strings.Contains(err.Error(), "go-overlap") {
		t.Errorf("without GO: %v", err)
	}
}

func TestADamagedModelIsRefused(t *testing.T) {
	data := synthetic.Interactome(300, 1).Only([]interfaces.Input{interfaces.Known})
	p := build(t, "cocomplex", data, interfaces.Env{}, "cocomplex.repeats=1")
	state := must(p.Learn(t.Context(), data))(t)
	for name := range state {
		broken := maps.Clone(state)
		broken[name] = interfaces.Array{Numbers: []float64{math.NaN(), -1}}
		if _, err := p.Apply(t.Context(), data, broken); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnyClassifierLearnsFromAFurtherFeature(t *testing.T) {
	data := synthetic.Interactome(600, 1).Only([]interfaces.Input{interfaces.Known})
	// The vectors give the complexes away.
	vectors := interfaces.NewVectors(len(data.Proteins), len(data.Complexes))
	for i, c := range data.Complexes {
		for _, v := range c.Members {
			vectors.Row(int(v))[i] = 1
		}
	}
	data.Vectors = map[interfaces.Input]*interfaces.Vectors{interfaces.GivenVectors: vectors}
	for _, classifier := range []string{"cocomplex-trees", "logistic", "rf"} {
		sink := kerneltest.NewLog()
		p := build(t, "cocomplex-links", data, interfaces.Env{Sink: sink},
			"cocomplex-links.embedders=precomputed", "cocomplex-links.repeats=1", "cocomplex-links.classifier="+classifier, "rf.n_estimators=20")
		must(p.Predict(t.Context(), data))(t)
		if features := sink.Tables[interfaces.Importances].Values("feature").([]string); features[0] != "precomputed.cosine" {
			t.Errorf("%s: the most important features are %v", classifier, features[:3])
		}
	}
}

func TestAFeatureThatNothingLearnsFromIsNamed(t *testing.T) {
	data, sink := synthetic.Interactome(120, 1).Only(nil), kerneltest.NewLog()
	must(build(t, "cocomplex", data, interfaces.Env{Sink: sink}, "cocomplex.features=+jaccard").Predict(t.Context(), data))(t)
	if notes := strings.Join(sink.Notes, ""); !strings.HasSuffix(notes, "do not read jaccard") {
		t.Errorf("got %q", notes)
	}
}

func TestTwoSeedsShareMostComplexes(t *testing.T) {
	data := synthetic.Interactome(900, 1).Only([]interfaces.Input{interfaces.Known})
	first := must(build(t, "cocomplex", data, interfaces.Env{Seed: 1}).Predict(t.Context(), data))(t).Complexes
	second := must(build(t, "cocomplex", data, interfaces.Env{Seed: 2}).Predict(t.Context(), data))(t).Complexes
	shared := 0
	for _, c := range first {
		if slices.ContainsFunc(second, func(o interfaces.Complex) bool { return slices.Equal(o.Members, c.Members) }) {
			shared++
		}
	}
	if float64(shared) < 0.8*float64(max(len(first), len(second))) || reflect.DeepEqual(first, second) {
		t.Errorf("lists of %d and %d share %d", len(first), len(second), shared)
	}
}

func TestAFamilyHoldsTheVariantsOfItsBest(t *testing.T) {
	got := predict(t, synthetic.Interactome(600, 1).Only(nil), "cocomplex.count=150")
	var heads []interfaces.Complex
	for i, family := range got.Evidence.Values("family").([]int64) {
		best, _ := metrics.NewComplexIndex(heads).BestMatch(got.Complexes[i].Members)
		if opens := int(family) == len(heads)+1; opens == best.Matches() || !opens && int(family) != best.Complex+1 {
			t.Fatalf("complex %d is of family %d, and nearest to %+v", i, family, best)
		} else if opens {
			heads = append(heads, got.Complexes[i])
		}
	}
	if len(heads) == len(got.Complexes) {
		t.Error("no family has two complexes")
	}
}
