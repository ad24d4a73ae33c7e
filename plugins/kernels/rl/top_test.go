package rl

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

func TestNoScoreExceedsItsBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, solvesRows := smooth(drawKernel(t), rapid.Float64Range(0.01, 0.95).Draw(t, "alpha")).(*inverse)
		if !solvesRows || m.sparse.terms < 2 {
			t.Skip()
		}
		short := *m.sparse
		short.terms = rapid.IntRange(2, m.sparse.terms).Draw(t, "terms")
		slack := allRows(m.boundsBy(&short))
		if slack.Sub(slack, allRows(m)); mat.Min(slack) < -1e-15 {
			t.Fatalf("a score is %g above its bound", -mat.Min(slack))
		}
	})
}

func TestTheBestPairsOfASparseKernelAreThoseOfAFullScan(t *testing.T) {
	const n, k = 1100, 200
	network := synthetic.Interactome(n, 1).Network
	omitted := rank.Omitted{Known: network, Proteins: []int32{3, 40}}
	m := smooth(linalg.FromSparse(network), 0.5).(*inverse)
	got, done, err := m.Top(t.Context(), omitted, k)
	want := must(rank.Among(t.Context(), interfaces.Env{}, m, interfaces.Blocks(n, true), k, omitted.Has))
	if !done || err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %t, %v, want %v", got, done, err, want)
	}
}
