package interfaces

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestNewSparseEqualsADenseMatrixOfTheLargestWeights(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int32Range(1, 12).Draw(t, "n")
		protein := rapid.Int32Range(0, n-1)
		dense := make([]float64, n*n)
		var edges []Edge
		for range rapid.IntRange(0, 60).Draw(t, "edges") {
			e := Edge{Pair{protein.Draw(t, "a"), protein.Draw(t, "b")}, float64(rapid.IntRange(1, 5).Draw(t, "weight"))}
			edges = append(edges, e)
			dense[e.A*n+e.B] = max(dense[e.A*n+e.B], e.Weight)
			dense[e.B*n+e.A] = dense[e.A*n+e.B]
		}
		s := NewSparse(int(n), edges)
		for a := range n {
			if row := s.Neighbors(a); !slices.IsSorted(row) || len(slices.Compact(slices.Clone(row))) != len(row) {
				t.Fatalf("row %d is %v", a, row)
			}
			for b := range n {
				if s.At(a, b) != dense[a*n+b] || s.Has(a, b) != (dense[a*n+b] > 0) {
					t.Fatalf("(%d, %d) is %v, want %v", a, b, s.At(a, b), dense[a*n+b])
				}
			}
		}
	})
}

func TestComponents(t *testing.T) {
	component, count := NewSparse(6, []Edge{{Pair{0, 4}, 1}, {Pair{4, 2}, 1}, {Pair{3, 5}, 1}}).Components()
	if want := []int32{0, 1, 0, 2, 0, 2}; count != 3 || !slices.Equal(component, want) {
		t.Errorf("got %v in %d components, want %v", component, count, want)
	}
}
