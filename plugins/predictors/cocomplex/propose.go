package cocomplex

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// A search is a run that goes on from pairs to sets.
type search struct {
	*run
	options *Predictor
	// coComplex is the network whose weights are probabilities of sharing a complex.
	coComplex *graph.Summary
	// learned is the same with all that known complexes taught about pairs.
	learned *interfaces.Sparse
}

// The sources of candidates.
const (
	byLinkage = iota
	byTerm
	byGenerator
	proposers
)

const (
	largestSet      = 60 // holds nearly every known complex but the ribosome
	smallSet        = 4  // most complexes are no larger, so each such set is kept
	seedsPerProtein = 2  // a protein of two complexes can start both
	// A protein's linkage to a set is its mean probability with the members.
	leastSum    = 0.1 // of those probabilities, below which no protein is worth adding
	notableDrop = 0.7 // of the next protein's linkage against the last one's, which suggests a border
	endingDrop  = 0.2 // of the same against the linkage within the set, which surely is one
	sizeStep    = 1.5 // a set is kept at least at each such growth, so that every size has a match
)

// A candidate is a set with the number of times that each source proposed it.
type candidate struct {
	members []int32
	votes   [proposers]int32
}

func (s *search) propose(ctx context.Context) (all []candidate, err error) {
	place := map[string]int{}
	add := func(source int, proposed ...[]int32) {
		for _, members := range proposed {
			if len(members) < s.MinSize {
				continue
			}
			key := sets.Key(members)
			at, seen := place[key]
			if !seen {
				at, place[key], all = len(all), len(all), append(all, candidate{members: members})
			}
			all[at].votes[source]++
		}
	}
	n := s.coComplex.Size()
	linked, err := graph.Map(ctx, s.Env, "linking sets", n, func() *linker { return &linker{g: s.coComplex.Sparse, sums: paths.NewReach(n)} }, (*linker).from)
	if err != nil {
		return nil, err
	}
	add(byLinkage, slices.Concat(linked...)...)
	pieces, err := graph.Scan(ctx, s.Env, "cutting terms", s.network.Sparse, len(s.terms.Terms),
		func(scanner *graph.Scanner, id int) [][]int32 { return termPieces(scanner, s.terms.Holders[id]) })
	if err != nil {
		return nil, err
	}
	add(byTerm, slices.Concat(pieces...)...)
	for _, generator := range s.options.Generators {
		prediction, err := generator.Part.Predict(ctx, s.data)
		if err != nil {
			return nil, err
		}
		for _, c := range prediction.Complexes {
			add(byGenerator, c.Members)
		}
	}
	return all, nil
}

// A linker grows sets by average linkage.
type linker struct {
	g    *interfaces.Sparse
	sums *paths.Reach // of each protein's probabilities with the members
	best shortlist.List
}

// from grows a set from a protein and each of its best partners.
func (l *linker) from(i int) (found [][]int32) {
	v := int32(i)
	graph.Warm(l.g, l.g.Neighbors(v))
	l.best.Reset(seedsPerProtein)
	for k, u := range l.g.Neighbors(v) {
		l.best.Offer(u, float32(l.g.Weights(v)[k]))
	}
	for _, seed := range candidates.Edges(v, &l.best) {
		found = append(found, l.grow(seed.A, seed.B)...)
	}
	return found
}

// grow keeps adding the protein of the highest linkage. Of the sets on the way it returns
// the small ones, those after which linkage drops, and enough others that no size is far from one.
func (l *linker) grow(first, next int32) (found [][]int32) {
	members, inner, lastKept := append(make([]int32, 0, largestSet), first), 0.0, 0
	l.sums.SetRow(l.g, first)
	l.sums.Add(members, math.Inf(-1)) // a member cannot be next
	for ends := false; !ends; {
		linkage := l.sums.Value[next] / float64(len(members))
		inner, members, l.sums.Value[next] = inner+l.sums.Value[next], append(members, next), math.Inf(-1)
		l.sums.AddRow(l.g, next, 1)
		size, sum, values := len(members), 0.0, l.sums.Value
		for _, u := range l.sums.Proteins {
			if values[u] > sum {
				next, sum = u, values[u]
			}
		}
		nextLinkage := sum / float64(size)
		ends = sum == 0 || size == largestSet || size > 2 && (sum < leastSum || nextLinkage < endingDrop*graph.Density(inner, size))
		if ends || size <= smallSet || nextLinkage < notableDrop*linkage || float64(size) >= sizeStep*float64(lastKept) {
			found, lastKept = append(found, slices.Sorted(slices.Values(members))), size
		}
	}
	return found
}

// termPieces returns the connected pieces of a term's proteins, and a small term whole.
func termPieces(scanner *graph.Scanner, holders []int32) (pieces [][]int32) {
	// A broader term's pieces are chance, and a term that is not small is seldom one complex.
	const broadTerm, smallTerm = 4 * largestSet, largestSet / 2
	if len(holders) > broadTerm {
		return nil
	}
	for _, piece := range graph.Groups(scanner.Induced(holders).Components()) {
		if len(piece) > 1 && len(piece) <= largestSet {
			pieces = append(pieces, sets.Pick(holders, piece))
		}
	}
	if len(pieces) > 0 && len(holders) <= smallTerm {
		pieces = append(pieces, holders)
	}
	return pieces
}
