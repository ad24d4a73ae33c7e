package leak

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

const own interfaces.Input = "own"

func leaking(t *testing.T, task Task, data *interfaces.Dataset) (found []Finding) {
	t.Helper()
	findings, err := task.Examine(t.Context(), interfaces.Env{Threads: 2}, data)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return !f.Leaks() })
}

func TestHonestInputsPassOnSmallAndSparseNetworks(t *testing.T) {
	for seed := range uint64(8) {
		for _, n := range []int{12, 40, 400} {
			for _, kept := range []float64{1, 0.2} {
				data, rng := synthetic.Interactome(n, seed), interfaces.Env{Seed: seed}.Rand(1)
				network := interfaces.NewSparse(n, slices.DeleteFunc(slices.Collect(data.Network.Edges()), func(interfaces.Edge) bool { return rng.Float64() > kept }))
				// Many columns of noise invite a weighted product to fit them.
				noise := interfaces.NewVectors(n, 200)
				for i := range noise.Data {
					noise.Data[i] = rng.Float32()
				}
				data.Vectors[own] = noise
				if found := leaking(t, Task{Network: network, Hidden: network}, data); len(found) > 0 {
					t.Errorf("%d proteins, seed %d: %+v", n, seed, found)
				}
			}
		}
	}
}

// table lists the pairs for which value is a number.
func table(n int32, value func(a, b int32) float64) *interfaces.PairTable {
	made := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: "idle"}, {Name: "score"}}}
	for a := range n {
		for b := a + 1; b < n; b++ {
			if v := value(a, b); !math.IsNaN(v) {
				made.Pairs = append(made.Pairs, interfaces.Pair{A: a, B: b})
				made.Columns[0].Values, made.Columns[1].Values = append(made.Columns[0].Values, 1), append(made.Columns[1].Values, float32(v))
			}
		}
	}
	return made
}

func TestTheNetworkIsFoundInEveryShape(t *testing.T) {
	const n = 300
	network := synthetic.Interactome(n, 1).Network
	perEdge, adjacency := &interfaces.TermSets{Terms: make([]interfaces.Term, network.EdgeCount()), Direct: make([][]int32, n)}, mat.NewSymDense(n, nil)
	for term, e := range slices.Collect(network.Edges()) {
		perEdge.Direct[e.A], perEdge.Direct[e.B] = append(perEdge.Direct[e.A], int32(term)), append(perEdge.Direct[e.B], int32(term))
		adjacency.SetSym(int(e.A), int(e.B), 1)
	}
	// The leading singular vectors, behind a file of louder noise.
	var svd mat.SVD
	var u mat.Dense
	svd.Factorize(adjacency, mat.SVDThin)
	svd.UTo(&u)
	factors, rng := interfaces.NewVectors(n, 80), interfaces.Env{}.Rand(0)
	factors.Groups = []interfaces.Group{{Name: "noise", Dim: 16}, {Name: "factors", Dim: 64}}
	for p := range n {
		for d := range factors.Row(p) {
			if factors.Row(p)[d] = 100 * rng.Float32(); d >= 16 {
				factors.Row(p)[d] = float32(u.At(p, d-16))
			}
		}
	}
	for view, data := range map[string]*interfaces.Dataset{
		"its score":                     {Pairs: map[interfaces.Input]*interfaces.Sparse{own: network}},
		"the rarest shared term":        {Terms: map[interfaces.Input]*interfaces.TermSets{own: perEdge}},
		"a weighted product in factors": {Vectors: map[interfaces.Input]*interfaces.Vectors{own: factors}},
		`the column "score"`:            {Tables: map[interfaces.Input]*interfaces.PairTable{own: table(n, func(a, b int32) float64 { return 1 - network.At(a, b) })}},
	} {
		if found := leaking(t, Task{Network: network, Hidden: network}, data); len(found) != 1 || found[0].View != view {
			t.Errorf("%s: got %+v", view, found)
		}
	}
}

func TestATableIsJudgedByWhatItTellsApart(t *testing.T) {
	const n = 300
	whole := synthetic.Interactome(n, 1).Network
	edges := slices.Collect(whole.Edges())
	interfaces.Env{}.Rand(0).Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	test, train := interfaces.NewSparse(n, edges[:200]), interfaces.NewSparse(n, edges[200:])
	var negatives []interfaces.Pair
	for a := range int32(n - 7) {
		if !whole.Has(a, a+7) {
			negatives = append(negatives, interfaces.Pair{A: a, B: a + 7})
		}
	}
	listed := func(holds func(a, b int32) bool) *interfaces.Dataset {
		return &interfaces.Dataset{Tables: map[interfaces.Input]*interfaces.PairTable{interfaces.Evidence: table(n, func(a, b int32) float64 {
			return map[bool]float64{true: 1, false: math.NaN()}[holds(a, b)]
		})}}
	}
	benchmark := listed(func(a, b int32) bool { return test.Has(a, b) || b == a+7 })
	for name, c := range map[string]struct {
		task  Task
		data  *interfaces.Dataset
		leaks bool
	}{
		"perfect scores for a few pairs":     {Task{Network: whole, Hidden: whole}, listed(func(a, b int32) bool { return whole.Has(a, b) && a%4 == 0 }), false},
		"the training network":               {Task{Network: train, Hidden: test}, listed(train.Has), false},
		"a benchmark's rows among its own":   {Task{Network: train, Hidden: test, Negatives: negatives}, benchmark, false},
		"a benchmark's rows among all pairs": {Task{Network: train, Hidden: test}, benchmark, true},
		"the test among listed pairs":        {Task{Network: train, Hidden: test, Negatives: negatives}, listed(test.Has), true},
	} {
		if found := leaking(t, c.task, c.data); len(found) > 0 != c.leaks {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestTheReferencesAreFoundAmongTheSideData(t *testing.T) {
	data := synthetic.Interactome(600, 1)
	task := OfComplexes(data.Network, data.Complexes)
	data.Tables[own] = table(600, func(a, b int32) float64 { return map[bool]float64{true: 1, false: math.NaN()}[task.Hidden.Has(a, b)] })
	if found := leaking(t, task, data); len(found) != 1 || found[0].Input != own {
		t.Errorf("got %+v", found)
	}
}

func BenchmarkExamine(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		data := synthetic.Interactome(n, 1)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := (Task{Network: data.Network, Hidden: data.Network}).Examine(b.Context(), interfaces.Env{}, data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
