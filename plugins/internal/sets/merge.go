package sets

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// BestFirst orders complexes by falling score. Ties go to the larger one and
// then by members, so that the order in which they were found changes nothing.
func BestFirst(a, b interfaces.Complex) int {
	if order := cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(len(b.Members), len(a.Members))); order != 0 {
		return order
	}
	return slices.Compare(a.Members, b.Members)
}

func sorted(complexes []interfaces.Complex) []interfaces.Complex {
	complexes = slices.Clone(complexes)
	slices.SortFunc(complexes, BestFirst)
	return complexes
}

// Distinct returns, best first, the complexes that have at least minSize
// members. Of several with the same members, the best stays.
func Distinct(complexes []interfaces.Complex, minSize int) []interfaces.Complex {
	seen := map[string]bool{}
	return slices.DeleteFunc(sorted(complexes), func(c interfaces.Complex) bool {
		if len(c.Members) < minSize {
			return true
		}
		key := Key(c.Members)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// WithoutSharedPairs goes through the complexes best first, and keeps those
// that share at most one protein with every one kept before.
func WithoutSharedPairs(complexes []interfaces.Complex) []interfaces.Complex {
	taken := map[interfaces.Pair]bool{}
	return slices.DeleteFunc(sorted(complexes), func(c interfaces.Complex) bool {
		for i, a := range c.Members {
			for _, b := range c.Members[i+1:] {
				if taken[interfaces.Pair{A: a, B: b}] {
					return true
				}
			}
		}
		for i, a := range c.Members {
			for _, b := range c.Members[i+1:] {
				taken[interfaces.Pair{A: a, B: b}] = true
			}
		}
		return false
	})
}

// A Redundancy says when two complexes of a network are too alike for both to stay.
type Redundancy struct {
	Proteins int // in the network
	// Overlap is given the size of the better complex first, and does not rise with that size.
	Overlap Overlap
	// Above is the greatest overlap that is allowed. It is not negative.
	Above float64
}

// leastShared returns how many proteins a set must at least share with a better one to be too like it.
func (r Redundancy) leastShared(size int) int {
	shared := 1
	for shared < size && r.Overlap(shared, shared, size) <= r.Above {
		shared++
	}
	return shared
}

// Thin goes through the complexes best first, and keeps those that are not too
// like one kept before.
func (r Redundancy) Thin(ctx context.Context, complexes []interfaces.Complex) ([]interfaces.Complex, error) {
	return r.Merge(ctx, complexes, func(better, _ interfaces.Complex) (interfaces.Complex, error) { return better, nil })
}

// Merge is [Redundancy.Thin], but a complex that is dropped is first offered to
// the earliest kept one that it is too like. What absorb returns, such as their
// union or the better one unchanged, takes the place of the kept one.
func (r Redundancy) Merge(
	ctx context.Context, complexes []interfaces.Complex,
	absorb func(better, worse interfaces.Complex) (interfaces.Complex, error),
) ([]interfaces.Complex, error) {
	var kept []interfaces.Complex
	index := NewIndex(r.Proteins)
	for _, c := range sorted(complexes) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		first := len(kept)
		for _, m := range index.Sharing(c.Members, r.leastShared(len(c.Members))) {
			if m.ID < first && r.Overlap(m.Shared, len(kept[m.ID].Members), len(c.Members)) > r.Above {
				first = m.ID
			}
		}
		if first == len(kept) {
			kept = append(kept, c)
			index.Add(c.Members)
			continue
		}
		merged, err := absorb(kept[first], c)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(merged.Members, kept[first].Members) {
			index.Replace(first, merged.Members)
		}
		kept[first] = merged
	}
	return kept, nil
}

// Unite joins the sets that are too alike, directly or through a chain of
// others, and returns the union of each group.
func (r Redundancy) Unite(ctx context.Context, sets [][]int32) ([][]int32, error) {
	index := NewIndex(r.Proteins)
	var alike []interfaces.Edge
	for i, set := range sets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, m := range index.Sharing(set, r.leastShared(len(set))) {
			if r.Overlap(m.Shared, len(sets[m.ID]), len(set)) > r.Above {
				alike = append(alike, interfaces.Edge{Pair: interfaces.Pair{A: int32(m.ID), B: int32(i)}})
			}
		}
		index.Add(set)
	}
	group, count := interfaces.NewSparse(len(sets), alike).Components()
	unions := make([][]int32, count)
	for i, set := range sets {
		unions[group[i]] = Union(unions[group[i]], set)
	}
	return unions, nil
}
