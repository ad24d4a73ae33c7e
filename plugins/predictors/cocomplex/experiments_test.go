package cocomplex_test

import (
	"reflect"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

const quick = "cocomplex.repeats=1"

// experiment returns planted complexes with one input, and without the network.
func experiment(in interfaces.Input) *interfaces.Dataset {
	data := synthetic.WithEveryInput(synthetic.Interactome(600, 1), 1).Only([]interfaces.Input{interfaces.Known, in})
	data.Network = interfaces.NewSparse(len(data.Proteins), nil)
	return data
}

func unsupervised(t *testing.T, data *interfaces.Dataset) metrics.ComplexScores {
	return metrics.PlainComplexes(predict(t, data.WithComplexes(nil)).Complexes, data.Complexes).Scores()
}

func TestFindsComplexesFromAnExperimentAlone(t *testing.T) {
	for _, in := range []interfaces.Input{interfaces.Elution, interfaces.Purifications} {
		data := experiment(in)
		if fixed, learned := unsupervised(t, data), heldOut(t, data, quick); fixed.F < 0.5 || learned.F < 0.6 {
			t.Errorf("%s: F is %v by the fixed rule, and %v with known complexes", in, fixed.F, learned.F)
		}
	}
}

func TestShuffledFractionsGiveNothing(t *testing.T) {
	data, rng := experiment(interfaces.Elution), interfaces.Env{}.Rand(0)
	elution := data.Vectors[interfaces.Elution]
	for v := range elution.Rows {
		row := elution.Row(v)
		rng.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
	}
	if s := heldOut(t, data, quick); s.F > 0.05 {
		t.Errorf("%+v", s)
	}
}

func TestEvidenceCountsWhicheverWayItRuns(t *testing.T) {
	data := synthetic.WithEveryInput(synthetic.Interactome(600, 1), 1).Only([]interfaces.Input{interfaces.Known, interfaces.Evidence})
	without, with := unsupervised(t, data.Only([]interfaces.Input{interfaces.Known})), unsupervised(t, data)
	values := data.Tables[interfaces.Evidence].Column("iptm").Values
	for row := range values {
		values[row] *= -1
	}
	if reversed := unsupervised(t, data); with.F < without.F || reversed != with {
		t.Errorf("without %+v\nwith %+v\nreversed %+v", without, with, reversed)
	}
}

func TestASavedModelOfEveryExperimentRepeatsItsRun(t *testing.T) {
	data := synthetic.WithEveryInput(synthetic.Interactome(360, 1), 1)
	p := build(t, "cocomplex", data, interfaces.Env{}, quick)
	want, state := must(p.Predict(t.Context(), data))(t), must(p.Learn(t.Context(), data))(t)
	if got := must(p.Apply(t.Context(), data.WithComplexes(nil), state))(t); !reflect.DeepEqual(got, want) || len(got.Complexes) == 0 {
		t.Error("the saved model gives other values than its run")
	}
}

func TestTheUsualRecipeFindsComplexesThatItWasNotShown(t *testing.T) {
	data := experiment(interfaces.Elution)
	half := len(data.Complexes) / 2
	p := must(assemble.LocalFor[interfaces.Predictor](data, plugins.Builtin, "forest-clusterone", interfaces.Env{}))(t)
	found := must(p.Predict(t.Context(), data.WithComplexes(data.Complexes[:half])))(t).Complexes
	if s := metrics.PlainComplexes(found, data.Complexes[half:]).Scores(); s.Recall < 0.5 {
		t.Errorf("%+v", s)
	}
}
