package stack

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// examples are labelled pairs, with the better-connected protein first.
type examples struct {
	interfaces.Examples
	pairs []interfaces.Pair
}

// playRounds returns the examples of all rounds.
func (s *Stack) playRounds(ctx context.Context, data *interfaces.Dataset, parts *parts) (examples, error) {
	rounds := s.planRounds(data.Network)
	if err := s.checkMemory(data.Network, len(rounds)); err != nil {
		return examples{}, err
	}
	if len(parts.similarities) > 0 {
		s.dealLeaves(rounds, data.Network)
	}
	var done atomic.Int64
	each := make([]examples, len(rounds))
	err := s.Parallel(ctx, len(rounds), func(_, i int) error {
		visible, hidden := rounds[i].split(data.Network)
		table, err := parts.Describe(ctx, data.WithNetwork(visible))
		if err != nil {
			return err
		}
		each[i], err = s.label(ctx, rounds[i], table, data.Network, hidden)
		s.Progress("hiding interactions", int(done.Add(1)), len(rounds))
		return errors.Join(err, table.Close())
	})
	if err != nil {
		return examples{}, err
	}
	return join(each)
}

// checkMemory refuses a job whose examples and tables cannot fit. The sizes are rough.
func (s *Stack) checkMemory(network *interfaces.Sparse, rounds int) error {
	sideData := float64(len(s.Kernels) + len(s.Embedders)*(1+s.Components/3))
	examples := float64(rounds) * float64(min(network.EdgeCount()/s.Folds, s.Examples)) * float64(1+s.Negatives)
	tables := float64(min(s.Workers(), rounds))
	bytesPerExample, bytesPerTable := 400+100*sideData, 2000*float64(network.Size())+200*float64(network.EdgeCount())
	return s.CheckMemory(examples*bytesPerExample+tables*bytesPerTable, "training", "lower stack.examples, stack.negatives or --threads, or use -p l3")
}

// label returns the hidden edges and a sample of the pairs that are no edge of the
// whole network. The offsets undo the sampling, so that the model learns the odds
// among all pairs (noise-contrastive estimation, Gutmann and Hyvärinen 2010).
func (s *Stack) label(ctx context.Context, r round, table *features.Table, whole *interfaces.Sparse, hidden []interfaces.Pair) (examples, error) {
	visible, rng := table.Network(), s.Rand(roundStreams+r.fold)
	// A protein that happens to be left isolated gives away that it has a hidden edge.
	stranded := func(x int32) bool { return visible.Degree(x) == 0 && !r.unseen[x] }
	leftOut := func(p interfaces.Pair) bool { return stranded(p.A) || stranded(p.B) }
	hidden = slices.DeleteFunc(hidden, leftOut)
	giveaway := r.giveaway(visible, hidden)
	rng.Shuffle(len(hidden), func(i, j int) { hidden[i], hidden[j] = hidden[j], hidden[i] })
	hidden = hidden[:min(len(hidden), s.Examples)]

	drawn := drawNegatives(table, r.unseen, s.Negatives*len(hidden), rng)
	others := slices.DeleteFunc(drawn.pairs, func(p interfaces.Pair) bool { return p.A == p.B || whole.Has(p.A, p.B) || leftOut(p) })
	pairs, places := features.ByHub(visible, append(others, hidden...))
	x, err := table.Rows(ctx, s.Env, pairs)
	if err != nil {
		return examples{}, err
	}
	e, prior := interfaces.Examples{X: x, Names: table.Names(), Y: make([]int, x.Rows), Offsets: make([]float32, x.Rows)}, newPrior(table)
	for i, pair := range pairs {
		if int(places[i]) >= len(others) {
			e.Y[i] = 1
		}
		e.Offsets[i] = float32(prior.logOdds(x.Row(i), pair) - math.Log(drawn.expected(x.Row(i), pair)) + giveaway[pair.A] + giveaway[pair.B])
	}
	return examples{e, pairs}, nil
}

// join uses up the rounds' examples, and returns them as one table.
func join(rounds []examples) (examples, error) {
	all := examples{Examples: interfaces.Examples{X: &interfaces.Vectors{Dim: rounds[0].X.Dim}, Names: rounds[0].Names}}
	for _, e := range rounds {
		if !slices.Equal(e.Names, all.Names) {
			return all, errors.New("a kernel gave other columns when other interactions were hidden; its columns must not depend on the network")
		}
		all.X.Rows += e.X.Rows
	}
	all.X.Data = make([]float32, 0, all.X.Rows*all.X.Dim)
	for i, e := range rounds {
		all.X.Data, all.pairs = append(all.X.Data, e.X.Data...), append(all.pairs, e.pairs...)
		all.Y, all.Offsets = append(all.Y, e.Y...), append(all.Offsets, e.Offsets...)
		rounds[i] = examples{}
	}
	return all, nil
}
