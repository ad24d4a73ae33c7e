package stack_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

func listen() (*kerneltest.Log, interfaces.Env) {
	heard, listening := kerneltest.NewLog(), env
	listening.Sink = heard
	return heard, listening
}

func learner(data *interfaces.Dataset, settings ...string) interfaces.Learner {
	return must(assemble.LocalFor[interfaces.Learner](data, plugins.Builtin, "stack", env, settings...))
}

func TestAnyOneKernelIsEnoughToLearnFrom(t *testing.T) {
	data := synthetic.Interactome(700, 9).Only(nil)
	degrees := evaluate(t, data, "random:0.2", "stack.features=node-features")[0].AUPRC
	for _, kernel := range []string{"paths", "neighbors", "spectrum", "katz"} {
		if got := evaluate(t, data, "random:0.2", "stack.features="+kernel)[0].AUPRC; !(got > 2*degrees) {
			t.Errorf("AUPRC is %.3f with %s alone, and %.3f with the degrees", got, kernel, degrees)
		}
	}
}

// The network is so sparse that hiding an edge changes few of jaccard's scores.
func TestAKernelOfASparseNetworkIsStillRecomputed(t *testing.T) {
	data := synthetic.Interactome(1200, 10).Only(nil)
	plain, with := evaluate(t, data, "sparse:0.25")[0], evaluate(t, data, "sparse:0.25", "stack.kernels=jaccard")[0]
	if with.AUROC < plain.AUROC-0.02 {
		t.Errorf("jaccard takes AUROC from %.3f to %.3f", plain.AUROC, with.AUROC)
	}
}

func TestOnlyTheOrderOfTheWeightsCounts(t *testing.T) {
	data := synthetic.Interactome(200, 11).Only(nil)
	weighted := func(change func(float64) float64) []float64 {
		network := linalg.MapSparse(data.Network, func(a, b int32, _ float64) float64 { return change(float64(1 + (a+b)%9)) })
		return allRows(t, predict(t, env, data.WithNetwork(network)))
	}
	if !slices.Equal(weighted(math.Sqrt), weighted(math.Exp)) {
		t.Error("the scores differ")
	}
}

func TestFeaturesAreNamedInTheImportances(t *testing.T) {
	heard, listening := listen()
	predict(t, listening, synthetic.Interactome(400, 12), "stack.kernels=go,jaccard", "stack.components=1")
	names := heard.Tables[interfaces.Importances].Values("feature").([]string)
	for _, want := range []string{"paths.l3", "node-features.degree_b", "go", "jaccard", "precomputed.product_1", "association.go_votes_ab"} {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not among %v", want, names)
		}
	}
}

func TestASlowClassifierOnlyReordersTheShortlist(t *testing.T) {
	const n, listed = 300, 2000
	data := synthetic.Interactome(n, 13).Only(nil)
	heard, listening := listen()
	m := predict(t, listening, data, "stack.classifier=rf", "rf.n_estimators=20", "stack.shortlist=2000")
	screenAlone := predict(t, env, data, "stack.classifier=rf", "rf.n_estimators=1", "stack.shortlist=1")
	builtin, forest := allRows(t, screenAlone), allRows(t, m)
	var changed []interfaces.Pair
	lowestChanged, highestKept := math.Inf(1), math.Inf(-1)
	for i, score := range forest {
		switch pair := (interfaces.Pair{A: int32(i / n), B: int32(i % n)}); {
		case pair.A >= pair.B || data.Network.Has(pair.A, pair.B):
		case score == builtin[i]:
			highestKept = max(highestKept, score)
		default:
			changed, lowestChanged = append(changed, pair), min(lowestChanged, score)
		}
	}
	if math.Abs(float64(len(changed)-listed)) > 2 || lowestChanged <= highestKept {
		t.Errorf("%d pairs changed, down to %v, and the others reach %v", len(changed), lowestChanged, highestKept)
	}
	entries := make([]float64, len(changed))
	if err := m.Entries(t.Context(), changed, entries); err != nil {
		t.Fatal(err)
	}
	for i, pair := range changed {
		if math.Abs(entries[i]-forest[pair.A*n+pair.B]) > 1e-5 {
			t.Fatalf("%v scores %v in rows and %v as an entry", pair, forest[pair.A*n+pair.B], entries[i])
		}
	}
	if !strings.Contains(strings.Join(heard.Notes, "\n"), "rf is asked only about the 2000") {
		t.Errorf("the notes are %q", heard.Notes)
	}
}

func TestASavedModelGivesTheSameValues(t *testing.T) {
	data := synthetic.Interactome(200, 14)
	for _, settings := range [][]string{nil, {"stack.classifier=rf", "rf.n_estimators=10", "stack.shortlist=500"}} {
		stack := learner(data, settings...)
		applied := must(stack.Apply(t.Context(), data, must(stack.Learn(t.Context(), data)))).Links
		if !slices.Equal(allRows(t, applied), allRows(t, predict(t, env, data, settings...))) {
			t.Errorf("the values differ with %v", settings)
		}
	}
}

func TestAModelThatDoesNotFitIsRefused(t *testing.T) {
	data := synthetic.Interactome(200, 15).Only([]interfaces.Input{interfaces.GO})
	state, bare := must(learner(data).Learn(t.Context(), data)), data.Only(nil)
	if _, err := learner(bare).Apply(t.Context(), bare, state); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), "give: go, ") {
		t.Errorf("without GO: %v", err)
	}
	for name, array := range state {
		cut := maps.Clone(state)
		cut[name] = interfaces.Array{Numbers: array.Numbers[:max(len(array.Numbers)-1, 0)], Texts: array.Texts[:max(len(array.Texts)-1, 0)]}
		if _, err := learner(data).Apply(t.Context(), data, cut); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("with %s cut short: %v", name, err)
		}
	}
}
