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

// A small, dense network has few controls, each of which serves many cases.
func TestWideNoisePassesOnOneLargeComplex(t *testing.T) {
	const n = 80
	rng, noise := interfaces.Env{}.Rand(0), interfaces.NewVectors(n, 1280)
	for i := range noise.Data {
		noise.Data[i] = rng.Float32()
	}
	var edges []interfaces.Edge
	for a := range int32(n) {
		for b := range a {
			if rng.Float64() < 0.95 {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: b, B: a}, Weight: 1})
			}
		}
	}
	network := interfaces.NewSparse(n, edges)
	if found := leaking(t, Task{Network: network, Hidden: network}, &interfaces.Dataset{Vectors: map[interfaces.Input]*interfaces.Vectors{own: noise}}); len(found) > 0 {
		t.Errorf("got %+v", found)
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

func listed(holds func(a, b int32) bool) *interfaces.Dataset {
	return &interfaces.Dataset{Tables: map[interfaces.Input]*interfaces.PairTable{interfaces.Evidence: table(300, func(a, b int32) float64 {
		return map[bool]float64{true: 1, false: math.NaN()}[holds(a, b)]
	})}}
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
	rows, leading, common := interfaces.NewVectors(n, n), interfaces.NewVectors(n, 6), []interfaces.Edge{}
	for a := range n {
		copy(leading.Row(a), factors.Row(a)[16:])
		for _, b := range network.Neighbors(int32(a)) {
			rows.Row(a)[b] = 1
		}
		for b := range a {
			if count := mat.Dot(mat.NewVecDense(n, mat.Row(nil, a, adjacency)), mat.NewVecDense(n, mat.Row(nil, b, adjacency))); count > 0 {
				common = append(common, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: count})
			}
		}
	}
	for view, data := range map[string]*interfaces.Dataset{
		"the cosine with the other protein's partners": {Vectors: map[interfaces.Input]*interfaces.Vectors{own: rows}},
		"its score with the other protein's partners":  {Pairs: map[interfaces.Input]*interfaces.Sparse{own: interfaces.NewSparse(n, common)}},
		"its score":                     {Pairs: map[interfaces.Input]*interfaces.Sparse{own: network}},
		"the rarest shared term":        {Terms: map[interfaces.Input]*interfaces.TermSets{own: perEdge}},
		"the eigenvector equation":      {Vectors: map[interfaces.Input]*interfaces.Vectors{own: leading}},
		"a weighted product in factors": {Vectors: map[interfaces.Input]*interfaces.Vectors{own: factors}},
		`the column "score"`:            {Tables: map[interfaces.Input]*interfaces.PairTable{own: table(n, func(a, b int32) float64 { return 1 - network.At(a, b) })}},
	} {
		if found := leaking(t, Task{Network: network, Hidden: network}, data); len(found) != 1 || found[0].View != view {
			t.Errorf("%s: got %+v", view, found)
		}
	}
}

// A benchmark's random negatives are far less supported than its interactions, which honest vectors can tell.
func TestVectorsOfTheTrainingNetworkPassAmongListedNegatives(t *testing.T) {
	const size, cliques = 8, 100
	const n = size * cliques
	rng, vectors := interfaces.Env{}.Rand(0), interfaces.NewVectors(n, cliques)
	var train, test []interfaces.Edge
	var negatives []interfaces.Pair
	for a := range int32(n) {
		vectors.Row(int(a))[a/size] = 1
		for b := a + 1; b/size == a/size; b++ {
			switch edge, draw := (interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1}), rng.Float64(); {
			case draw < 0.1:
				test, negatives = append(test, edge), append(negatives, interfaces.Pair{A: a, B: (a + n/2) % n}.Sorted())
			case draw < 0.7:
				train = append(train, edge)
			}
		}
	}
	// A hub lends every pair some support.
	for a := range int32(n - 1) {
		train = append(train, interfaces.Edge{Pair: interfaces.Pair{A: a, B: n - 1}, Weight: 1})
	}
	task := Task{Network: interfaces.NewSparse(n, train), Hidden: interfaces.NewSparse(n, test), Negatives: negatives}
	if found := leaking(t, task, &interfaces.Dataset{Vectors: map[interfaces.Input]*interfaces.Vectors{own: vectors}}); len(found) > 0 {
		t.Errorf("got %+v", found)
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

func TestAPartOfTheNetworkIsToldFromAnotherAssay(t *testing.T) {
	const n = 300
	whole := synthetic.Interactome(n, 1).Network
	for name, c := range map[string]struct {
		lists  func(a, b int32) bool
		copied bool
	}{
		"a third of the network":    {func(a, b int32) bool { return whole.Has(a, b) && (a+b)%3 == 0 }, true},
		"the same with other pairs": {func(a, b int32) bool { return whole.Has(a, b) && (a+b)%3 == 0 || b == a+7 }, false},
		"a few interactions":        {func(a, b int32) bool { return whole.Has(a, b) && (a+b)%20 == 0 }, false},
	} {
		if share := (Task{Network: whole, Hidden: whole}).Copied(listed(c.lists), interfaces.Evidence); share > 0 != c.copied {
			t.Errorf("%s: got %g", name, share)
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
