package line

import (
	"math"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func dot(x, y []float32) (sum float64) {
	for d := range x {
		sum += float64(x[d] * y[d])
	}
	return sum
}

// In two separate complete bipartite networks, partners have no partner in common.
func TestEachOrderKeepsItsOwnProximity(t *testing.T) {
	const side, loner = 6, 24
	var edges []interfaces.Edge
	for _, first := range []int32{0, 2 * side} {
		for k := range int32(side * side) {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: first + k/side, B: first + side + k%side}, Weight: 1})
		}
	}
	method := &LINE{Dimensions: 17, Order: bothOrders, Epochs: 200, Negatives: 1, LearningRate: 0.025}
	vectors, err := method.Embed(t.Context(), &interfaces.Dataset{Network: interfaces.NewSparse(loner+1, edges)})
	if err != nil {
		t.Fatal(err)
	}
	first := func(i int) float64 { return dot(vectors.Row(0)[:8], vectors.Row(i)[:8]) }
	second := func(i int) float64 { return dot(vectors.Row(0)[8:], vectors.Row(i)[8:]) }
	const twin, partner, stranger = 1, side, 2 * side
	if math.Abs(first(0)-1) > 1e-5 || math.Abs(second(0)-1) > 1e-5 || dot(vectors.Row(loner), vectors.Row(loner)) != 0 {
		t.Errorf("squared lengths %g and %g, and %v without partners", first(0), second(0), vectors.Row(loner))
	}
	if first(partner) < first(stranger)+0.5 {
		t.Errorf("first order: cosine %.2f with a partner and %.2f with a stranger", first(partner), first(stranger))
	}
	if second(twin) < 0.95 || second(partner) > 0.5 {
		t.Errorf("second order: cosine %.2f with a twin and %.2f with a partner", second(twin), second(partner))
	}
}
