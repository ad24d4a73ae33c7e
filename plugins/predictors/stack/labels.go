package stack

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/mlp"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

const (
	// One example in heldOutEvery is not trained on, and calibrates the scores.
	heldOutEvery = 10
	// growthStep is what scores and probabilities refer to: the map grows until a tenth of it is new.
	growthStep = 1.0 / 9
)

// A labeller makes the examples of one round.
type labeller struct {
	*Stack
	round
	growth growth
	table  *features.Table
	whole  *interfaces.Sparse
	most   int // hidden edges of one class
	// negatives is how many other pairs are drawn for each.
	negatives int
	rng       *rand.Rand
}

// A sample is some of the hidden edges of one class, and pairs that are no edge of the whole network.
type sample struct {
	hidden, others []interfaces.Pair
	// chance is that of a hidden edge to be taken, and drawn tells that of the others.
	chance float64
	drawn  negatives
}

func (l labeller) label(ctx context.Context) (p practice, err error) {
	if l.unseen != nil {
		for class := oneUnseen; class <= twoUnseen; class++ {
			s := l.sample(class)
			described, err := l.describe(ctx, s)
			if err != nil {
				return p, err
			}
			p.training[class] = l.forTraining(s, described[0])
		}
		return p, nil
	}
	all := l.sample(noneUnseen)
	heldOut := sample{chance: all.chance, drawn: all.drawn}
	all.hidden, heldOut.hidden = partition(all.hidden, l.isHeldOut)
	isHeldOut := l.isHeldOut
	if interfaces.Declared(l.Classifier).Name == mlp.Plugin.Name {
		// It is too small to learn single pairs, and a tenth of the draws covers more pairs.
		isHeldOut = func(interfaces.Pair) bool { return l.rng.IntN(heldOutEvery) == 0 }
	}
	all.others, heldOut.others = partition(all.others, isHeldOut)
	all.hidden, all.others = slices.DeleteFunc(all.hidden, l.growth.untested), slices.DeleteFunc(all.others, l.growth.untested)
	if !l.calibrates {
		heldOut.hidden, heldOut.others = nil, nil
	}
	described, err := l.describe(ctx, all, heldOut)
	if err != nil {
		return p, err
	}
	p.training[noneUnseen], p.heldOut = l.forTraining(all, described[0]), l.forCalibration(heldOut, described[1])
	return p, nil
}

// isHeldOut depends on the pair alone, since a pair may be an example many times. Boosted
// trees that have learned it by heart would otherwise make probabilities a third too high.
func (l labeller) isHeldOut(pair interfaces.Pair) bool {
	pair = pair.Sorted()
	return rand.NewPCG(l.Seed, uint64(pair.A)<<32|uint64(pair.B)).Uint64()%heldOutEvery == 0
}

func partition(pairs []interfaces.Pair, second func(interfaces.Pair) bool) (first, rest []interfaces.Pair) {
	first = slices.DeleteFunc(pairs, func(p interfaces.Pair) bool {
		moves := second(p)
		if moves {
			rest = append(rest, p)
		}
		return moves
	})
	return first, rest
}

func (l labeller) sample(class int) sample {
	visible := l.table.Network()
	// A protein that happens to be left isolated gives away that it has a hidden edge.
	stranded := func(x int32) bool { return visible.Degree(x) == 0 && (l.unseen == nil || !l.unseen[x]) }
	belongs := func(p interfaces.Pair) bool { return !stranded(p.A) && !stranded(p.B) && classOf(visible, p) == class }
	var s sample
	for e := range l.whole.Edges() {
		if !visible.Has(e.A, e.B) && belongs(e.Pair) {
			s.hidden = append(s.hidden, e.Pair)
		}
	}
	l.rng.Shuffle(len(s.hidden), func(i, j int) { s.hidden[i], s.hidden[j] = s.hidden[j], s.hidden[i] })
	s.chance = min(1, float64(l.most)/float64(len(s.hidden)))
	s.hidden = s.hidden[:min(len(s.hidden), l.most)]
	s.drawn = drawNegatives(l.table, class, l.unseen, l.negatives*len(s.hidden), l.rng)
	s.others = slices.DeleteFunc(s.drawn.pairs, func(p interfaces.Pair) bool { return p.A == p.B || !belongs(p) || l.whole.Has(p.A, p.B) })
	return s
}

// describe returns each sample's rows, with the prior as their offsets. Most of
// the cost is for each protein and not each pair, so the samples share one pass.
func (l labeller) describe(ctx context.Context, samples ...sample) ([]examples, error) {
	var all []interfaces.Pair
	described := make([]examples, len(samples))
	for i, s := range samples {
		pairs, places := features.ByHub(l.table.Network(), slices.Concat(s.others, s.hidden))
		e := interfaces.Examples{Names: l.table.Names(), Y: make([]int, len(pairs)), Offsets: make([]float32, len(pairs))}
		for row, place := range places {
			if int(place) >= len(s.others) {
				e.Y[row] = 1
			}
		}
		described[i], all = examples{Examples: e, pairs: pairs}, append(all, pairs...)
	}
	x, err := l.table.Rows(ctx, l.Env, all)
	prior, first := newPrior(l.table), 0
	for i := range described {
		e := &described[i]
		e.X, first = x.Slice(first, first+len(e.pairs)), first+len(e.pairs)
		for row, pair := range e.pairs {
			e.Offsets[row] = float32(prior.logOdds(e.X.Row(row), pair))
		}
	}
	return described, err
}

// yield returns how many hidden edges the sample has for each one that a step of growth would add.
func (l labeller) yield(s sample) float64 { return s.chance * l.share / growthStep }

// forTraining adds to the offsets what undoes the sampling, so that the model learns
// the odds among all pairs (noise-contrastive estimation, Gutmann and Hyvärinen 2010).
func (l labeller) forTraining(s sample, e examples) examples {
	tested := l.testedShare()
	for i, pair := range e.pairs {
		drawn := s.drawn.expected(e.X.Row(i), pair)
		if l.lacksBait(pair) {
			drawn *= tested
		}
		e.Offsets[i] += float32(math.Log(l.yield(s) / drawn))
	}
	return e
}

// lacksBait reports whether only the baits that the round hides can have tested the pair.
func (l labeller) lacksBait(pair interfaces.Pair) bool {
	bait := func(x int32) bool { return l.growth.isBait[x] && !l.hiddenBaits[x] }
	return l.growth.kind == byBaits && l.hiddenBaits != nil && !bait(pair.A) && !bait(pair.B)
}

// testedShare returns the share of those pairs that the hidden baits did test. The others are no examples.
func (l labeller) testedShare() float64 {
	var all, hidden float64
	for x := range int32(l.whole.Size()) {
		if degree := float64(l.table.Network().Degree(x)); l.lacksBait(interfaces.Pair{A: x, B: x}) {
			if all += degree; l.hiddenBaits[x] {
				hidden += degree
			}
		}
	}
	untested := 1 - hidden/max(all, 1)
	return 1 - untested*untested
}

// forCalibration says how many pairs each example stands for in a step of growth.
func (l labeller) forCalibration(s sample, e examples) examples {
	for i, pair := range e.pairs {
		taken := l.yield(s)
		if e.Y[i] == 0 {
			taken = s.drawn.expected(e.X.Row(i), pair)
		}
		e.standsFor = append(e.standsFor, heldOutEvery/taken)
	}
	return e
}
