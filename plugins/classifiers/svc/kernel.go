package svc

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// ceiling bounds a polynomial kernel on the training rows, and its square bounds
// it on any row, so that float32 sums stay finite.
const ceiling = 1e12

// A kernel is (x·y + offset)^degree, or exp(−|x − y|²) for degree 0, on scaled rows.
type kernel struct {
	degree  int
	offset  float32
	scaling classify.Scaling
	// cost is the factor on C that makes up for a kernel scaled under the ceiling.
	cost float64
}

// An expansion is the function Σ weights[j]·K(x, vector j).
type expansion struct{ vectors, weights []float32 }

func (s *SVC) gammaFor(dim, variance float64) (float64, error) {
	switch strings.ToLower(s.Gamma) {
	case "auto":
		return 1 / dim, nil
	case "scale":
		if variance == 0 {
			return 1, nil
		}
		return 1 / (dim * variance), nil
	}
	gamma, err := strconv.ParseFloat(s.Gamma, 64)
	if err != nil || !(gamma > 0 && gamma <= 1e100) {
		return 0, fmt.Errorf("gamma: %q is not scale, auto or a positive number", s.Gamma)
	}
	return gamma, nil
}

func (s *SVC) kernelFor(ctx context.Context, x *interfaces.Vectors, y, counts []int) (kernel, error) {
	moments, err := classify.ClassMoments(ctx, s.Env, x, y, counts)
	if err != nil {
		return kernel{}, err
	}
	gamma, err := s.gammaFor(float64(x.Dim), varianceOfAll(classify.Pool(moments)))
	switch s.Kernel {
	case "rbf":
		return kernel{scaling: classify.Scaling{Factor: math.Sqrt(gamma), Limit: 1e30}, cost: 1}, err
	case "linear":
		return polynomial(x, 1, 1, 0), err
	default:
		return polynomial(x, s.Degree, gamma, s.Coef0), err
	}
}

func varianceOfAll(m classify.Moments) float64 {
	columns := make([]classify.Moments, len(m.Mean))
	for k := range columns {
		columns[k] = classify.Moments{Rows: m.Rows, Mean: m.Mean[k : k+1], Variance: m.Variance[k : k+1]}
	}
	return classify.Pool(columns).Variance[0]
}

func polynomial(x *interfaces.Vectors, degree int, gamma, offset float64) kernel {
	if degree == 1 {
		offset = 0 // it cancels, since the weights of an expansion sum to 0
	}
	var largest, longest float64 // magnitude of a value, and sum of a row's
	for row := range x.Rows {
		length := 0.0
		for _, value := range x.Row(row) {
			size := math.Abs(float64(value))
			if length += size; size > largest {
				largest = size
			}
		}
		longest = max(longest, length)
	}
	root := math.Pow(ceiling, 1/float64(degree))
	excess := max((gamma*largest*longest+math.Abs(offset))/root, 1)
	factor := math.Sqrt(gamma / excess)
	scaling := classify.Scaling{Factor: factor, Limit: min(root*root/(factor*longest), 1e30)}
	return kernel{degree, float32(offset / excess), scaling, math.Pow(excess, float64(degree))}
}

// addTo adds weights[j]·K(row, vector j) to each row's value in sums[j], or in the only sums.
func (k kernel) addTo(sums []simd.Sums, strip simd.Strip, vectors, weights []float32) {
	if k.degree == 0 {
		strip.AddGaussians(sums, vectors, weights)
	} else {
		strip.AddPolynomials(sums, vectors, weights, k.degree, k.offset)
	}
}

// add is addTo for sign times a long expansion, of which only short parts are
// summed in float32.
func (k kernel) add(sums []float64, strip simd.Strip, e expansion, sign float64) {
	const terms = 128
	for first := 0; first < len(e.weights); first += terms {
		var part [1]simd.Sums
		k.addTo(part[:], strip, e.vectors[first*len(strip):], e.weights[first:min(first+terms, len(e.weights))])
		for row := range sums {
			sums[row] += sign * float64(part[0][row])
		}
	}
}

// rowsAtOnce is how many rows of the kernel matrix [kernel.fill] computes together.
const rowsAtOnce = 32

var ones = slices.Repeat([]float32{1}, rowsAtOnce)

// fill writes to dst(i) the kernel of the strips' rows with the i-th listed row of x.
func (k kernel) fill(dst func(i int) []float32, strips []simd.Strip, x *interfaces.Vectors, rows []int) {
	vectors := make([]float32, rowsAtOnce*x.Dim)
	for first := 0; first < len(rows); first += rowsAtOnce {
		some := rows[first:min(first+rowsAtOnce, len(rows))]
		for i, row := range some {
			copy(vectors[i*x.Dim:], x.Row(row))
		}
		for j, strip := range strips {
			// Adding in place would read fresh memory first, which faults each page twice.
			var values [rowsAtOnce]simd.Sums
			k.addTo(values[:], strip, vectors, ones[:len(some)])
			for i := range some {
				copy(dst(first + i)[j*simd.StripRows:], values[i][:])
			}
		}
	}
}
