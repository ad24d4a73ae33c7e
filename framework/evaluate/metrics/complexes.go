package metrics

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// mmrFloor is the affinity above which a pair counts in MMR.
const mmrFloor = 0.2

// PlainComplexes scores one run, which holds out every reference. It takes both lists as
// they are: the caller drops repeated and small sets.
func PlainComplexes(predicted, references []interfaces.Complex) GroupedTallies {
	return HeldOutComplexes([][]interfaces.Complex{predicted}, references, make([]int, len(references)))
}

// HeldOutComplexes scores run k, trained on the references outside fold k, only
// on what it was not shown. This is the protocol "grouped"; a method that does
// not train gives the same run for every fold.
//
// A prediction that lies wholly inside a training complex is set aside. One that
// matches references in m folds counts 1/m, in the runs of those folds alone. One
// that matches none is wrong, and counts 1/len(runs). In PPV a prediction counts
// in the run that holds out the reference with which it shares most.
func HeldOutComplexes(runs [][]interfaces.Complex, references []interfaces.Complex, fold []int) GroupedTallies {
	return NewReferences(references, fold).Score(runs)
}

// References do what [HeldOutComplexes] does for many runs that are made of the same sets, which must
// not change. They are not safe for concurrent use.
type References struct {
	references []interfaces.Complex
	index      *ComplexIndex
	fold       []int
	group      []int32
	groups     int
	met        map[setAddress][]Overlap
}

type setAddress struct {
	first *int32
	size  int
}

// NewReferences indexes reference complexes, each of which is in a fold.
func NewReferences(references []interfaces.Complex, fold []int) *References {
	group, groups := ComplexGroups(references)
	return &References{references, NewComplexIndex(references), fold, group, groups, map[setAddress][]Overlap{}}
}

func (h *References) overlaps(members []int32) []Overlap {
	if len(members) == 0 {
		return nil
	}
	address := setAddress{&members[0], len(members)}
	overlaps, known := h.met[address]
	if !known {
		overlaps = slices.Clone(h.index.Overlaps(members))
		h.met[address] = overlaps
	}
	return overlaps
}

// Score scores one run for each fold.
func (h *References) Score(runs [][]interfaces.Complex) GroupedTallies {
	s := heldOut{GroupedTallies{Groups: make([]ComplexTally, h.groups)}, h}
	for k, run := range runs {
		s.score(run, k, 1/float64(len(runs)))
	}
	return s.GroupedTallies
}

type heldOut struct {
	GroupedTallies
	*References
}

func (s *heldOut) tally(reference int) *ComplexTally { return &s.Groups[s.group[reference]] }

func (s *heldOut) score(run []interfaces.Complex, k int, wrongShare float64) {
	// By reference: its matches, its pairs for MMR, and its largest overlap.
	matches, pairs := make([][]offer, len(s.references)), make([][]offer, len(s.references))
	covered := make([]int, len(s.references))
	for p, c := range run {
		overlaps := s.overlaps(c.Members)
		if slices.ContainsFunc(overlaps, func(o Overlap) bool { return s.fold[o.Complex] != k && o.Shared == len(c.Members) }) {
			continue
		}
		s.tallyPPV(overlaps, k)
		folds, here := s.matchedFolds(overlaps, k)
		if folds == 0 {
			s.Unmatched.Wrong += wrongShare
		}
		share := 1 / float64(max(folds, 1))
		for _, o := range overlaps {
			if s.fold[o.Complex] != k {
				continue
			}
			covered[o.Complex] = max(covered[o.Complex], o.Shared)
			if o.Affinity > mmrFloor {
				pairs[o.Complex] = append(pairs[o.Complex], offer{p, share * o.Affinity})
			}
			if o.Matches() {
				matches[o.Complex] = append(matches[o.Complex], offer{p, share})
				s.tally(o.Complex).Right += share / float64(here)
			}
		}
	}
	paired, affinity := bestMatching(matches, len(run)), bestMatching(pairs, len(run))
	for r, c := range s.references {
		if s.fold[r] == k {
			s.tally(r).Add(ComplexTally{
				References: 1, Found: float64(min(len(matches[r]), 1)),
				Paired: paired[r], Affinity: affinity[r],
				Members: float64(len(c.Members)), Covered: float64(covered[r]),
			})
		}
	}
}

// matchedFolds counts the folds in which a prediction has a match, and its matches in fold k.
func (s *heldOut) matchedFolds(overlaps []Overlap, k int) (folds, here int) {
	seen := make([]int, 0, 8)
	for _, o := range overlaps {
		if !o.Matches() {
			continue
		}
		if s.fold[o.Complex] == k {
			here++
		}
		if !slices.Contains(seen, s.fold[o.Complex]) {
			seen = append(seen, s.fold[o.Complex])
		}
	}
	return len(seen), here
}

func (s *heldOut) tallyPPV(overlaps []Overlap, k int) {
	if len(overlaps) == 0 {
		return
	}
	best := slices.MaxFunc(overlaps, func(a, b Overlap) int { return a.Shared - b.Shared })
	if s.fold[best.Complex] != k {
		return
	}
	tally := s.tally(best.Complex)
	tally.BestShare += float64(best.Shared)
	for _, o := range overlaps {
		tally.Shared += float64(o.Shared)
	}
}
