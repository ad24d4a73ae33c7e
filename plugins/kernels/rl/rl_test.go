package rl

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/enn"
)

// given is a kernel that ignores the data.
type given struct{ interfaces.Matrix }

func (g given) Similarity(context.Context, *interfaces.Dataset) (interfaces.Matrix, error) {
	return g.Matrix, nil
}

// opaque hides a matrix's factors.
type opaque struct{ interfaces.Matrix }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func smooth(kernel interfaces.Matrix, share float64) interfaces.Matrix {
	r := RL{Env: interfaces.Env{Threads: 2}, Of: given{kernel}, Alpha: share}
	return must(r.Similarity(context.Background(), &interfaces.Dataset{Proteins: make([]string, kernel.Size())}))
}

func allRows(m interfaces.Matrix) *mat.Dense {
	rows := mat.NewDense(m.Size(), m.Size(), nil)
	must(0, m.Rows(context.Background(), interfaces.Block{End: m.Size()}, rows.RawMatrix().Data))
	return rows
}

// byDefinition is Eq. 3 in gonum's dense arithmetic.
func byDefinition(kernel interfaces.Matrix, share float64) *mat.Dense {
	l := allRows(kernel)
	l.Scale(-1, l)
	for i := range kernel.Size() {
		l.Set(i, i, 0)
		l.Set(i, i, -floats.Sum(l.RawRowView(i)))
	}
	if radius := math.Abs(must(linalg.AllEigen(linalg.Symmetric(l))).Values[0]); radius > 0 {
		l.Scale(share/radius, l)
	}
	for i := range kernel.Size() {
		l.Set(i, i, 1+l.At(i, i))
	}
	var inverse mat.Dense
	must(0, inverse.Inverse(l))
	return &inverse
}

// drawKernel returns a sparse graph, most often disconnected, with or without a
// low-rank part and negative values.
func drawKernel(t *rapid.T) interfaces.Matrix {
	n, rank := rapid.IntRange(1, 70).Draw(t, "n"), rapid.IntRange(0, 3).Draw(t, "rank")
	rng := interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
	shift := rapid.SampledFrom([]float64{0, 0, 0.5}).Draw(t, "shift")
	edges := make([]interfaces.Edge, rapid.IntRange(0, 2*n).Draw(t, "edges"))
	for i := range edges {
		edges[i] = interfaces.Edge{Pair: interfaces.Pair{A: rng.Int32N(int32(n)), B: rng.Int32N(int32(n))}, Weight: rng.Float64() - shift}
	}
	factors := interfaces.Factors{Sparse: interfaces.NewSparse(n, edges)}
	if rank > 0 {
		u, c := mat.NewDense(n, rank, nil), mat.NewDense(rank, rank, nil)
		for _, m := range []*mat.Dense{u, c} {
			m.Apply(func(int, int, float64) float64 { return rng.Float64() - shift }, m)
		}
		factors.U, factors.C = u, linalg.Symmetric(c)
	}
	return must(linalg.FromFactors(context.Background(), interfaces.Env{}, n, factors))
}

func TestBothPathsEqualTheDenseInverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kernel, share := drawKernel(t), rapid.Float64Range(0.01, 0.95).Draw(t, "alpha")
		want := byDefinition(kernel, share)
		for _, kernel := range []interfaces.Matrix{kernel, opaque{kernel}} {
			if got := allRows(smooth(kernel, share)); !mat.EqualApprox(got, want, 1e-9) {
				got.Sub(got, want)
				t.Fatalf("%T is off by %g", kernel, mat.Norm(got, math.Inf(1)))
			}
		}
	})
}

func TestEntriesAndUpperBlocksAgreeToTheBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := smooth(drawKernel(t), 0.5)
		n, all := m.Size(), allRows(m)
		start := rapid.IntRange(0, n-1).Draw(t, "start")
		block := interfaces.Block{Start: start, End: rapid.IntRange(start+1, n).Draw(t, "end"), Upper: true}
		rows := make([]float64, block.Len()*n)
		must(0, m.Rows(t.Context(), block, rows))
		var pairs []interfaces.Pair
		var fromBlock, want []float64
		for a := block.Start; a < block.End; a++ {
			for b := a; b < n; b++ {
				pairs = append(pairs, interfaces.Pair{A: int32(a), B: int32(b)})
				fromBlock, want = append(fromBlock, rows[(a-start)*n+b]), append(want, all.At(a, b))
			}
		}
		entries := make([]float64, len(pairs))
		must(0, m.Entries(t.Context(), pairs, entries))
		if !floats.Equal(fromBlock, want) || !floats.Equal(entries, want) {
			t.Fatal("a value depends on how it was asked for")
		}
	})
}

