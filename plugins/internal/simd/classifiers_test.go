package simd

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// checkTwins runs work on the same random draws with and without the vector
// routines. Results that are []float64 may differ by the relative tolerance.
func checkTwins(t *testing.T, tolerance float64, work func(rng *rand.Rand) any) {
	available := useVector
	defer func() { useVector = available }()
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		useVector = available
		got := work(rand.New(rand.NewPCG(seed, 0)))
		useVector = false
		want := work(rand.New(rand.NewPCG(seed, 0)))
		same := reflect.DeepEqual(got, want)
		if numbers, ok := got.([]float64); ok {
			same = slices.EqualFunc(numbers, want.([]float64), func(a, b float64) bool { return math.Abs(a-b) <= tolerance*(1+math.Abs(b)) })
		}
		if !same {
			t.Fatalf("vector: %v\nportable: %v", got, want)
		}
	})
}

// eighths returns multiples of 1/8 in [-1,1], which tie often and add up exactly.
func eighths[T float32 | float64](rng *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(rng.IntN(17)-8) / 8
	}
	return values
}

func asFloat64(values []float32) (wide []float64) {
	for _, value := range values {
		wide = append(wide, float64(value))
	}
	return wide
}

func TestBinTwins(t *testing.T) {
	checkTwins(t, 0, func(rng *rand.Rand) any {
		borders, bins := eighths[float32](rng, rng.IntN(Bins)), make([]int8, rng.IntN(40))
		slices.Sort(borders)
		NewCuts(borders).Bin(bins, append([]float32{math.MaxFloat32}, eighths[float32](rng, 120)...), 3)
		return bins
	})
}

func TestHistogramTwins(t *testing.T) {
	checkTwins(t, 1e-6, func(rng *rand.Rand) any {
		panel, rows, sums := make([][PanelWidth]uint8, 50), make([]int32, 70), make([]int64, 70)
		for i := range rows {
			rows[i], sums[i] = rng.Int32N(50), (rng.Int64N(2001)-1000)<<32+1+rng.Int64N(99)
			for feature := range PanelWidth {
				panel[rows[i]][feature] = uint8(rng.Uint32())
			}
		}
		var whole, part [PanelWidth]Histogram
		FillHistograms(&whole, panel, rows, sums)
		FillHistograms(&part, panel, rows[:rng.IntN(40)], sums)
		SubtractHistograms(&whole, &part)
		var gains [Bins]float32
		SplitGains(&gains, &whole[rng.IntN(PanelWidth)], 0, 1)
		best := SplitGains(&gains, &whole[rng.IntN(PanelWidth)], 5, 200)
		return asFloat64(append(gains[:], best))
	})
}

func TestShallowTreeTwins(t *testing.T) {
	checkTwins(t, 0, func(rng *rand.Rand) any {
		const features, stride = 4, BlockRows + 8
		bins, count := make([]int8, features*stride), 1+rng.IntN(Bins)
		for i := range bins {
			bins[i] = int8(rng.Uint32())
		}
		var forks []Fork
		var grow func(first, end int)
		grow = func(first, end int) {
			if end-first > 1 {
				middle := first + 1 + rng.IntN(end-first-1)
				forks = append(forks, Fork{rng.Int32N(features), int8(rng.Uint32()), uint8(first), uint8(middle)})
				grow(first, middle)
				grow(middle, end)
			}
		}
		grow(0, count)
		var leaves [BlockRows]uint8
		RouteBlock(&leaves, bins, stride, forks)
		sums, values := [BlockRows]float32(eighths[float32](rng, BlockRows)), make([]float32, count)
		for leaf := range values {
			values[leaf] = float32(rng.NormFloat64())
		}
		NewLeafValues(values).AddTo(&sums, &leaves)
		return []any{leaves, sums}
	})
}

func TestSortLanesTwins(t *testing.T) {
	checkTwins(t, 0, func(rng *rand.Rand) any {
		keys := NewKeys(1 + rng.IntN(1<<rng.IntN(15)))
		for i := range keys {
			for lane := range Lanes {
				keys[i][lane] = int32(rng.Uint32()) >> (4 * lane)
			}
		}
		SortLanes(keys)
		return keys
	})
}

