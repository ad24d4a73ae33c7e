package predict

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// builtin returns a method that runs in this process.
func builtin(name string, given []interfaces.Input, assignments ...string) Method {
	var c catalog.Catalog
	all, presets := plugins.Builtin()
	must(0, c.Add(catalog.Origin{}, assemble.Descriptions(all), presets))
	spec := must(must(c.With(must(catalog.ParseSettings(assignments...)))).Resolve(name, given))
	return Method{Spec: spec, Builder: assemble.Builder{Plugins: all}, Run: assemble.Run{Seed: 1}}
}

func pairsOf(data *interfaces.Dataset, table interfaces.Table) (pairs []interfaces.Pair) {
	for row, name := range table.Values("protein_a").([]string) {
		a, _ := data.Index(name)
		b, _ := data.Index(table.Values("protein_b").([]string)[row])
		pairs = append(pairs, interfaces.Pair{A: a, B: b})
	}
	return pairs
}

func best(ctx context.Context, m Method, data *interfaces.Dataset, query Query) ([]interfaces.Pair, []float64) {
	query.Selection = rank.Selection{Top: 1000}
	table := must(m.Links(ctx, data, query))
	return pairsOf(data, table), table.Values("probability").([]float64)
}

func TestProbabilitiesAddUpToWhatIsThenFound(t *testing.T) {
	whole := synthetic.Interactome(2500, 1)
	held := must(split.Scheme{Kind: split.Random, Share: 0.1}.Apply(whole.Network, interfaces.Env{}.Rand(0)))
	method := builtin("resource-allocation", nil)
	method.Calibrates = true
	pairs, probabilities := best(t.Context(), method, whole.WithNetwork(held.Train), Query{})
	found := float64(len(slices.DeleteFunc(pairs, func(p interfaces.Pair) bool { return !held.Test.Has(p.A, p.B) })))
	if expected := floats.Sum(probabilities); found < 100 || math.Abs(expected/found-1) > 0.2 {
		t.Errorf("%.0f were expected, and %.0f found", expected, found)
	}
}

func TestTestedPairsMoveTheProbabilitiesToTheirAssay(t *testing.T) {
	data, method := synthetic.Interactome(600, 1), builtin("l3", nil)
	pairs, before := best(t.Context(), method, data, Query{MinProbability: 1e-9})
	var tested []input.TestedPair
	for i, pair := range pairs[:200] {
		tested = append(tested, input.TestedPair{Pair: pair, Confirmed: i%4 > 0})
	}
	_, after := best(t.Context(), method, data, Query{Tested: tested})
	if was, is := floats.Sum(before[:200]), floats.Sum(after[:200]); was > 100 || math.Abs(is-150) > 2 {
		t.Errorf("of 200 pairs with 150 confirmed, %.0f were expected before and %.0f after", was, is)
	}
}

func TestAnAuditPutsPlantedInteractionsFirst(t *testing.T) {
	data, rng := synthetic.Interactome(900, 1), interfaces.Env{}.Rand(0)
	truth, edges := data.Network, slices.Collect(data.Network.Edges())
	for wanted := len(edges) * 21 / 20; len(edges) < wanted; {
		if a, b := truth.Index[rng.IntN(len(truth.Index))], truth.Index[rng.IntN(len(truth.Index))]; a != b {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1})
		}
	}
	data = data.WithNetwork(interfaces.NewSparse(truth.Size(), edges))
	table := must(builtin("katz", nil).Audit(t.Context(), data, builtin(AuditClassifier.Name, nil, AuditClassifier.Settings...)))
	auroc := func(column string) float64 {
		scores := map[bool][]float64{}
		for row, pair := range pairsOf(data, table) {
			scores[truth.Has(pair.A, pair.B)] = append(scores[truth.Has(pair.A, pair.B)], table.Values(column).([]float64)[row])
		}
		area, _ := metrics.Areas(scores[true], scores[false], 1)
		return area
	}
	if table.Len() != data.Network.EdgeCount() || !slices.IsSorted(table.Values("score").([]float64)) || auroc("score") < max(0.75, auroc("hidden_score")) {
		t.Errorf("%d rows have AUROC %.3f, and %.3f by the hidden score alone", table.Len(), auroc("score"), auroc("hidden_score"))
	}
}
