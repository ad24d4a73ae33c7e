package coelution_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/coelution"
)

var gap = float32(math.NaN())

// The second run lost its second fraction, and holds protein 2 in too few.
var profiles = [][]float32{
	{0, 2, 9, 3, 0, 0 /**/, 5, gap, 7, 1},
	{0, 1, 8, 4, 1, gap /**/, 4, gap, 8, 2},
	{7, 2, 0, 0, 1, 6 /**/, 0, gap, 0, 3},
}

func describe(t *testing.T, kernel interfaces.Kernel, pair interfaces.Pair) map[string]float64 {
	t.Helper()
	elution := &interfaces.Vectors{Rows: 3, Dim: 10, Data: slices.Concat(profiles...), Groups: []interfaces.Group{{Name: "sec", Dim: 6}, {Name: "iex", Dim: 4}}}
	m, err := kernel.Similarity(t.Context(), &interfaces.Dataset{
		Proteins: []string{"A", "B", "C"}, Network: interfaces.NewSparse(3, nil), Vectors: map[interfaces.Input]*interfaces.Vectors{interfaces.Elution: elution},
	})
	if err != nil {
		t.Fatal(err)
	}
	names := interfaces.FeaturesOf(m).Features().Pair
	row, named := make([]float64, len(names)), map[string]float64{}
	if err := interfaces.FeaturesOf(m).FeatureEntries(t.Context(), []interfaces.Pair{pair}, slices.Collect(slices.Chunk(row, 1))); err != nil {
		t.Fatal(err)
	}
	for j, name := range names {
		named[name] = row[j]
	}
	return named
}

func check(t *testing.T, got, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if found, ok := got[name]; !ok || !(math.Abs(found-value) < 1e-9) {
			t.Errorf("%s = %v, want %v", name, found, value)
		}
	}
}

func TestCorrelationsEqualTheirFormulas(t *testing.T) {
	a, b := []float64{0, 2, 9, 3, 0, 0}, []float64{0, 1, 8, 4, 1, 0} // each sums to 14
	check(t, describe(t, coelution.Correlations{Neighbors: 2}, interfaces.Pair{A: 0, B: 1}), map[string]float64{
		"sec.pearson": stat.Correlation(a, b, nil), "sec.euclidean": floats.Distance(a, b, 2) / 14, "sec.apex": 0, "sec.jaccard": 0.75,
		"iex.pearson": stat.Correlation([]float64{5, 7, 1}, []float64{4, 8, 2}, nil),
	})
}

func smoothed(x ...float64) (roots []float64) {
	for k := range x {
		roots = append(roots, math.Sqrt(x[max(k-1, 0)])+2*math.Sqrt(x[k])+math.Sqrt(x[min(k+1, len(x)-1)]))
	}
	return roots
}

func TestARunCountsOnlyIfItHoldsBoth(t *testing.T) {
	z := math.Atanh(stat.Correlation(smoothed(0, 2, 9, 3, 0, 0), smoothed(7, 2, 0, 0, 1, 6), nil) / 1.01)
	check(t, describe(t, coelution.Kernel{Neighbors: 2}, interfaces.Pair{A: 0, B: 2}), map[string]float64{
		"runs": 1, "lone_runs": 1, "similarity": z, "sec.similarity": z, "iex.similarity": 0, "shared_fractions": 1.0 / 6,
	})
}

// The two profiles peak apart, and meet in the second fraction.
func TestProfilesAreComparedAtTheirSharedPeak(t *testing.T) {
	a, b := []float64{0, 2, 9, 3, 0, 0}, []float64{7, 2, 0, 0, 1, 6}
	a, b = smoothed(a...), smoothed(b...)
	floats.Mul(a, a)
	floats.Mul(b, b)
	area := 0.0
	for k := range a {
		area += min(a[k]/floats.Sum(a), b[k]/floats.Sum(b))
	}
	check(t, describe(t, coelution.Kernel{Neighbors: 2}, interfaces.Pair{A: 0, B: 2}), map[string]float64{
		"shared_area": area, "shared_peak": 1.0 / 6, "peak_ratio": math.Abs(math.Log(a[1] / b[1])),
		"low_height": min(a[1]/a[2], b[1]/b[0]), "high_height": max(a[1]/a[2], b[1]/b[0]),
	})
}
