package evidence

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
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
