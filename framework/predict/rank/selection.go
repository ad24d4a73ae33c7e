package rank

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A Selection says which of the best pairs to return.
type Selection struct {
	// Top is the number of pairs, unless Each is given.
	Top int
	// Each is the number of partners for each of Proteins.
	Each int
	// Proteins, unless nil, keeps to the pairs that hold one of them, which is then A.
	Proteins []int32
	// Excluded proteins are in no pair.
	Excluded []int32
	// MostPerProtein, unless 0, is the most pairs that a protein is in. With Each
	// or Proteins it counts only the pairs in which that protein is the partner, B.
	MostPerProtein int
}

// Rows returns the most pairs that the selection gives among n proteins.
func (s Selection) Rows(n int) int {
	asked, pairs := n, n*(n-1)/2
	if s.Proteins != nil {
		asked, pairs = len(s.Proteins), min(pairs, len(s.Proteins)*n)
	}
	if s.Each > 0 {
		return asked * min(s.Each, n)
	}
	return min(s.Top, pairs)
}

// Best returns the selected pairs that are not in known, best first. With Each
// they are in the order of A, and best first for each.
func (s Selection) Best(ctx context.Context, env interfaces.Env, m interfaces.Matrix, known *interfaces.Sparse) ([]interfaces.Edge, error) {
	if s.Proteins == nil && s.Each == 0 && len(s.Excluded) == 0 && s.MostPerProtein == 0 {
		return Top(ctx, env, m, Omitted{Known: known}, s.Top)
	}
	p := newPicker(s, known)
	// The picks are sorted, since a later pass may find a better pair that a search had missed.
	if s.Each > 0 {
		picked, err := p.pickEach(ctx, env, m)
		slices.SortFunc(picked, func(x, y interfaces.Edge) int { return cmp.Or(cmp.Compare(x.A, y.A), bestFirst(x, y)) })
		return picked, err
	}
	picked, err := p.pickTop(ctx, env, m)
	return First(picked, s.Top), err
}

// Under a cap, a pass looks for spare pairs beyond those it needs, and each further pass for more.
const (
	// A [Ranker] saves less the longer its list is, so the spares of one list grow slowly.
	leastTopSpare, topSparePerPair, topSpareGrowth = 10_000, 10, 2
	leastEachSpare, eachSpareGrowth                = 100_000, 4
	mostSpare                                      = 4_000_000 // about 200 MB a thread
)

// A picker goes down the ranking, and takes each pair whose proteins have room
// left. If that uses up its candidates, another pass finds the best of what remains.
type picker struct {
	Selection
	known  *interfaces.Sparse
	asked  []int32 // sorted, and none excluded
	room   []int
	spare  int
	picked []interfaces.Edge
	taken  map[interfaces.Pair]bool // those picked in earlier passes
}

func newPicker(s Selection, known *interfaces.Sparse) *picker {
	p := &picker{Selection: s, known: known, taken: map[interfaces.Pair]bool{}}
	p.room = slices.Repeat([]int{cmp.Or(s.MostPerProtein, math.MaxInt)}, known.Size())
	for _, protein := range s.Excluded {
		p.room[protein] = 0
	}
	if p.asked = slices.Compact(slices.Sorted(slices.Values(s.Proteins))); s.Proteins == nil {
		p.asked = everyProtein(known.Size())
	}
	p.asked = slices.DeleteFunc(p.asked, func(protein int32) bool { return p.room[protein] == 0 })
	return p
}

// capsBoth reports whether a pair counts against A as it does against B.
func (p *picker) capsBoth() bool { return p.Proteins == nil && p.Each == 0 }

// omitted returns the known pairs, and the proteins without room.
func (p *picker) omitted() Omitted {
	return Omitted{p.known, slices.DeleteFunc(everyProtein(len(p.room)), func(protein int32) bool { return p.room[protein] > 0 })}
}

// skip is for a pair in the row of a protein that was asked for.
func (p *picker) skip(a, b int32) bool {
	if p.room[b] == 0 || p.known.Has(a, b) || p.taken[interfaces.Pair{A: a, B: b}] {
		return true
	}
	if p.Each > 0 || a < b {
		return false
	}
	_, bothAsked := slices.BinarySearch(p.asked, b)
	return bothAsked
}

// pick takes the pair if there is room for it.
func (p *picker) pick(edge interfaces.Edge) bool {
	if p.room[edge.B] == 0 || p.capsBoth() && p.room[edge.A] == 0 {
		return false
	}
	if p.room[edge.B]--; p.capsBoth() {
		p.room[edge.A]--
	}
	p.picked = append(p.picked, edge)
	return true
}

func (p *picker) startPass(spare int) {
	if p.MostPerProtein > 0 {
		p.spare = min(spare, mostSpare)
	}
	for _, edge := range p.picked[len(p.taken):] {
		p.taken[edge.Pair] = true
	}
}

func (p *picker) pickTop(ctx context.Context, env interfaces.Env, m interfaces.Matrix) ([]interfaces.Edge, error) {
	for {
		p.startPass(max(leastTopSpare, topSparePerPair*p.Top, topSpareGrowth*p.spare))
		wanted := p.Top - len(p.picked) + p.spare
		var candidates []interfaces.Edge
		var err error
		if p.Proteins == nil {
			wanted += len(p.taken) // which may come again
			candidates, err = Top(ctx, env, m, p.omitted(), wanted)
		} else {
			candidates, err = Among(ctx, env, m, RowsOf(p.asked), wanted, p.skip)
		}
		for i := 0; i < len(candidates) && len(p.picked) < p.Top; i++ {
			if !p.taken[candidates[i].Pair] {
				p.pick(candidates[i])
			}
		}
		if err != nil || len(p.picked) == p.Top || len(candidates) < wanted {
			return p.picked, err
		}
	}
}

func (p *picker) pickEach(ctx context.Context, env interfaces.Env, m interfaces.Matrix) ([]interfaces.Edge, error) {
	lacking := slices.Repeat([]int{p.Each}, m.Size())
	for open, first := p.asked, true; len(open) > 0; first = false {
		p.startPass(max(leastEachSpare, eachSpareGrowth*p.spare))
		wanted := p.Each + p.spare/len(open)
		var lists [][]interfaces.Edge
		var err error
		if first && p.Proteins == nil && len(open) > m.Size()/2 {
			lists, err = Each(ctx, env, m, p.omitted(), wanted)
			lists = ofProteins(lists, open)
		} else {
			lists, err = Partners(ctx, env, m, open, wanted, p.skip)
		}
		if err != nil {
			return nil, err
		}
		candidates := slices.Concat(lists...)
		slices.SortFunc(candidates, bestFirst)
		for _, edge := range candidates {
			if lacking[edge.A] > 0 && p.pick(edge) {
				lacking[edge.A]--
			}
		}
		var still []int32
		for i, protein := range open {
			if lacking[protein] > 0 && len(lists[i]) == wanted {
				still = append(still, protein)
			}
		}
		open = still
	}
	return p.picked, nil
}

// ofProteins keeps the lists of the sorted proteins.
func ofProteins(lists [][]interfaces.Edge, proteins []int32) [][]interfaces.Edge {
	if len(lists) == 0 {
		return nil
	}
	for i, protein := range proteins {
		lists[i] = lists[protein]
	}
	return lists[:len(proteins)]
}
