package cocomplex_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

func try(ctx context.Context, data *interfaces.Dataset, threads int, settings ...string) (*interfaces.Prediction, error) {
	p, err := assemble.LocalFor[interfaces.Predictor](data, plugins.Builtin, "cocomplex", interfaces.Env{Threads: threads}, settings...)
	if err != nil {
		return nil, err
	}
	return p.Predict(ctx, data)
}

func predict(t *testing.T, data *interfaces.Dataset, settings ...string) *interfaces.Prediction {
	t.Helper()
	prediction, err := try(t.Context(), data, 2, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return prediction
}

func heldOut(t *testing.T, data *interfaces.Dataset, settings ...string) metrics.ComplexScores {
	t.Helper()
	folds := split.GroupedComplexFolds(data.Complexes, 2, interfaces.Env{}.Rand(0))
	var runs [][]interfaces.Complex
	for k := range 2 {
		train, _ := folds.Cut(data.Complexes, k)
		runs = append(runs, predict(t, data.WithComplexes(train), settings...).Complexes)
	}
	return metrics.HeldOutComplexes(runs, data.Complexes, folds).Scores()
}

func edge(a, b int32) interfaces.Edge {
	return interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1}
}

func bare(n int, edges []interfaces.Edge) *interfaces.Dataset {
	return &interfaces.Dataset{Proteins: synthetic.Interactome(max(n, 10), 1).Proteins[:n], Network: interfaces.NewSparse(n, edges)}
}

func TestFindsPlantedComplexesWithAnyInputs(t *testing.T) {
	data := synthetic.Interactome(720, 1)
	for _, inputs := range [][]interfaces.Input{nil, {interfaces.GO}} {
		if s := metrics.PlainComplexes(predict(t, data.Only(inputs)).Complexes, data.Complexes).Scores(); s.FMatched < 0.7 {
			t.Errorf("%v: %+v", inputs, s)
		}
		if s := heldOut(t, data.Only(append(inputs, interfaces.Known))); s.FMatched < 0.7 {
			t.Errorf("%v and known complexes: %+v", inputs, s)
		}
	}
}

func TestAFewKnownComplexesDoNoHarm(t *testing.T) {
	data := synthetic.Interactome(1200, 1)
	none := metrics.PlainComplexes(predict(t, data.WithComplexes(nil)).Complexes, data.Complexes).Scores()
	few := metrics.PlainComplexes(predict(t, data.WithComplexes(data.Complexes[:22])).Complexes, data.Complexes).Scores()
	if few.FMatched < none.FMatched-0.03 {
		t.Errorf("with a few %+v, with none %+v", few, none)
	}
}

func TestShuffledReferencesAreNotFound(t *testing.T) {
	data := synthetic.Interactome(1200, 1)
	renamed := interfaces.Env{}.Rand(1).Perm(len(data.Proteins))
	for _, c := range data.Complexes {
		for i, v := range c.Members {
			c.Members[i] = int32(renamed[v])
		}
		slices.Sort(c.Members)
	}
	if s := heldOut(t, data); s.F > 0.02 {
		t.Errorf("%+v", s)
	}
}

func TestFindsComplexesInAPullDownWithoutTriangles(t *testing.T) {
	const complexes, size = 20, 6
	var edges []interfaces.Edge
	var want []interfaces.Complex
	for first := int32(0); first < complexes*size; first += size {
		members := []int32{first, first + 1}
		for prey := first + 2; prey < first+size; prey++ {
			members, edges = append(members, prey), append(edges, edge(first, prey), edge(first+1, prey))
		}
		want = append(want, interfaces.Complex{Members: members})
		edges = append(edges, edge(first, complexes*size)) // a contaminant
	}
	if s := metrics.PlainComplexes(predict(t, bare(complexes*size+1, edges)).Complexes, want).Scores(); s.FMatched < 0.7 {
		t.Errorf("%+v", s)
	}
}

