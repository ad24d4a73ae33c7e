package stack_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
)

var env = interfaces.Env{Seed: 1, Threads: 2}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func predict(t *testing.T, env interfaces.Env, data *interfaces.Dataset, settings ...string) interfaces.Matrix {
	t.Helper()
	stack := must(assemble.LocalFor[interfaces.Predictor](data, plugins.Builtin, "stack", env, settings...))
	links := must(stack.Predict(t.Context(), data)).Links
	t.Cleanup(func() { links.Close() })
	return links
}

func holdOut(data *interfaces.Dataset, scheme string) *split.Links {
	return must(must(split.Parse(scheme)).Apply(data.Network, env.Rand(0)))
}

func evaluate(t *testing.T, data *interfaces.Dataset, scheme string, settings ...string) []metrics.LinkScores {
	t.Helper()
	links := holdOut(data, scheme)
	return must(metrics.Links(t.Context(), env, predict(t, env, data.WithNetwork(links.Train), settings...), links.HeldOut))
}

func allRows(t *testing.T, m interfaces.Matrix) []float64 {
	t.Helper()
	rows := make([]float64, m.Size()*m.Size())
	if err := m.Rows(t.Context(), interfaces.Block{End: m.Size()}, rows); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestItBeatsL3AndGainsFromSideData(t *testing.T) {
	data := synthetic.Interactome(600, 1)
	links := holdOut(data, "random:0.2")
	baseline := must(metrics.Links(t.Context(), env, must(l3.Kernel{}.Similarity(t.Context(), data.WithNetwork(links.Train))), links.HeldOut))[0]
	alone, helped := evaluate(t, data.Only(nil), "random:0.2")[0], evaluate(t, data, "random:0.2")[0]
	if alone.AUPRC < 1.25*baseline.AUPRC || helped.AUPRC < 1.1*alone.AUPRC {
		t.Errorf("AUPRC is %.3f for l3, %.3f for stack and %.3f with side data", baseline.AUPRC, alone.AUPRC, helped.AUPRC)
	}
}

// rewired pairs the ends of the edges afresh, which keeps only the degrees.
func rewired(network *interfaces.Sparse) *interfaces.Sparse {
	ends := slices.Clone(network.Index)
	env.Rand(1).Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	var edges []interfaces.Edge
	for pair := range slices.Chunk(ends, 2) {
		if pair[0] != pair[1] {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: pair[0], B: pair[1]}, Weight: 1})
		}
	}
	return interfaces.NewSparse(network.Size(), edges)
}

func TestNothingIsFoundInARandomGraph(t *testing.T) {
	data := synthetic.Interactome(1200, 2).Only(nil)
	// Hiding an edge lowers its ends' degrees, which puts any method a little below a half.
	if got := evaluate(t, data.WithNetwork(rewired(data.Network)), "random:0.2")[0].AUROCDegree; got < 0.4 || got > 0.53 {
		t.Errorf("auroc_degree is %.3f, want about 0.5", got)
	}
}

func TestIsolatedProteinsAreNotFavoured(t *testing.T) {
	data := synthetic.Interactome(600, 3).Only(nil)
	rows := allRows(t, predict(t, env, data))
	bestIsolated, worstConnected := math.Inf(-1), math.Inf(1)
	for x := range 600 {
		if mean := stat.Mean(rows[x*600:][:600], nil); data.Network.Degree(int32(x)) == 0 {
			bestIsolated = max(bestIsolated, mean)
		} else {
			worstConnected = min(worstConnected, mean)
		}
	}
	if math.IsInf(bestIsolated, 0) || bestIsolated >= worstConnected {
		t.Errorf("an isolated protein scores %.2f on average, and a connected one %.2f", bestIsolated, worstConnected)
	}
}

func TestAKernelNeverSeesTheEdgesThatItIsAskedAbout(t *testing.T) {
	data := synthetic.Interactome(400, 4).Only(nil)
	// If it did, adjacency would explain every hidden edge, and nothing else would be learned.
	plain, tempted := evaluate(t, data, "random:0.2")[0], evaluate(t, data, "random:0.2", "stack.kernels=adjacency")[0]
	if tempted.AUPRC < 0.9*plain.AUPRC {
		t.Errorf("adjacency takes AUPRC from %.3f to %.3f", plain.AUPRC, tempted.AUPRC)
	}
}

