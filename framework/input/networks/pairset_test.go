package networks

import (
	"math/rand/v2"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func TestPairSetEqualsAMapInBoundedMemory(t *testing.T) {
	const proteins = 40
	random, want := rand.New(rand.NewPCG(1, 2)), map[interfaces.Pair]float64{}
	var set PairSet
	for range 3*batchSize + 7 {
		a, b, weight := random.Int32N(proteins), random.Int32N(proteins), random.Float64()
		if pair := (interfaces.Pair{A: min(a, b), B: max(a, b)}); a != b {
			set.Add(a, b, weight)
			want[pair] = max(want[pair], weight)
		}
	}
	set.filing.Wait()
	for a, list := range set.lists {
		if cap(list) > 3*proteins {
			t.Errorf("protein %d has room for %d partners", a, cap(list))
		}
	}
	edges := set.Edges()
	if len(edges) != len(want) {
		t.Errorf("%d pairs, want %d", len(edges), len(want))
	}
	for _, e := range edges {
		if e.Weight != want[e.Pair] {
			t.Errorf("%v, want weight %v", e, want[e.Pair])
		}
	}
}