func TestDisjointCliquesAreGivenWholeWithTheirEvidence(t *testing.T) {
	want := [][]int32{{0, 1, 2}, {3, 4, 5}, {6, 7, 8, 9}, {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21}}
	var edges []interfaces.Edge
	for _, clique := range want {
		for i, a := range clique {
			for _, b := range clique[:i] {
				edges = append(edges, edge(a, b))
			}
		}
	}
	got := predict(t, bare(22, edges))
	if len(got.Complexes) != len(want) {
		t.Fatalf("got %v", got.Complexes)
	}
	for _, clique := range want {
		at := slices.IndexFunc(got.Complexes, func(c interfaces.Complex) bool { return slices.Equal(c.Members, clique) })
		if at < 0 {
			t.Fatalf("%v is not among %v", clique, got.Complexes)
		}
		row := got.Evidence.Take([]int{at})
		if row.Values("density").([]float64)[0] != 1 || len(row.Values("member_scores").([][]string)[0]) != len(clique) {
			t.Errorf("%v: %v", clique, row)
		}
	}
}

func TestWeightsTellComplexesFromNoiseOnAnyScale(t *testing.T) {
	const n = 30
	var want []interfaces.Complex
	for v := int32(0); v < n; v += 5 {
		want = append(want, interfaces.Complex{Members: []int32{v, v + 1, v + 2, v + 3, v + 4}})
	}
	for _, scale := range []float64{1e-9, 1, 1000} {
		var complete []interfaces.Edge
		for a := range int32(n) {
			for b := range a {
				e := edge(a, b)
				if e.Weight = scale; a/5 != b/5 {
					e.Weight /= 20
				}
				complete = append(complete, e)
			}
		}
		if s := metrics.PlainComplexes(predict(t, bare(n, complete)).Complexes, want).Scores(); s.MMR != 1 {
			t.Errorf("scale %v: %+v", scale, s)
		}
	}
}

func TestTheListObeysItsLimitsAtAnyThreadCount(t *testing.T) {
	data := synthetic.Interactome(480, 2)
	settings := []string{"cocomplex.count=50", "cocomplex.min_size=4", "cocomplex.max_overlap=0.3", "cocomplex.kernels=jaccard"}
	got := predict(t, data, settings...)
	var earlier metrics.ComplexIndex
	for _, c := range got.Complexes {
		if len(c.Members) < 4 || slices.ContainsFunc(earlier.Overlaps(c.Members), func(o metrics.Overlap) bool { return o.Jaccard > 0.3 }) {
			t.Errorf("%v is too small, or too like a better one", c.Members)
		}
		earlier.Add(c.Members)
	}
	if len(got.Complexes) != 50 || !slices.ContainsFunc(got.Evidence.Values("term").([]string), func(id string) bool { return id != "" }) {
		t.Errorf("%d complexes, with the terms %v", len(got.Complexes), got.Evidence.Values("term"))
	}
	if alone, _ := try(t.Context(), data, 1, settings...); !reflect.DeepEqual(alone.Complexes, got.Complexes) {
		t.Error("one thread gives other complexes than two")
	}
}

func TestAnySmallNetworkGivesFiniteScores(t *testing.T) {
	full := synthetic.Interactome(300, 1)
	rapid.Check(t, func(r *rapid.T) {
		var edges []interfaces.Edge
		for range rapid.IntRange(0, 12).Draw(r, "edges") {
			ends := rapid.SliceOfNDistinct(rapid.Int32Range(0, 7), 2, 2, rapid.ID).Draw(r, "ends")
			edges = append(edges, edge(ends[0], ends[1]))
		}
		data := bare(8, edges)
		if rapid.IntRange(0, 9).Draw(r, "inputs") == 0 {
			data = full.WithNetwork(interfaces.NewSparse(300, edges))
		}
		for _, c := range predict(t, data).Complexes {
			if math.IsNaN(c.Score) || len(c.Members) < 3 {
				r.Fatalf("got %v", c)
			}
		}
	})
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := try(ctx, synthetic.Interactome(300, 1), 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheOrderOfTheWeightsCounts(t *testing.T) {
	data, rng := synthetic.Interactome(480, 2), interfaces.Env{}.Rand(0)
	counts := slices.Collect(data.Network.Edges())
	steep := slices.Clone(counts)
	for i := range counts {
		counts[i].Weight = float64(1 + rng.IntN(20))
		steep[i].Weight = math.Exp(counts[i].Weight) / 1e9
	}
	on := func(edges []interfaces.Edge) []interfaces.Complex {
		weighted := data.WithNetwork(interfaces.NewSparse(len(data.Proteins), edges))
		return predict(t, weighted, "cocomplex.generators=clusterone", "cocomplex.kernels=adjacency").Complexes
	}
	if !reflect.DeepEqual(on(counts), on(steep)) {
		t.Error("an increasing change of the weights changes the complexes")
	}
}
