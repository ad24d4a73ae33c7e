package expression

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

func TestIsPearsonsCorrelationOrNeutral(t *testing.T) {
	nan := float32(math.NaN())
	profiles := &interfaces.Vectors{Rows: 7, Dim: 4, Data: []float32{
		1, 2, 3, 5,
		9, -2, 4, 0,
		1, nan, 2, 6,
		0.1, 0.1, 0.1, nan, // constant
		1, 2, nan, nan, // too short
		nan, nan, nan, nan,
		0, 0, 0, 0, // missing
	}}
	filled := [][]float64{{1, 2, 3, 5}, {9, -2, 4, 0}, {1, 3, 2, 6}}
	data := &interfaces.Dataset{Vectors: map[interfaces.Input]*interfaces.Vectors{interfaces.Expression: profiles}}
	log := kerneltest.NewLog()
	kerneltest.Expect(t, Expression{interfaces.Env{Sink: log}}, data, func(a, b int32) float64 {
		if int(max(a, b)) >= len(filled) {
			return 0.5
		}
		return (1 + stat.Correlation(filled[a], filled[b], nil)) / 2
	})
	if log.Covered() != 3 {
		t.Errorf("covered %d, want 3", log.Covered())
	}
}
