package mps

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestTopByBoundsIsThatOfAllPairs(t *testing.T) {
	proven := 0
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 40)
		k, listed := rapid.IntRange(1, 10).Draw(t, "k"), rapid.IntRange(1, 12).Draw(t, "listed")
		m, _ := Kernel{}.Similarity(t.Context(), &interfaces.Dataset{Network: g})
		want, _ := rank.Top(t.Context(), interfaces.Env{}, m.(matrix).Matrix, rank.Omitted{Known: g}, k)
		got, done, err := m.(matrix).topByBounds(t.Context(), rank.Omitted{Known: g}, k, listed, 2*k)
		if err != nil || done && !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		if done && len(got) == k {
			proven++
		}
	})
	if proven == 0 {
		t.Error("the bounds never settled a ranking")
	}
}
