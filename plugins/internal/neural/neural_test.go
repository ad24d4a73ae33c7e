package neural

import (
	"math"
	"testing"

	"gorgonia.org/gorgonia"
)

func TestAdamFirstMovesByTheRate(t *testing.T) {
	weights := []float32{1, 1, 1}
	NewAdam(3, 0.999).Step(weights, []float32{50, -0.1, 0}, 0.25)
	for i, want := range []float32{0.75, 1.25, 1} {
		if math.Abs(float64(weights[i]-want)) > 1e-4 {
			t.Errorf("weight %d is %g, want %g", i, weights[i], want)
		}
	}
}

func TestTrainerSolvesLeastSquares(t *testing.T) {
	net, weights := New(), make([]float32, 2)
	output := gorgonia.Must(gorgonia.Mul(net.Input([]float32{1, 0, 0, 1, 1, 1}, 3, 2), net.Weights(weights, 2)))
	residual := gorgonia.Must(gorgonia.Sub(output, net.Input([]float32{2, -1, 1}, 3)))
	trainer, err := net.Trainer(gorgonia.Nodes{output}, gorgonia.Nodes{residual}, 0.999)
	for step := 0; step < 300 && err == nil; step++ {
		err = trainer.Step(0.1)
	}
	if err != nil || math.Hypot(float64(weights[0]-2), float64(weights[1]+1)) > 1e-3 {
		t.Errorf("got %v and error %v, want [2 -1]", weights, err)
	}
}
