package coelution

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// fewestFractions must hold a protein for it to have a profile. With fewer, two
// proteins correlate perfectly by chance.
const fewestFractions = 3

// A run is one fractionation. Only proteins with a profile have a row in it.
type run struct {
	name     string
	proteins []int32 // by row
	row      []int32 // by protein; -1 without a profile
	// The rows of raw and smooth are centred and of length 1, so their products are correlations.
	raw, smooth *mat.Dense
	profiles    []profile
}

// A profile summarises a protein in one run.
type profile struct {
	present []uint64 // a bit for each fraction that holds it
	// Apex and width are shares of the gradient, and abundance is a quantile, so runs compare.
	apex, width, abundance float64
	spread                 float64 // see [spreadOf]
	curve                  curve
	// usual is its mean similarity with its nearest neighbours, and nearest lists their rows, best first.
	usual   float64
	nearest []int32
}

// readRuns leaves out the runs in which no two proteins have a profile.
func readRuns(elution *interfaces.Vectors) (runs []*run) {
	groups, first := elution.Groups, 0
	if groups == nil {
		groups = []interfaces.Group{{Name: "run", Dim: elution.Dim}}
	}
	for _, group := range groups {
		if r := readRun(elution, group, first); r != nil {
			runs = append(runs, r)
		}
		first += group.Dim
	}
	return runs
}

func readRun(elution *interfaces.Vectors, group interfaces.Group, first int) *run {
	// A gap is a protein that was not detected. A fraction without any was lost, and is no dip.
	var fractions []int
	for f := first; f < first+group.Dim; f++ {
		for v := range elution.Rows {
			if elution.Row(v)[f] > 0 {
				fractions = append(fractions, f)
				break
			}
		}
	}
	r, width := &run{name: group.Name, row: slices.Repeat([]int32{-1}, elution.Rows)}, len(fractions)
	var raw, smooth, totals []float64
	amounts := make([]float64, width)
	for v := range elution.Rows {
		p, count := profile{present: make([]uint64, (width+63)/64)}, 0
		for k, f := range fractions {
			if amounts[k] = 0; elution.Row(v)[f] > 0 {
				amounts[k], count = float64(elution.Row(v)[f]), count+1
				p.present[k/64] |= 1 << (k % 64)
			}
		}
		if count < fewestFractions || floats.Min(amounts) == floats.Max(amounts) {
			continue
		}
		roots := smoothedRoots(amounts)
		p.curve = newCurve(roots)
		p.spread = spreadOf(amounts)
		p.apex = float64(floats.MaxIdx(roots)) / float64(width)
		p.width = math.Pow(floats.Sum(roots), 2) / floats.Dot(roots, roots) / float64(width)
		r.row[v], r.proteins, r.profiles = int32(len(r.proteins)), append(r.proteins, int32(v)), append(r.profiles, p)
		totals = append(totals, floats.Sum(amounts))
		raw, smooth = append(raw, standardized(amounts)...), append(smooth, standardized(roots)...)
	}
	if len(r.proteins) < 2 {
		return nil
	}
	for i, quantile := range graph.Quantiles(totals) {
		r.profiles[i].abundance = quantile
	}
	r.raw, r.smooth = mat.NewDense(len(r.proteins), width, raw), mat.NewDense(len(r.proteins), width, smooth)
	return r
}

// smoothedRoots evens out the noise of counts, which grows with their square root,
// and lets a minor peak count beside the main one. Each fraction shares half with its neighbours.
func smoothedRoots(amounts []float64) []float64 {
	roots, last := make([]float64, len(amounts)), len(amounts)-1
	for k, amount := range amounts {
		root := math.Sqrt(amount)
		roots[max(k-1, 0)] += root / 4
		roots[k] += root / 2
		roots[min(k+1, last)] += root / 4
	}
	return roots
}

func standardized(values []float64) []float64 {
	floats.AddConst(-stat.Mean(values, nil), values)
	evidence.Normalize(values)
	return values
}

// correlation is that of two rows.
func correlation(m *mat.Dense, i, j int32) float64 {
	return floats.Dot(m.RawRowView(int(i)), m.RawRowView(int(j)))
}
