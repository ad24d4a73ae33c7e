package graph

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"pgregory.net/rapid"
)

var twoThreads = interfaces.Env{Threads: 2}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func weightBetween(g *interfaces.Sparse, from, to []int32) (sum float64) {
	for _, a := range from {
		for _, b := range to {
			sum += g.At(a, b)
		}
	}
	return sum
}

func TestHOCNFollowsItsFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 14)
		jaccard := func(a, b int32) float64 {
			return sets.Jaccard(shared(g.Neighbors(a), g.Neighbors(b)), g.Degree(a), g.Degree(b))
		}
		got, err := HOCN(t.Context(), twoThreads, g)
		if err != nil {
			t.Fatal(err)
		}
		for e := range g.Edges() {
			sum, common := jaccard(e.A, e.B), 0.0
			for w := range int32(g.Size()) {
				if g.Has(e.A, w) && g.Has(w, e.B) {
					sum, common = sum+jaccard(e.A, w)*jaccard(w, e.B), common+1
				}
			}
			if want := sum / (common + 1); !near(got.At(e.A, e.B), want) || !near(got.At(e.B, e.A), want) || got.Has(e.A, e.B) != (common > 0) {
				t.Fatalf("%v weighs %g, want %g", e.Pair, got.At(e.A, e.B), want)
			}
		}
	})
}

func TestCoreNumbersAgreeWithPruning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 20)
		numbers, _ := CoreNumbers(g)
		core := sets.All(g.Size())
		for k := range g.Size() + 1 {
			for size := -1; size != len(core); {
				size = len(core)
				core = slices.DeleteFunc(slices.Clone(core), func(v int32) bool { return shared(g.Neighbors(v), core) < k })
			}
			if got := KCore(numbers, int32(k)); !slices.Equal(got, core) {
				t.Fatalf("the %d-core is %v, want %v", k, got, core)
			}
		}
	})
}

func TestScannerAgreesWithLookups(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Protein 0 is enough of a hub for the paths that search its partners.
		const n = 300
		edges := slices.Collect(graphtest.Random(t, 12).Edges())
		for v := int32(2); v < n; v++ {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{B: v}, Weight: 0.5})
		}
		g := interfaces.NewSparse(n, edges)
		s := NewScanner(g)
		for minEdges := 1; minEdges <= 3; minEdges++ {
			members := rapid.SliceOfNDistinct(rapid.Int32Range(0, 12), 1, 6, rapid.ID).Draw(t, "members")
			slices.Sort(members)
			sub, inner := s.Induced(members), weightBetween(g, members, members)/2
			for e := range sub.Edges() {
				if e.Weight != g.At(members[e.A], members[e.B]) {
					t.Fatalf("induced edge %v", e)
				}
			}
			if !near(TotalWeight(sub), inner) || !near(s.InnerWeight(members), inner) {
				t.Fatalf("the inner weight is not %g", inner)
			}
			var want []Outsider
			for _, v := range sets.Difference(sets.All(n), members) {
				if count := shared(g.Neighbors(v), members); count >= minEdges {
					want = append(want, Outsider{v, count, weightBetween(g, []int32{v}, members)})
				}
			}
			if got := s.Outsiders(members, minEdges); !slices.EqualFunc(got, want, func(a, b Outsider) bool {
				return a.Protein == b.Protein && a.Edges == b.Edges && near(a.Weight, b.Weight)
			}) {
				t.Fatalf("outsiders are %v, want %v", got, want)
			}
		}
	})
}

func shared(a, b []int32) int { return len(sets.Intersection(a, b)) }

func isMaximalClique(g *interfaces.Sparse, members []int32) bool {
	for v := range int32(g.Size()) {
		links := shared(g.Neighbors(v), members)
		if links == len(members) || sets.Contains(members, v) && links != len(members)-1 {
			return false
		}
	}
	return true
}

