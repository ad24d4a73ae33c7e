package node2vec

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

func newMethod(t testing.TB, settings map[string]string) *Node2Vec {
	method, err := Plugin.New(interfaces.Env{Threads: 2}, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return method.(*Node2Vec)
}

// kite has two triangles, a square, a leaf (6) and a protein without partners (7).
func kite(weighted bool) *interfaces.Sparse {
	var edges []interfaces.Edge
	for k, pair := range [][2]int32{{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}, {3, 4}, {4, 5}, {5, 2}, {5, 6}} {
		edge := interfaces.Edge{Pair: interfaces.Pair{A: pair[0], B: pair[1]}, Weight: 1}
		if weighted {
			edge.Weight = float64(1 + k*k%7)
		}
		edges = append(edges, edge)
	}
	return interfaces.NewSparse(8, edges)
}

// exactStep is the paper's πᵥₓ = α(t, x)·wᵥₓ, normalised. A first step has t = -1.
func exactStep(network *interfaces.Sparse, p, q float64, t, v int32) (chances [8]float64) {
	total := 0.0
	for x := range int32(len(chances)) {
		chances[x] = network.At(v, x)
		if x == t {
			chances[x] /= p
		} else if t >= 0 && !network.Has(t, x) {
			chances[x] /= q
		}
		total += chances[x]
	}
	for x := range chances {
		chances[x] /= total
	}
	return chances
}

func countSteps(walks corpus) map[[2]int32][]float64 {
	counts := map[[2]int32][]float64{}
	for i := range walks.count() {
		walk := append([]int32{-1}, walks.at(i)...)
		for k, x := range walk[2:] {
			state := [2]int32(walk[k:])
			if counts[state] == nil {
				counts[state] = make([]float64, 8)
			}
			counts[state][x]++
		}
	}
	return counts
}

func TestStepsHaveTheExactProbabilities(t *testing.T) {
	for _, weighted := range []bool{false, true} {
		for _, bias := range [][2]float64{{1, 1}, {8, 1}, {0.25, 1}, {0.25, 4}, {2, 0.25}, {0.1, 0.5}, {1e4, 5e3}} {
			t.Run(fmt.Sprint(weighted, bias), func(t *testing.T) {
				network := kite(weighted)
				m := &Node2Vec{P: bias[0], Q: bias[1], Walks: 3000, WalkLength: 12}
				walks, err := m.simulate(t.Context(), network, m.Rand(0))
				if err != nil || walks.count() != 7*m.Walks || walks.visits[7] != 0 {
					t.Fatalf("%d walks with the visits %v, error %v", walks.count(), walks.visits, err)
				}
				for state, counts := range countSteps(walks) {
					total := floats.Sum(counts)
					for x, chance := range exactStep(network, m.P, m.Q, state[0], state[1]) {
						// Five standard deviations, and nothing at all where there is no edge.
						if slack := 5*math.Sqrt(total*chance*(1-chance)) + 2*math.Ceil(chance); math.Abs(counts[x]-total*chance) > slack {
							t.Errorf("%v went on to %d in %g of %g steps, want %.1f", state, x, counts[x], total, total*chance)
						}
					}
				}
			})
		}
	}
}

func TestFrequentProteinsAreThinnedAsInWord2Vec(t *testing.T) {
	// The mean share is ¼, so a lower Sample counts as that; 0 keeps every visit.
	for sample, r := range map[float64]float64{0: 1, 0.001: 25.0 / 95, 0.3: 30.0 / 95} {
		got := (&Node2Vec{Sample: sample}).keepChances([]float64{1, 4, 95, 0})
		if want := []float32{1, 1, float32(min(math.Sqrt(r)+r, 1)), 1}; !slices.Equal(got, want) {
			t.Errorf("sample %g: got %v, want %v", sample, got, want)
		}
	}
}

func TestVectorsAreCentredAndALonerGetsAShortOne(t *testing.T) {
	vectors, err := newMethod(t, nil).Embed(t.Context(), &interfaces.Dataset{Network: kite(false)})
	if err != nil {
		t.Fatal(err)
	}
	if mean := rows.Mean(vectors, func(i int) bool { return i < 7 }); slices.Max(mean) > 1e-6 {
		t.Errorf("the mean is %v", mean)
	}
	if largest := slices.Max(vectors.Row(7)); largest <= 0 || largest > 1.0/64 {
		t.Errorf("the protein without partners has %v", vectors.Row(7))
	}
}

func BenchmarkEmbed(b *testing.B) {
	data, method := synthetic.Interactome(5000, 1), newMethod(b, nil)
	for b.Loop() {
		if _, err := method.Embed(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}