func TestUnseenProteinsAreRankedByTheirVectors(t *testing.T) {
	data := synthetic.Interactome(900, 5).Only([]interfaces.Input{interfaces.GivenVectors})
	if got := evaluate(t, data, "proteins:0.4")[2]; got.AUROC < 0.6 {
		t.Errorf("informative vectors give AUROC %.3f on %s", got.AUROC, got.Class)
	}
	rng, noise := env.Rand(2), data.Vectors[interfaces.GivenVectors].Data
	for i := range noise {
		noise[i] = float32(rng.NormFloat64())
	}
	if got := evaluate(t, data, "proteins:0.4")[2]; math.Abs(got.AUROC-0.5) > 0.06 {
		t.Errorf("noise gives AUROC %.3f on %s", got.AUROC, got.Class)
	}
}

func TestAPairHasOneScoreHoweverItIsAskedFor(t *testing.T) {
	const n = 300
	data := synthetic.Interactome(n, 6)
	edges := slices.Collect(data.Network.Edges())
	for i := range edges {
		edges[i].Weight = float64(1 + i%7)
	}
	data = data.WithNetwork(interfaces.NewSparse(n, edges))
	m := predict(t, env, data, "stack.kernels=go,blast,expression,mps")
	rows := allRows(t, m)
	if alone := predict(t, interfaces.Env{Seed: env.Seed}, data, "stack.kernels=go,blast,expression,mps"); !slices.Equal(rows, allRows(t, alone)) {
		t.Error("one thread gives other scores than two")
	}
	pairs, rng := make([]interfaces.Pair, 10_000), env.Rand(3)
	for i := range pairs {
		pairs[i] = interfaces.Pair{A: rng.Int32N(n), B: rng.Int32N(n)}
	}
	entries := make([]float64, len(pairs))
	if err := m.Entries(t.Context(), pairs, entries); err != nil {
		t.Fatal(err)
	}
	for i, p := range pairs {
		if forth, back := rows[p.A*n+p.B], rows[p.B*n+p.A]; !(math.Abs(forth-entries[i])+math.Abs(back-entries[i]) < 1e-5) {
			t.Fatalf("%v scores %v and %v in rows, and %v as an entry", p, forth, back, entries[i])
		}
	}
}

func TestTinyNetworksGetFiniteScores(t *testing.T) {
	edgeless := synthetic.Interactome(20, 7).WithNetwork(interfaces.NewSparse(20, nil))
	for _, data := range []*interfaces.Dataset{
		edgeless, synthetic.Interactome(10, 7), graphtest.Data("ab"), graphtest.Data("ab ac ad ae"),
		graphtest.Data("ab cd ef gz"), graphtest.Data("abcdefghijklmnopqrstuvwxyz"),
	} {
		if sum := stat.Mean(allRows(t, predict(t, env, data)), nil); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("%d proteins with %d edges score %v", len(data.Proteins), data.Network.EdgeCount(), sum)
		}
	}
}

func TestEvidence(t *testing.T) {
	// d is like a, since both bind b and c; and d binds e.
	data := graphtest.Data("ab ac db dc de")
	data.Terms = map[interfaces.Input]*interfaces.TermSets{interfaces.Domains: {
		Terms: []interfaces.Term{{ID: "PF1"}, {ID: "PF2", Name: "rare"}}, Direct: [][]int32{{0, 1}, {0}, {}, {}, {0, 1}},
	}}
	data.Terms[interfaces.Domains].Propagated = data.Terms[interfaces.Domains].Direct
	got := must(interfaces.Explain(t.Context(), predict(t, env, data), []interfaces.Pair{{A: 0, B: 4}, {A: 3, B: 0}, {A: 0, B: 1}}))
	for name, want := range map[string]any{
		"known":           []bool{false, false, true},
		"degree_a":        []int64{2, 3, 2},
		"shared_partners": []int64{0, 2, 0},
		"via":             [][]string{{}, {"b", "c"}, {}},
		"paths_of_3":      []int64{2, 0, 1},
		"like_a":          []string{"d", "", "d"},
		"shared_domains":  [][]string{{"rare", "PF1"}, nil, {"PF1"}},
	} {
		if !reflect.DeepEqual(got.Values(name), want) {
			t.Errorf("%s is %v, want %v", name, got.Values(name), want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	data := synthetic.Interactome(200, 8).Only(nil)
	_, err := must(assemble.LocalFor[interfaces.Predictor](data, plugins.Builtin, "stack", env)).Predict(ctx, data)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
