package evidence

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// NewFactor returns a zeroed n by rank matrix, if a kernel of that rank fits in memory.
func NewFactor(env interfaces.Env, n, rank int) (*mat.Dense, error) {
	const copies = 3 // the factor, its scaled form, and that packed for products
	bytes := copies * 8 * float64(n+rank) * float64(rank)
	if err := env.CheckMemory(bytes, fmt.Sprintf("comparing %d vectors of length %d", n, rank), "use shorter vectors"); err != nil {
		return nil, err
	}
	return mat.NewDense(n, rank, nil), nil
}

// Normalize scales a vector to length 1, and reports false if it is zero.
func Normalize(vector []float64) bool {
	length := floats.Norm(vector, 2)
	if length > 0 {
		floats.Scale(1/length, vector)
	}
	return length > 0
}

// Gram returns the factors of scale·U·Uᵀ.
func Gram(u *mat.Dense, scale float64) interfaces.Factors {
	_, rank := u.Dims()
	c := mat.NewSymDense(rank, nil)
	for i := range rank {
		c.SetSym(i, i, scale)
	}
	return interfaces.Factors{U: u, C: c}
}

// Cosines returns U·Uᵀ, where the rows of U are the unit vectors, and which
// proteins have one. The others take the mean of those.
func Cosines(ctx context.Context, env interfaces.Env, vectors *interfaces.Vectors) (interfaces.Matrix, []bool, error) {
	u, err := NewFactor(env, vectors.Rows, vectors.Dim)
	if err != nil {
		return nil, nil, err
	}
	covered, sum, count := make([]bool, vectors.Rows), make([]float64, vectors.Dim), 0.0
	for protein := range covered {
		unit := u.RawRowView(protein)
		for i, value := range vectors.Row(protein) {
			unit[i] = float64(value)
		}
		if covered[protein] = Normalize(unit); covered[protein] {
			floats.Add(sum, unit)
			count++
		}
	}
	for protein, has := range covered {
		if !has {
			floats.ScaleTo(u.RawRowView(protein), 1/max(count, 1), sum)
		}
	}
	cosines, err := linalg.FromFactors(ctx, env, vectors.Rows, Gram(u, 1))
	return cosines, covered, err
}

// UnitRows returns the step along a network whose rows are scaled to about length 1, so that the
// step and its reverse give cosines. Each protein is taken to have one more partner, which it
// shares with none, or a single shared one would be a perfect match.
func UnitRows(network *interfaces.Sparse) walk.Step {
	squares := graph.Strengths(linalg.MapSparse(network, func(_, _ int32, weight float64) float64 { return weight * weight }))
	return walk.Symmetric(network).Reweighted(func(from, _ int32, weight float64) float64 { return weight / math.Sqrt(squares[from]+1) })
}
