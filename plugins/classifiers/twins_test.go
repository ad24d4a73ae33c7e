package classifiers_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

// build reads a call such as "rf max_depth=3".
func build(call string, env interfaces.Env) (interfaces.Classifier, error) {
	words := strings.Fields(call)
	for i := 1; i < len(words); i++ {
		words[i] = words[0] + "." + words[i]
	}
	return assemble.Local[interfaces.Classifier](plugins.Builtin, words[0], env, words[1:]...)
}

func fit(t *testing.T, call string, env interfaces.Env, x *interfaces.Vectors, y []int) interfaces.Model {
	t.Helper()
	classifier, err := build(call, env)
	if err != nil {
		t.Fatal(err)
	}
	model, err := classifier.Fit(t.Context(), x, y)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// score also checks that the values are probabilities.
func score(t *testing.T, model interfaces.Model, x *interfaces.Vectors) []float64 {
	t.Helper()
	p, err := model.Probabilities(t.Context(), x)
	if err != nil {
		t.Fatal(err)
	}
	for row := range x.Rows {
		if own := p[row*model.Classes():][:model.Classes()]; !(floats.Min(own) >= 0 && math.Abs(floats.Sum(own)-1) < 1e-6) {
			t.Fatalf("row %d has the probabilities %v", row, own)
		}
	}
	return p
}

// meanAUROC averages each class against the rest.
func meanAUROC(p []float64, y []int) (mean float64) {
	classes := len(p) / len(y)
	for class := range classes {
		scores := map[bool][]float64{}
		for row, truth := range y {
			scores[truth == class] = append(scores[truth == class], p[row*classes+class])
		}
		auroc, _ := metrics.Areas(scores[true], scores[false], 1)
		mean += auroc / float64(classes)
	}
	return mean
}

type lastTable struct{ interfaces.Table }

func (*lastTable) Progress(string, int, int)                 {}
func (*lastTable) Note(string)                               {}
func (l *lastTable) Record(_ string, table interfaces.Table) { l.Table = table }

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatal(err)
	}
}

// The expected values come from python/oracles/classifier_twins.py.
func TestWeightsAndOffsetsAgreeWithSciPyAndXGBoost(t *testing.T) {
	var tables []struct {
		Dim, Train int
		X          []float32
		Y          []int
	}
	var twins struct {
		Weights, Offsets []float32
		LogOdds          map[string][]float64
	}
	readJSON(t, "testdata/twins.json", &tables)
	readJSON(t, "testdata/weighted.json", &twins)
	table := tables[0]
	x := &interfaces.Vectors{Rows: table.Train, Dim: table.Dim, Data: table.X[:table.Train*table.Dim]}
	for call, want := range twins.LogOdds {
		classifier, _ := build(call, interfaces.Env{})
		examples := interfaces.Examples{X: x, Y: table.Y[:x.Rows], Weights: twins.Weights, Offsets: twins.Offsets}
		model, err := interfaces.Fit(t.Context(), interfaces.Env{}, classifier, examples)
		if err != nil {
			t.Fatal(err)
		}
		got := make([]float64, len(want))
		model.(interfaces.BulkModel).AddLogOdds(x.Slice(0, len(want)), got)
		if worst := floats.Distance(got, want, math.Inf(1)); worst > 2e-3 {
			t.Errorf("%s: log odds differ from the twin's by %.3g", call, worst)
		}
	}
}

// The expected values come from python/oracles/classifier_twins.py.
func TestAgreementWithScikitLearnAndXGBoost(t *testing.T) {
	var tables []struct {
		Dim, Train int
		X          []float32
		Y          []int
		Twins      []struct {
			Call                       string
			AUROC, Tolerance           float64
			Probabilities, Importances []float64
		}
	}
	readJSON(t, "testdata/twins.json", &tables)
	for i, table := range tables {
		x := &interfaces.Vectors{Rows: len(table.Y), Dim: table.Dim, Data: table.X}
		for _, twin := range table.Twins {
			t.Run(fmt.Sprintf("%d classes/%s", i+2, twin.Call), func(t *testing.T) {
				var recorded lastTable
				model := fit(t, twin.Call, interfaces.Env{Threads: 2, Sink: &recorded}, x.Slice(0, table.Train), table.Y[:table.Train])
				p := score(t, model, x.Slice(table.Train, x.Rows))
				if got := meanAUROC(p, table.Y[table.Train:]); math.Abs(got-twin.AUROC) > 0.01 {
					t.Errorf("held-out AUROC is %.4f, and the twin's %.4f", got, twin.AUROC)
				}
				if worst := floats.Distance(p[:len(twin.Probabilities)], twin.Probabilities, math.Inf(1)); worst > twin.Tolerance {
					t.Errorf("a probability differs from the twin's by %.3g", worst)
				}
				if got, _ := recorded.Values("importance").([]float64); twin.Importances != nil && !floats.EqualApprox(got, twin.Importances, 0.01) {
					t.Errorf("importances are %.3f, and the twin's %.3f", got, twin.Importances)
				}
			})
		}
	}
}
