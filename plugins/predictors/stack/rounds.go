package stack

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
)

// The streams of the seed, apart from the classifier's. Those of the rounds come last.
const (
	foldStream = 1000 + iota
	shapeStream
	baitStream
	proteinStream
	roundStreams
)

// A round hides some of the interactions.
type round struct {
	// visible returns the data without them.
	visible func() *interfaces.Dataset
	// share is about how many of the interactions that is.
	share float64
	// calibrates says that they are hidden in the way in which the map was made.
	calibrates bool
	// hiddenBaits is nil unless the round hides baits, and unseen unless it hides whole proteins.
	hiddenBaits, unseen []bool
}

// baitFolds is few, since only baits that are preys too stay in the network when they are hidden.
const baitFolds = 5

// planRounds mixes the ways of hiding as the growth asks. A large network gets fewer of each.
func (s *Stack) planRounds(data *interfaces.Dataset, g growth) []round {
	edges, baits := s.edgeRounds(data), s.baitRounds(data, g)
	switch {
	case g.kind == mixed:
		baits = baits[:2]
	case g.kind == byBaits && g.baitsAreRarelyPreys(): // all edges, which give nearly all examples
	case g.kind == byBaits && g.guessed: // more edges, in case the guess is wrong
		edges, baits = firstShare(edges, 0.2), baits[1:]
	case g.kind == byBaits: // a few edges, for what repeating a pull-down would add
		edges = firstShare(edges, 0.1)
	}
	byBait := g.kind == byBaits || g.kind == mixed && !g.guessed
	var hidden float64
	for i := range edges {
		edges[i].calibrates, hidden = !byBait, hidden+edges[i].share
	}
	for i := range baits {
		baits[i].calibrates, hidden = byBait, hidden+baits[i].share
	}
	needed := float64(s.Examples) / (hidden * float64(data.Network.EdgeCount()))
	return slices.Concat(firstShare(edges, needed), firstShare(baits, needed))
}

func firstShare(rounds []round, share float64) []round {
	const rounding = 1e-9
	return rounds[:int(math.Ceil(min(share, 1)*float64(len(rounds))-rounding))]
}

// following is the share of the edges that go to the fold of one of their
// proteins. Maps grow unevenly, as some proteins are studied anew. More of this
// predicts other assays' results better still, but costs on random splits.
const following = 0.3

// studyColumn is the column of [interfaces.Studies] that names each row's study.
const studyColumn = "study"

// never is the fold of an edge that no round hides.
const never = math.MaxUint8

// edgeRounds deals the edges into folds, and hides each fold once.
func (s *Stack) edgeRounds(data *interfaces.Dataset) []round {
	network, rng := data.Network, s.Rand(foldStream)
	proteinFolds, edgeFolds := rng.Perm(network.Size()), rng.Perm(network.EdgeCount())
	folds := make([]uint8, 0, len(edgeFolds))
	for e := range network.Edges() {
		place := edgeFolds[len(folds)]
		if rng.Float64() < following {
			place = proteinFolds[[2]int32{e.A, e.B}[rng.IntN(2)]]
		}
		folds = append(folds, uint8(place%s.Folds))
	}
	if studies := data.Tables[interfaces.Studies]; studies != nil {
		s.followStudies(network, studies, folds)
	}
	rounds := make([]round, s.Folds)
	for fold := range rounds {
		rounds[fold] = round{share: 1 / float64(s.Folds), visible: func() *interfaces.Dataset {
			return without(data, func(place int, _ interfaces.Pair) bool { return int(folds[place]) == fold })
		}}
	}
	return rounds
}

// followStudies moves the edges of each small study into one fold, since a curated
// collection grows by whole papers. An edge that studies of two folds report is never hidden.
func (s *Stack) followStudies(network *interfaces.Sparse, studies *interfaces.PairTable, folds []uint8) {
	study := studies.Column(studyColumn)
	if study == nil {
		return
	}
	sizes, dealt := make([]int, len(study.Labels)), s.Rand(foldStream).Perm(len(study.Labels))
	for _, value := range study.Values {
		sizes[int(value)]++
	}
	// A study that would fill much of a fold is a screen, and its edges keep their own folds.
	largest := len(folds) / s.Folds / 4
	for place, e := range slices.Collect(network.Edges()) {
		start, end := studies.Find(e.Pair)
		own := folds[place]
		for row := start; row < end; row++ {
			fold := own
			if i := int(study.Values[row]); sizes[i] <= largest {
				fold = uint8(dealt[i] % s.Folds)
			}
			if row > start && fold != folds[place] {
				fold = never
			}
			folds[place] = fold
		}
	}
}

// baitRounds deals a screen's baits into folds, and hides what only those of one fold saw.
func (s *Stack) baitRounds(data *interfaces.Dataset, g growth) (rounds []round) {
	if g.baits == nil {
		return nil
	}
	for _, hidden := range deal(s.Rand(baitStream).Perm(len(g.isBait)), baitFolds, func(x int32) bool { return g.isBait[x] }) {
		rounds = append(rounds, round{share: 1.0 / baitFolds, hiddenBaits: hidden, visible: func() *interfaces.Dataset {
			return split.Source{Network: data.Network, Baits: g.baits}.HideBaits(hidden).Shown(data)
		}})
	}
	return rounds
}

// proteinRounds hide whole proteins, which teaches how to rank one by its side
// data alone. Each hides a third, so that there are enough pairs of two of them.
func (s *Stack) proteinRounds(data *interfaces.Dataset) (rounds []round) {
	const folds, repeats = 3, 2
	const share = 1 - (1-1.0/folds)*(1-1.0/folds)
	rng := s.Rand(proteinStream)
	for range repeats {
		for _, unseen := range deal(rng.Perm(len(data.Proteins)), folds, func(x int32) bool { return data.Network.Degree(x) > 0 }) {
			rounds = append(rounds, round{share: share, unseen: unseen, visible: func() *interfaces.Dataset {
				return without(data, func(_ int, pair interfaces.Pair) bool { return unseen[pair.A] || unseen[pair.B] })
			}})
		}
	}
	// The pairs of two unseen proteins are the scarce ones.
	scarce := float64(data.Network.EdgeCount()) * repeats / folds
	return firstShare(rounds, float64(s.Examples)/unseenThrift/scarce)
}

// deal marks, for each fold, its share of the eligible proteins, taken in the given order.
func deal(order []int, folds int, eligible func(x int32) bool) [][]bool {
	marks := make([][]bool, folds)
	for fold := range marks {
		marks[fold] = make([]bool, len(order))
	}
	for place, x := range slices.DeleteFunc(order, func(x int) bool { return !eligible(int32(x)) }) {
		marks[place%folds][x] = true
	}
	return marks
}

// without returns the data less the edges that are hidden, by their place among all edges.
func without(data *interfaces.Dataset, hidden func(place int, pair interfaces.Pair) bool) *interfaces.Dataset {
	kept, place := make([]interfaces.Edge, 0, data.Network.EdgeCount()), 0
	for e := range data.Network.Edges() {
		if !hidden(place, e.Pair) {
			kept = append(kept, e)
		}
		place++
	}
	return data.WithNetwork(interfaces.NewSparse(len(data.Proteins), kept))
}
