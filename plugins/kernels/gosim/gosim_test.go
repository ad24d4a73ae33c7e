package gosim

import (
	"math"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

func TestWeightsTermsByTheirRarity(t *testing.T) {
	// All four annotated proteins have term 0, so it says nothing, and the last of them counts as unannotated.
	sets := [][]int32{{0, 1, 2}, {0, 1}, {0, 3}, {0}, nil}
	data := &interfaces.Dataset{
		Network: interfaces.NewSparse(len(sets), nil),
		Terms:   map[interfaces.Input]*interfaces.TermSets{interfaces.GO: {Propagated: sets}},
	}
	overlap := math.Log(2) / (math.Log(2) + math.Log(4))
	kerneltest.Expect(t, SimGIC{}, data, func(a, b int32) float64 {
		return []float64{0, overlap, 0, overlap / 3, overlap / 3}[max(a, b)]
	})
}