func TestCliquesAgreeWithTryingEverySubset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, minSize := graphtest.Random(t, 11), rapid.IntRange(2, 4).Draw(t, "least size")
		var want [][]int32
		for subset := range 1 << g.Size() {
			members := slices.DeleteFunc(sets.All(g.Size()), func(v int32) bool { return subset>>v&1 == 0 })
			if len(members) >= minSize && isMaximalClique(g, members) {
				want = append(want, members)
			}
		}
		slices.SortFunc(want, slices.Compare)
		if got, err := Cliques(t.Context(), twoThreads, g, minSize); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

// cocktailParty links all of n proteins but for the given number of disjoint
// pairs, which makes 2^pairs maximal cliques.
func cocktailParty(n, pairs int32) *interfaces.Sparse {
	var edges []interfaces.Edge
	for a := range n {
		for b := range a {
			if a/2 != b/2 || a/2 >= pairs {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1})
			}
		}
	}
	return interfaces.NewSparse(int(n), edges)
}

func TestCliquesWiderThanAWord(t *testing.T) {
	if got, err := Cliques(t.Context(), twoThreads, cocktailParty(150, 5), 3); err != nil || len(got) != 32 || len(got[0]) != 145 {
		t.Errorf("got %d cliques, %v", len(got), err)
	}
}

type notes struct {
	interfaces.Sink
	count int
}

func (*notes) Progress(string, int, int) {}
func (n *notes) Note(string)             { n.count++ }

func TestPastTheLimitEachEdgeGetsOneClique(t *testing.T) {
	g, sink := cocktailParty(80, 40), &notes{}
	cliques, err := cliquesUpTo(t.Context(), interfaces.Env{Threads: 2, Sink: sink}, g, 3, 5000)
	if err != nil || sink.count != 1 || len(cliques) > g.EdgeCount() {
		t.Fatalf("%d cliques, %d notes, %v", len(cliques), sink.count, err)
	}
	if slices.ContainsFunc(cliques, func(c []int32) bool { return !isMaximalClique(g, c) }) {
		t.Error("a set is not a maximal clique")
	}
	for e := range g.Edges() {
		if !slices.ContainsFunc(cliques, func(c []int32) bool { return sets.Contains(c, e.A) && sets.Contains(c, e.B) }) {
			t.Fatalf("%v is in no clique", e.Pair)
		}
	}
}

func TestGrowthEndsInAConnectedLocalOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 16)
		all, penalty := sets.All(g.Size()), rapid.SampledFrom([]float64{0, 0.5, 2}).Draw(t, "penalty")
		cohesiveness := func(set []int32) float64 {
			inner := weightBetween(g, set, set) / 2
			return inner / (weightBetween(g, set, all) - inner + penalty*float64(len(set)) + 1e-300)
		}
		connected := func(set []int32) bool {
			_, count := NewScanner(g).Induced(set).Components()
			return count == 1
		}
		grower := NewGrower(g, Growth{Penalty: penalty})
		for _, seed := range all {
			c := grower.Grow([]int32{seed})
			if !near(c.Score, cohesiveness(c.Members)) || !connected(c.Members) {
				t.Fatalf("%d grew into %v", seed, c)
			}
			for _, v := range all {
				for _, other := range [][]int32{sets.With(c.Members, v), sets.Difference(c.Members, []int32{v})} {
					if connected(other) && cohesiveness(other) > c.Score+1e-9 {
						t.Fatalf("%v beats %v", other, c)
					}
				}
			}
		}
	})
}

func TestGrowthKeepsItsLimits(t *testing.T) {
	for growth, want := range map[Growth]string{
		{}:                "abcde",
		{MinDensity: 0.8}: "abcd",
		{MaxSize: 3}:      "abc",
	} {
		if got := NewGrower(graphtest.Data("abcd de").Network, growth).Grow([]int32{0}); graphtest.Word(got.Members) != want {
			t.Errorf("%+v gave %v, want %s", growth, got, want)
		}
	}
}