func TestScoreSplitsTwins(t *testing.T) {
	checkTwins(t, 1e-5, func(rng *rand.Rand) any {
		const dim, shift = 10, WeightBits + 2
		n, totals := 4+rng.IntN(60), [4]float32{}
		ranks, samples, keys := make([]int32, n*dim), make([]Sample, n), NewKeys(n)
		for i := range ranks {
			ranks[i] = rng.Int32N(int32(1+i%dim)) << shift
		}
		for i := range samples {
			class, weight := rng.Int32N(3), 1+rng.Int32N(15)
			samples[i] = Sample{uint32(i * dim), class<<WeightBits | weight}
			totals[class] += float32(weight)
			totals[3] += float32(weight)
		}
		GatherKeys(keys, ranks, samples, &Keys{9, 0, 3, 1, 7, 2, 8, 5})
		SortLanes(keys)
		var best Leaders
		var scores [][Lanes]float32
		if rng.IntN(2) == 0 {
			scores = make([][Lanes]float32, n)
		}
		side := 1 + rng.IntN(2)
		for class := range int32(3) {
			ScoreSplits(&best, keys, scores, Tally{1<<shift - 1, class, totals[3], totals[class], side})
		}
		return asFloat64(best.Values[:])
	})
}

func TestDescendTwins(t *testing.T) {
	checkTwins(t, 0, func(rng *rand.Rand) any {
		rows, branches := 1+rng.IntN(50), make([]Branch, 20)
		columns, leaves := make([]int32, 3*rows), make([]int32, rows)
		for i := range columns {
			columns[i] = rng.Int32N(9) - 4
		}
		for i := range int32(len(branches)) {
			branches[i] = Branch{rng.Int32N(9) - 4, rng.Int32N(3) * int32(rows), [2]int32{2 * (2*i + 1), 2 * (2*i + 2)}}
			for side, child := range branches[i].Children {
				if int(child) >= 2*len(branches) {
					branches[i].Children[side] = ^child
				}
			}
		}
		Descend(leaves, make([]uint64, rows), branches, columns)
		return leaves
	})
}

func meetVectors(rng *rand.Rand) any {
	strip, n := make(Strip, 1+rng.IntN(6)), 1+rng.IntN(10)
	for k := range strip {
		strip[k] = Sums(eighths[float32](rng, StripRows))
	}
	vectors, weights := eighths[float32](rng, n*len(strip)), eighths[float32](rng, n)
	sums, distances, nearer := make([]Sums, 1+rng.IntN(2)*(n-1)), make([]Sums, n), make([]uint64, n)
	strip.AddPolynomials(sums, vectors, weights, 1+rng.IntN(4), 0.5)
	strip.AddGaussians(sums, vectors, weights)
	strip.MarkNearer(nearer, distances, (*Sums)(eighths[float32](rng, StripRows)), vectors)
	var results []float64
	for _, values := range slices.Concat(sums, distances) {
		results = append(results, asFloat64(values[:])...)
	}
	for bit := range n * StripRows {
		results = append(results, float64(nearer[bit/StripRows]>>(bit%StripRows)&1))
	}
	return results
}

func TestStripTwins(t *testing.T) { checkTwins(t, 1e-4, meetVectors) }

func TestStripsGiveTheSameBitsAtBothWidths(t *testing.T) {
	available := useWide
	defer func() { useWide = available }()
	for seed := range uint64(100) {
		useWide = available
		got := meetVectors(rand.New(rand.NewPCG(seed, 0)))
		useWide = false
		if !reflect.DeepEqual(got, meetVectors(rand.New(rand.NewPCG(seed, 0)))) {
			t.Fatalf("seed %d gives other bits", seed)
		}
	}
}

func TestSMOTwins(t *testing.T) {
	checkTwins(t, 0, func(rng *rand.Rand) any {
		n := Lanes * (1 + rng.IntN(4))
		gradient, rounded, barriers, barred := eighths[float64](rng, n), make([]float32, n), make([]float32, n), rng.Float64()*1.2
		for i := range barriers {
			if rng.Float64() < barred {
				barriers[i] = float32(math.Inf(1))
			}
		}
		i := MoveGradient(gradient, rounded, barriers, eighths[float32](rng, n), eighths[float32](rng, n), 0.25, 0.5)
		j, gap := BestPartner(rng.IntN(n), rounded, barriers, slices.Repeat([]float32{1}, n), eighths[float32](rng, n))
		return []any{gradient, rounded, i, j, gap}
	})
}

func TestLinearTwins(t *testing.T) {
	checkTwins(t, 1e-6, func(rng *rand.Rand) any {
		rows, dim := rng.IntN(20), 1+rng.IntN(13)
		x, sums, dots := eighths[float32](rng, rows*dim), eighths[float64](rng, dim), make([]float64, rows)
		RowDots(dots, x, sums)
		AddRows(sums, dots, func(i int) []float32 { return x[i*dim:] })
		for i := range x {
			x[i] *= float32(math.Exp(6 * rng.Float64()))
		}
		Sigmoids(x, x)
		return slices.Concat(dots, sums, asFloat64(x))
	})
}
