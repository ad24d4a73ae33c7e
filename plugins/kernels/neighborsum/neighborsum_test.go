package neighborsum

import (
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

func TestIsTheSumOfDegrees(t *testing.T) {
	data := synthetic.Interactome(50, 1)
	kerneltest.Expect(t, NeighborSum{}, data, func(a, b int32) float64 {
		return float64(data.Network.Degree(a) + data.Network.Degree(b))
	})
}
