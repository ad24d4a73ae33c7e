package hope

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// randomNetwork has weights up to exactly 1, and its last protein has no partner.
// With twoSided, its spectrum is as strong below zero as above.
func randomNetwork(n int32, twoSided bool) (*interfaces.Sparse, *mat.Dense) {
	rng, edges := interfaces.Env{}.Rand(int(n)), []interfaces.Edge{{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 1}}
	for b := range n - 1 {
		for a := range b {
			if rng.Float64() < 0.2 && (!twoSided || (a+b)%2 == 1) {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: rng.Float64()})
			}
		}
	}
	network, dense := interfaces.NewSparse(int(n), edges), mat.NewDense(int(n), int(n), nil)
	dense.Apply(func(i, j int, _ float64) float64 { return network.At(int32(i), int32(j)) }, dense)
	return network, dense
}

// denseProximity is the paper's S = Mg⁻¹·Ml, from its Table 1.
func denseProximity(t *testing.T, name string, a *mat.Dense, decay float64) *mat.Dense {
	n, _ := a.Dims()
	identity, p := mat.NewDense(n, n, nil), mat.DenseCopyOf(a)
	for i := range n {
		identity.Set(i, i, 1)
		floats.Scale(1/max(floats.Sum(a.RawRowView(i)), 1e-9), p.RawRowView(i))
	}
	global, local := mat.DenseCopyOf(identity), &mat.Dense{}
	switch name {
	case "katz":
		var svd mat.SVD
		svd.Factorize(a, mat.SVDNone)
		local.Scale(decay/svd.Values(nil)[0], a)
		global.Sub(identity, local)
	case "rooted-pagerank":
		p.Scale(decay, p)
		global.Sub(identity, p)
		local.Scale(1-decay, identity)
	case "common-neighbors":
		local.Mul(a, a)
	case "adamic-adar":
		local.Mul(a, p)
		local.Scale(0.5, local)
	}
	var s mat.Dense
	if err := s.Solve(global, local); err != nil {
		t.Fatal(err)
	}
	return &s
}

// gap compares source·target with the best approximation of S of that rank,
// and the squared lengths of the columns with the singular values.
func gap(vectors *interfaces.Vectors, s *mat.Dense) float64 {
	var svd mat.SVD
	var u, v mat.Dense
	svd.Factorize(s, mat.SVDThin)
	svd.UTo(&u)
	svd.VTo(&v)
	sigma, half, worst := svd.Values(nil), vectors.Dim/2, 0.0
	lengths := make([]float64, min(half, len(sigma)))
	for i := range vectors.Rows {
		for k := range lengths {
			lengths[k] += float64(vectors.Row(i)[k] * vectors.Row(i)[k])
		}
		for j := range vectors.Rows {
			difference := 0.0
			for k := range lengths {
				difference += float64(vectors.Row(i)[k]*vectors.Row(j)[half+k]) - u.At(i, k)*sigma[k]*v.At(j, k)
			}
			worst = max(worst, math.Abs(difference))
		}
	}
	return max(worst, floats.Distance(lengths, sigma[:len(lengths)], math.Inf(1))) / sigma[0]
}

func TestVectorsEqualADenseSVD(t *testing.T) {
	for name := range proximities {
		for _, c := range []struct {
			n, dimensions int
			decay         float64
			twoSided      bool
		}{{70, 12, 0.5, false}, {70, 12, 0.95, true}, {7, 64, 0.5, false}} {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				network, a := randomNetwork(int32(c.n), c.twoSided)
				method := &HOPE{Dimensions: c.dimensions, Proximity: name, Decay: c.decay}
				vectors, err := method.Embed(t.Context(), &interfaces.Dataset{Network: network})
				if err != nil {
					t.Fatal(err)
				}
				if gap := gap(vectors, denseProximity(t, name, a, c.decay)); !(gap < 1e-4) {
					t.Errorf("off by %g of the largest singular value", gap)
				}
			})
		}
	}
}

func TestOddDimensionsAreRefused(t *testing.T) {
	if _, err := Plugin.New(interfaces.Env{}, map[string]string{"dimensions": "33"}, nil); err == nil {
		t.Error("no error")
	}
}
