package stack

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
)

// examples are labelled pairs, with the better-connected protein first.
type examples struct {
	interfaces.Examples
	pairs []interfaces.Pair
	// standsFor says, of held-out examples, how many pairs of the map each one represents.
	standsFor []float64
}

// A practice is what rounds yield: examples to train on for each class of pair,
// and some that are held out to calibrate on.
type practice struct {
	training [classes]examples
	heldOut  examples
}

// unseenThrift is how many times fewer examples a class with unseen proteins gets.
// Only side data describes those, so there is less to learn.
const unseenThrift = 2

// playRounds returns the examples of all rounds. Whole proteins are hidden only if forUnseen.
func (s *Stack) playRounds(ctx context.Context, data *interfaces.Dataset, parts *parts, forUnseen bool) (all practice, err error) {
	g, err := s.growthOf(ctx, data)
	if err != nil {
		return all, err
	}
	rounds := s.planRounds(data, g)
	calibrating := len(slices.DeleteFunc(slices.Clone(rounds), func(r round) bool { return !r.calibrates }))
	most := slices.Repeat([]int{s.Examples}, len(rounds))
	if forUnseen {
		hiding := s.proteinRounds(data)
		rounds, most = append(rounds, hiding...), append(most, slices.Repeat([]int{s.Examples / unseenThrift / max(len(hiding), 1)}, len(hiding))...)
	}
	if err := s.checkMemory(data.Network, rounds, most); err != nil {
		return all, err
	}
	var done atomic.Int64
	each := make([]practice, len(rounds))
	err = s.Parallel(ctx, len(rounds), func(_, i int) error {
		table, err := parts.Describe(ctx, rounds[i].visible())
		if err != nil {
			return err
		}
		l := labeller{Stack: s, round: rounds[i], growth: g, table: table, whole: data.Network, most: most[i], rng: s.Rand(roundStreams + i)}
		l.negatives = s.negativesFor(rounds[i], data.Network, parts)
		each[i], err = l.label(ctx)
		s.Progress("hiding interactions", int(done.Add(1)), len(rounds))
		return errors.Join(err, table.Close())
	})
	// The examples are a run's largest data, and are copied twice. The joined ones need one stretch of memory,
	// which the rounds' gaps cannot give. The classifier's copy can then take the place of the rounds' own.
	debug.FreeOSMemory()
	defer runtime.GC()
	for class := range classes {
		err = errors.Join(err, all.training[class].join(each, func(p *practice) *examples { return &p.training[class] }))
	}
	err = errors.Join(err, all.heldOut.join(each, func(p *practice) *examples { return &p.heldOut }))
	for i := range all.heldOut.standsFor {
		all.heldOut.standsFor[i] /= float64(calibrating)
	}
	if g.baits != nil && enoughToLearn(all.training[noneUnseen].Y) && !slices.Contains(all.heldOut.Y, 1) {
		s.Notef("too few baits were found as preys to tell what new baits would add, so there are no probabilities; " +
			"stack.growth=edges predicts what repeating the same experiments would add, with probabilities")
	}
	return all, err
}

// negativesFor halves the negatives of a large network with side data, whose rows cost
// twice as much. There are so many by then that HuRI's AUPRC stays the same.
func (s *Stack) negativesFor(r round, network *interfaces.Sparse, parts *parts) int {
	if len(parts.similarities) > 0 && r.unseen == nil && 3*network.EdgeCount() >= 2*s.Examples {
		return (s.Negatives + 1) / 2
	}
	return s.Negatives
}

// checkMemory refuses a job whose examples and tables cannot fit. The sizes are rough.
func (s *Stack) checkMemory(network *interfaces.Sparse, rounds []round, most []int) error {
	var examples float64
	for i, r := range rounds {
		examples += min(r.share*float64(network.EdgeCount()), float64(most[i])) * float64(1+s.Negatives)
	}
	sideData := float64(len(s.Kernels) + 2*len(s.Embedders))
	tables := float64(min(s.Workers(), len(rounds)))
	bytesPerExample, bytesPerTable := 400+100*sideData, 2000*float64(network.Size())+200*float64(network.EdgeCount())
	return s.CheckMemory(examples*bytesPerExample+tables*bytesPerTable, "training", "lower stack.examples, stack.negatives or --threads, or use -p l3")
}

// join moves some examples of each round into all.
func (all *examples) join(rounds []practice, of func(*practice) *examples) error {
	all.X = &interfaces.Vectors{}
	for i := range rounds {
		e := of(&rounds[i])
		if e.X == nil {
			continue
		}
		if all.Names != nil && !slices.Equal(e.Names, all.Names) {
			return errors.New("a kernel gave other columns when other interactions were hidden; its columns must not depend on the network")
		}
		all.Names, all.X.Dim, all.X.Rows = e.Names, e.X.Dim, all.X.Rows+e.X.Rows
	}
	rows := all.X.Rows
	all.X.Data, all.pairs = make([]float32, 0, rows*all.X.Dim), make([]interfaces.Pair, 0, rows)
	all.Y, all.Offsets = make([]int, 0, rows), make([]float32, 0, rows)
	for i := range rounds {
		if e := of(&rounds[i]); e.X != nil {
			all.X.Data, all.pairs, all.standsFor = append(all.X.Data, e.X.Data...), append(all.pairs, e.pairs...), append(all.standsFor, e.standsFor...)
			all.Y, all.Offsets = append(all.Y, e.Y...), append(all.Offsets, e.Offsets...)
			*e = examples{}
		}
	}
	return nil
}
