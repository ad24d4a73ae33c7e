package split

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
)

// CutValid takes a validation set out of the training network, in the way that the
// test was made, so that settings are chosen for the same task. To it the test's
// interactions are negatives like any other, since nothing may know them.
func (l *Links) CutValid(source Source, tested Scheme, share float64, rng *rand.Rand) error {
	scheme := Scheme{Random, share}
	switch {
	case tested.Kind == Baits, tested.Kind == Families, tested.Kind == Classes:
		scheme.Kind = tested.Kind
	case l.LeastUnseen > 0:
		scheme.Kind = Proteins
	}
	before := l.Train
	if source.Network = before; l.hiddenBaits != nil {
		source.Baits = withoutBaits(source.Baits, l.hiddenBaits)
	}
	valid, err := scheme.Fold(source, 0, rng)
	if err != nil {
		return interfaces.Invalidf("the validation set: %w", err)
	}
	if tested.Kind == Sparse { // which keeps proteins without a training interaction
		valid = cutRange(before, 0, portion(share, before.EdgeCount()), rng)
	}
	l.Train, l.Valid, l.Reserved = valid.Train, valid, valid.Test
	if tested.Kind != Sparse && l.Negatives == nil {
		l.leaveOutIsolated(func(p int32) bool { return before.Degree(p) == 0 })
	}
	return l.checkLeft()
}

// AddValid adds a given validation set. The test was split from valid's training network.
func (l *Links) AddValid(valid *Links) error {
	l.keepTested(func(pair interfaces.Pair) bool { return !valid.Test.Has(pair.A, pair.B) })
	for p := range l.Candidate {
		l.Candidate[p] = l.Candidate[p] && (valid.Candidate[p] || l.Negatives != nil)
		l.Degree[p] += valid.Test.Degree(int32(p))
	}
	l.leaveOutIsolated(everybody)
	valid.Train = l.Train
	l.Valid, l.Reserved = valid, valid.Test
	return l.checkLeft()
}

func (l *Links) checkLeft() error {
	if l.Test.EdgeCount() == 0 {
		return interfaces.Invalidf("the validation set leaves no interaction to test on; make it smaller, and keep it apart from the test")
	}
	return nil
}
