package evaluate

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
)

// A linkSplit is one repeat's split, with what all entrants share of it.
type linkSplit struct {
	*split.Links
	shown  *interfaces.Dataset
	strata []strata
}

// SplitCounts describe a split. The components are those of the training network.
type SplitCounts struct {
	Train, Test                   int
	Valid                         int   `json:",omitempty"`
	Candidates                    int64 `json:",omitempty"`
	Components, Smallest, Largest int
	Proteins                      int
	LeftOut                       split.LeftOut
}

// cut returns a repeat's training, validation and test interactions.
func (b *Benchmark) cut(repeat int) (held *split.Links, err error) {
	source, valid := b.source, (*split.Links)(nil)
	if b.Valid != "" {
		if valid, err = split.Given(source.Network, b.Loaded.Valid); err != nil {
			return nil, fmt.Errorf("%s: %w", b.Valid, err)
		}
		source.Network = valid.Train
	}
	switch folds := b.scheme.Folds(); {
	case b.written != nil:
		held = b.written.Test.links(source.Network, b.Loaded.Test, b.Dataset)
		if valid != nil && b.written.Valid != nil {
			held.Valid = b.written.Valid.links(source.Network, b.Loaded.Valid, b.Dataset)
			held.Reserved = held.Valid.Test
			return held, nil
		}
	case b.Split == GivenTest:
		if held, err = split.Given(source.Network, b.Loaded.Test); err != nil {
			return nil, fmt.Errorf("%s: %w", b.Test, err)
		}
	default:
		if held, err = b.scheme.Fold(source, (repeat-1)%folds, b.rand(forSplit, (repeat-1)/folds+1)); err != nil {
			return nil, err
		}
	}
	if valid != nil {
		return held, held.AddValid(valid)
	} else if b.ValidShare > 0 {
		return held, held.CutValid(source, b.scheme, b.ValidShare, b.rand(forValid, b.seedRepeat(repeat)))
	}
	return held, nil
}

// linkSplit adds the sampled negatives, if any.
func (b *Benchmark) linkSplit(ctx context.Context, repeat int) (*linkSplit, error) {
	if b.lastRepeat == repeat {
		return b.last, nil
	}
	held, err := b.cut(repeat)
	if err != nil {
		return nil, err
	}
	how := split.Sampling(b.Sampling)
	if b.Negatives > 0 {
		count := b.Negatives
		if count <= MostNegativesEach {
			count *= held.Test.EdgeCount()
		}
		if count > maxNegatives {
			return nil, interfaces.Invalidf("%d negatives for each of %d test interactions are more than %d; ask for fewer, or leave out --negatives to rank all pairs",
				b.Negatives, held.Test.EdgeCount(), maxNegatives)
		}
		if err := held.Sample(ctx, b.Env, how, count, b.rand(forNegatives, b.seedRepeat(repeat))); err != nil {
			return nil, err
		}
	} else {
		how = split.Uniform
	}
	if valid := held.Valid; valid != nil && valid.Negatives == nil && held.Negatives != nil {
		count := max(1, len(held.Negatives)*valid.Test.EdgeCount()/held.Test.EdgeCount())
		if err := valid.Sample(ctx, b.Env, how, count, b.rand(forValidNegatives, b.seedRepeat(repeat))); err != nil {
			return nil, err
		}
	}
	b.last, b.lastRepeat = &linkSplit{held, held.Shown(b.Dataset), stratify(held.HeldOut)}, repeat
	return b.last, nil
}

// Describe tells what the first split holds, and returns the number of scores that a trial on it asks for.
func (b *Benchmark) Describe(ctx context.Context) (scores float64, err error) {
	held, err := b.linkSplit(ctx, 1)
	if err != nil {
		return 0, err
	}
	valid, against := "", AllPairs
	if held.Valid != nil {
		valid = fmt.Sprintf(", %d validation", held.Valid.Test.EdgeCount())
	}
	if held.Negatives != nil {
		against = fmt.Sprintf("%d negatives (%s)", len(held.Negatives), b.negativesName())
	}
	b.Env.Notef("first split: %d training%s and %d test interactions, ranked against %s", held.Train.EdgeCount(), valid, held.Test.EdgeCount(), against)
	for _, note := range held.LeftOut.Notes() {
		b.Env.Notef("first split: %s", note)
	}
	if b.Split == GivenTest && held.LeastUnseen > 0 && b.written == nil {
		b.Env.Notef("first split: the test is of proteins without a training interaction, so only pairs with %d or more of them count", held.LeastUnseen)
	}
	if b.Calibrate && (held.Negatives != nil || !b.isOrdinaryGrowth(held.Links)) {
		b.Env.Notef("--calibrate measures nothing here: that takes all pairs, and a test that adds about a tenth to the network")
	}
	return scoresAsked(held.HeldOut), nil
}

// TestNotes tell how a given test was read.
func (b *Benchmark) TestNotes() []string {
	if b.Split != GivenTest {
		return nil
	}
	held, _ := b.cut(1) // which [Design.On] has checked
	return held.LeftOut.Notes()
}

func scoresAsked(held metrics.HeldOut) float64 {
	if held.Negatives != nil {
		return float64(len(held.Negatives) + held.Test.EdgeCount())
	}
	return metrics.ScoresRead(held.Train.Size())
}

func (s *linkSplit) counts(scores metrics.LinkScores) SplitCounts {
	counts := SplitCounts{Train: s.Train.EdgeCount(), Test: s.Test.EdgeCount(), Candidates: scores.Positives + scores.Negatives, LeftOut: s.LeftOut}
	if s.Valid != nil {
		counts.Valid = s.Valid.Test.EdgeCount()
	}
	component, count := s.Train.Components()
	sizes := make([]int, count)
	for protein, candidate := range s.Candidate {
		if candidate {
			sizes[component[protein]]++
			counts.Proteins++
		}
	}
	sizes = slices.DeleteFunc(sizes, func(size int) bool { return size == 0 })
	counts.Components, counts.Smallest, counts.Largest = len(sizes), slices.Min(sizes), slices.Max(sizes)
	return counts
}