func TestTheBestPairsOfADenseKernelAreThoseOfAFullScan(t *testing.T) {
	const n, k = 1100, 20
	network, rng := synthetic.Interactome(n, 1).Network, interfaces.Env{}.Rand(0)
	traits := make([]float64, n)
	for i := range traits {
		traits[i] = rng.NormFloat64()
	}
	for name, kernel := range map[string]func(i, j int32) float64{
		"lesser degree": func(i, j int32) float64 { return float64(min(network.Degree(i), network.Degree(j))) },
		"signed":        func(i, j int32) float64 { return traits[i] * traits[j] },
	} {
		m := smooth(interfaces.PairScores(n, kernel), 0.5).(*denseInverse)
		got, done, err := m.Top(t.Context(), rank.Omitted{Known: network}, k)
		want := must(rank.Among(t.Context(), interfaces.Env{}, m, interfaces.Blocks(n, true), k, network.Has))
		if !done || err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %t, %v, want %v", name, got, done, err, want)
		}
	}
	ties := smooth(interfaces.PairScores(n, func(_, _ int32) float64 { return 1 }), 0.5).(*denseInverse)
	if _, done, err := ties.Top(t.Context(), rank.Omitted{Known: network}, k); done || err != nil {
		t.Errorf("pairs that no bound tells apart are not left to a scan: %v", err)
	}
}

func TestFarPairsOutrankDisconnectedOnes(t *testing.T) {
	const length = 50
	var path []interfaces.Edge
	for i := range int32(length - 1) {
		path = append(path, interfaces.Edge{Pair: interfaces.Pair{A: i, B: i + 1}, Weight: 1})
	}
	row := allRows(smooth(linalg.FromSparse(interfaces.NewSparse(length+1, path)), 0.5)).RawRowView(0)
	for b := range length {
		if row[b] <= row[b+1] {
			t.Fatalf("distance %d scores %g, and the next %g", b, row[b], row[b+1])
		}
	}
}

func TestOnlyADenseKernelIsRefusedForItsSize(t *testing.T) {
	data := synthetic.Interactome(2000, 1)
	r := RL{Env: interfaces.Env{Memory: 1e7}, Of: adjacency.Adjacency{}, Alpha: 0.5}
	must(r.Similarity(t.Context(), data))
	r.Of = given{opaque{linalg.FromSparse(data.Network)}}
	if _, err := r.Similarity(t.Context(), data); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), "0.032 GB") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkAllPairs(b *testing.B) {
	data := synthetic.Interactome(10000, 1)
	evolved := must(enn.Plugin.New(interfaces.Env{}, nil, nil)).(interfaces.Kernel)
	for name, kernel := range map[string]interfaces.Kernel{"adjacency": adjacency.Adjacency{}, "enn": evolved} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m := must((&RL{Of: kernel, Alpha: 0.5}).Similarity(b.Context(), data))
				blocks := interfaces.Blocks(m.Size(), true)
				rows := make([]float64, blocks[0].Len()*m.Size())
				for _, block := range blocks {
					must(0, m.Rows(b.Context(), block, rows))
				}
			}
		})
	}
}

func TestWeightsBeyondFloatingPointAreRefused(t *testing.T) {
	for _, weight := range []float64{1e308, 1e-320} {
		data := synthetic.Interactome(20, 1)
		data.Network = linalg.MapSparse(data.Network, func(_, _ int32, _ float64) float64 { return weight })
		r := RL{Of: adjacency.Adjacency{}, Alpha: 0.5}
		if _, err := r.Similarity(t.Context(), data); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("weights of %g gave %v", weight, err)
		}
	}
}

func BenchmarkDense(b *testing.B) {
	network := synthetic.Interactome(5000, 1).Network
	kernel := interfaces.PairScores(network.Size(), func(i, j int32) float64 {
		return float64(min(network.Degree(i), network.Degree(j)))
	})
	for b.Loop() {
		smooth(kernel, 0.5)
	}
}
