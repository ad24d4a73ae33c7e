package cocomplex

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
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

const largestSet = 60 // holds nearly every known complex but the ribosome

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
	linked, err := graph.Map(ctx, s.Env, "linking sets", n, func() *linker { return newLinker(s.coComplex.Sparse) }, (*linker).from)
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
