package cocomplex

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The generators of candidates.
const (
	byLinkage = iota
	byTerm
	byPredictor
	generators
)

const (
	largestSet      = 60 // no set grows past it
	smallSet        = 4
	seedsPerProtein = 2
	leastTie        = 0.1 // that a protein needs to the whole set
	notableDrop     = 0.7 // of the next protein's mean tie, against the last one's
	endingDrop      = 0.2 // of the same, against the mean tie within the set
)

// A candidate is a set with the number of times that each generator proposed it.
type candidate struct {
	members []int32
	votes   [generators]int32
}

type proposals struct {
	minSize    int
	place      map[string]int
	candidates []candidate
}

func (p *proposals) add(generator int, proposed [][]int32) {
	for _, members := range proposed {
		if len(members) < p.minSize {
			continue
		}
		key := sets.Key(members)
		at, seen := p.place[key]
		if !seen {
			at, p.place[key] = len(p.candidates), len(p.candidates)
			p.candidates = append(p.candidates, candidate{members: members})
		}
		p.candidates[at].votes[generator]++
	}
}

func (p *Predictor) propose(ctx context.Context, data *interfaces.Dataset, in *interactome, t *ties) ([]candidate, error) {
	all, n := proposals{minSize: p.MinSize, place: map[string]int{}}, t.Size()
	linked, err := graph.Map(ctx, p.Env, "linking sets", n, func() *tally { return newTally(n) },
		func(links *tally, v int) [][]int32 { return t.linkFrom(int32(v), links) })
	if err != nil {
		return nil, err
	}
	all.add(byLinkage, slices.Concat(linked...))

	pieces, err := graph.Scan(ctx, p.Env, "cutting terms", in.network, len(in.terms),
		func(scanner *graph.Scanner, id int) [][]int32 { return termPieces(scanner, in.terms[id].holders) })
	if err != nil {
		return nil, err
	}
	all.add(byTerm, slices.Concat(pieces...))
	for _, generator := range p.Generators {
		prediction, err := generator.Part.Predict(ctx, data.WithComplexes(nil))
		if err != nil {
			return nil, err
		}
		if prediction.Links != nil {
			prediction.Links.Close()
			return nil, interfaces.Invalidf("generators must predict complexes, and %s predicts links", generator.Name)
		}
		for _, c := range prediction.Complexes {
			all.add(byPredictor, [][]int32{c.Members})
		}
	}
	return all.candidates, nil
}

// linkFrom grows a set from a protein and each of its best partners.
func (t *ties) linkFrom(v int32, links *tally) (found [][]int32) {
	graph.Warm(t.Sparse, t.Neighbors(v))
	links.addRow(t.Sparse, v, 1)
	partners := links.best(seedsPerProtein, func(int32) bool { return true })
	links.clear()
	for _, partner := range partners {
		found = append(found, t.link(v, partner, links)...)
	}
	return found
}

// link keeps adding the protein that is most strongly tied to the set. Of the sets
// on the way it returns the small ones, those after which the ties drop, and enough
// others that no size is far from one.
func (t *ties) link(first, next int32, links *tally) (found [][]int32) {
	defer links.clear()
	members, inner, lastKept := make([]int32, 0, largestSet), 0.0, 0
	join := func(v int32) {
		members = append(members, v)
		links.addRow(t.Sparse, v, 1)
		links.exclude(v)
	}
	join(first)
	for ends := false; !ends; {
		tie := links.sum[next] / float64(len(members))
		inner += links.sum[next]
		join(next)
		size, total := len(members), 0.0
		next, total = links.top()
		nextTie := total / float64(size)
		ends = total == 0 || size == largestSet || size > 2 && (total < leastTie || nextTie < endingDrop*graph.Density(inner, size))
		if ends || size <= smallSet || nextTie < notableDrop*tie || 2*size >= 3*lastKept {
			found, lastKept = append(found, slices.Sorted(slices.Values(members))), size
		}
	}
	return found
}

// termPieces returns the connected pieces of a term's proteins, and a small term whole.
func termPieces(scanner *graph.Scanner, holders []int32) (pieces [][]int32) {
	if len(holders) > 4*largestSet {
		return nil
	}
	for _, piece := range graph.Groups(scanner.Induced(holders).Components()) {
		if len(piece) > 1 && len(piece) <= largestSet {
			pieces = append(pieces, sets.Pick(holders, piece))
		}
	}
	if len(pieces) > 0 && len(holders) <= largestSet/2 {
		pieces = append(pieces, holders)
	}
	return pieces
}
