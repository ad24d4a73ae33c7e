package svcc_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

func predict(ctx context.Context, data *interfaces.Dataset, name string, threads int, settings ...string) (*interfaces.Prediction, error) {
	p, err := assemble.LocalFor[interfaces.Predictor](data, plugins.Builtin, name, interfaces.Env{Threads: threads}, settings...)
	if err != nil {
		return nil, err
	}
	return p.Predict(ctx, data)
}

var quickParts = []string{"svcc.embedder=hope", "hope.dimensions=8", "rf.n_estimators=30"}

func TestFindsPlantedComplexesThatItWasNotShown(t *testing.T) {
	data := synthetic.Interactome(600, 1)
	shown, hidden := data.Complexes[:30], data.Complexes[30:]
	for _, test := range []struct {
		name     string
		settings []string
	}{
		{"svcc", []string{"svcc.classifier=none"}},
		{"svcc", []string{"svcc.classifier=none", "svcc.weights=jaccard", "svcc.scorer=gbdt"}},
		{"slpc", nil},
	} {
		got, err := predict(t.Context(), data.WithComplexes(shown), test.name, 2, test.settings...)
		if err != nil {
			t.Fatal(err)
		}
		if recall := metrics.PlainComplexes(got.Complexes, hidden).Scores().Recall; recall < 0.5 {
			t.Errorf("%s %v: recall %v", test.name, test.settings, recall)
		}
	}
}

func TestTheClassifierKeepsSomeCandidatesAtAnyThreadCount(t *testing.T) {
	data := synthetic.Interactome(600, 2)
	settings := append([]string{"svcc.classifier_classes=3"}, quickParts...)
	all, _ := predict(t.Context(), data, "svcc", 1, "svcc.classifier=none")
	one, err := predict(t.Context(), data, "svcc", 1, settings...)
	if err != nil {
		t.Fatal(err)
	}
	if kept := len(one.Complexes); kept == 0 || kept >= len(all.Complexes) || one.Evidence.Len() != kept {
		t.Errorf("kept %d of %d, with %d rows of evidence", kept, len(all.Complexes), one.Evidence.Len())
	}
	if three, _ := predict(t.Context(), data, "svcc", 3, settings...); !reflect.DeepEqual(one, three) {
		t.Error("three threads give other complexes than one")
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	data := synthetic.Interactome(120, 1)
	unannotated := *data
	unannotated.Terms = map[interfaces.Input]*interfaces.TermSets{interfaces.GO: {Direct: make([][]int32, 120)}}
	var path []interfaces.Edge
	for v := range int32(119) {
		path = append(path, interfaces.Edge{Pair: interfaces.Pair{A: v, B: v + 1}, Weight: 1})
	}
	for _, test := range []struct {
		data          *interfaces.Dataset
		setting, want string
	}{
		{data.WithComplexes(data.Complexes[:4]), "svcc.classifier=none", "at least 5 known complexes"},
		{data.WithNetwork(interfaces.NewSparse(120, path)), "svcc.classifier=none", "the network has none"},
		{data.WithNetwork(interfaces.NewSparse(120, path)), "svcc.weights=adjacency", "the network has none"},
		{&unannotated, "svcc.classifier=none", "leave out --go"},
		{data, "svcc.embedder=none", "classifier=none"},
	} {
		_, err := predict(t.Context(), test.data, "svcc", 1, test.setting)
		if !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.setting, err, test.want)
		}
	}
}
