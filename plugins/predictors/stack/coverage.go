package stack

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// A table of pairs may list what an assay detected, and then to be listed is evidence.
// But it may list what somebody chose to look at, such as known interactions, random
// pairs, or the best new pairs of an earlier run. A classifier would learn that choice,
// and bury the listed pairs or all the others. So of a chosen list only the values count.

const (
	// strata is how many bands the listed pairs are cut into, by what the other features make of them.
	strata = 4
	// An assay lists, in every band, at least this many new pairs for each known one: half of a step of growth.
	leastNewShare = growthStep / 2
	// Nor does its list lower the log odds of the likeliest pairs by more than this.
	mostShortfall = 0.5
	// mostShift keeps the offset finite in a band of one class.
	mostShift = 12
)

// allowForChoice rewrites the examples of the features whose pairs were chosen.
func (s *Stack) allowForChoice(ctx context.Context, p *practice) error {
	main := p.training[noneUnseen]
	partials := partialsOf(main.Names)
	expected, err := s.expectedOdds(ctx, main.Examples, partials)
	if expected == nil {
		return err
	}
	var chosen, dropped []partial
	for _, feature := range partials {
		bands := bandsOf(main, expected, listedBy(main.X, feature))
		byChoice, instructive := bands[strata-1].shift < -mostShortfall, 0
		for _, b := range bands {
			byChoice, instructive = byChoice || float64(b.new) < leastNewShare*float64(b.known), instructive+min(b.known, b.new)
		}
		switch {
		case !byChoice && instructive >= fewestInstructive:
		case !feature.hasValue():
			dropped = append(dropped, feature)
		case instructive < fewestInstructive:
			dropped = append(dropped, feature)
			s.Notef("%s is shown but not learned from, which takes values for a few hundred known interactions and as many new pairs", feature.name)
		default:
			chosen = append(chosen, feature)
			s.Notef("the pairs with a value of %s seem chosen, not detected, so only their values count and not that they have one", feature.name)
		}
	}
	for class := range p.training {
		if err := s.separate(ctx, &p.training[class], chosen, partials); err != nil {
			return err
		}
		p.training[class].Examples = withoutFeatures(p.training[class].Examples, dropped)
	}
	blank(p.heldOut.X, chosen)
	p.heldOut.Examples = withoutFeatures(p.heldOut.Examples, dropped)
	return nil
}

// fewestInstructive is how many known and new pairs of the same band it takes to learn what a value means.
const fewestInstructive = 15

// separate blanks the chosen features, so that all examples teach how to rank a pair
// that is not listed. Then it adds the listed ones again, with their values and with
// offsets that explain how many of them interact. That leaves the values to be learned.
func (s *Stack) separate(ctx context.Context, e *examples, chosen, partials []partial) error {
	if len(chosen) == 0 || len(e.Y) == 0 {
		return nil
	}
	expected, err := s.expectedOdds(ctx, e.Examples, partials)
	if expected == nil {
		return err
	}
	var copied []int
	for _, b := range bandsOf(*e, expected, listedBy(e.X, chosen...)) {
		for _, i := range b.rows {
			copied, e.pairs = append(copied, i), append(e.pairs, e.pairs[i])
			e.Y, e.Offsets = append(e.Y, e.Y[i]), append(e.Offsets, e.Offsets[i]+float32(b.shift))
		}
	}
	copies := e.X.Take(copied)
	blank(e.X, chosen)
	e.X.Rows, e.X.Data = len(e.Y), append(e.X.Data, copies.Data...)
	return nil
}

// expectedOdds returns each example's log odds by a quick model of the features
// without gaps. It returns nil if there are no gaps, or too little to learn from.
func (s *Stack) expectedOdds(ctx context.Context, e interfaces.Examples, partials []partial) ([]float64, error) {
	if len(partials) == 0 || !enoughToLearn(e.Y) {
		return nil, nil
	}
	const mostRows = 1 << 18 // enough for a quick model, and a bound on the copies
	odds, sample := make([]float64, len(e.Y)), interfaces.Examples{Names: e.Names}
	var rows []int
	for i, offset := range e.Offsets {
		if odds[i] = float64(offset); i%(1+len(e.Y)/mostRows) == 0 {
			rows, sample.Y, sample.Offsets = append(rows, i), append(sample.Y, e.Y[i]), append(sample.Offsets, offset)
		}
	}
	// mlp ignores a column that is constant in training, whatever it holds later.
	sample.X = e.X.Take(rows)
	blank(sample.X, partials)
	quick, err := s.builtin()
	if err != nil {
		return nil, err
	}
	quick.Networks, quick.Epochs = 1, 2
	model, err := quick.FitExamples(ctx, sample)
	if err != nil {
		return nil, err
	}
	return odds, features.AddLogOdds(ctx, model, e.X, odds)
}

// A band is listed examples with similar expected odds.
type band struct {
	rows []int
	// known and new count its distinct pairs.
	known, new int
	// shift, added to the expected log odds, predicts as many interactions as it has.
	shift float64
}

// bandsOf cuts the listed examples so that each band has as many hidden interactions, the least likely first.
func bandsOf(e examples, expected []float64, listed []int) (bands [strata]band) {
	var hidden []float64
	for _, i := range listed {
		if e.Y[i] == 1 {
			hidden = append(hidden, expected[i])
		}
	}
	slices.Sort(hidden)
	for _, i := range listed {
		b := &bands[sort.SearchFloat64s(hidden, expected[i])*strata/(len(hidden)+1)]
		b.rows = append(b.rows, i)
	}
	for k := range bands {
		b, seen := &bands[k], map[interfaces.Pair]bool{}
		classes, odds := make([]int, len(b.rows)), make([]float32, len(b.rows))
		for place, i := range b.rows {
			classes[place], odds[place] = e.Y[i], float32(expected[i])
			if pair := e.pairs[i].Sorted(); !seen[pair] {
				seen[pair], b.known, b.new = true, b.known+e.Y[i], b.new+1-e.Y[i]
			}
		}
		if len(b.rows) > 0 {
			b.shift = math.Max(-mostShift, math.Min(classify.Intercepts(classes, nil, odds)[0], mostShift))
		}
	}
	return bands
}
