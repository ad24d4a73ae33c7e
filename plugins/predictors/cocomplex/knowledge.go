package cocomplex

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const (
	folds = 4
	// Known complexes are counted in groups of those that match each other.
	fewestGroups = 20 // below it, nothing is learned
)

// knowledge is the known complexes, dealt into folds with the proteins around them.
type knowledge struct {
	complexes []interfaces.Complex
	groups    int
	index     *metrics.ComplexIndex
	fold      split.ComplexFolds
	holding   [][]int32 // the complexes of each protein
	home      []int     // each protein's fold

	// patchiness is 0 if the complexes hold as many proteins as a full collection
	// does, and 1 if they hold few. Against few, most right predictions look wrong.
	patchiness float64
}

func (p *Predictor) newKnowledge(data *interfaces.Dataset, connected int) *knowledge {
	known := sets.Distinct(data.Complexes, p.MinSize)
	k := &knowledge{
		complexes: known,
		index:     metrics.NewComplexIndex(known),
		fold:      split.GroupedComplexFolds(known, folds, p.Rand(0)),
		holding:   make([][]int32, len(data.Proteins)),
	}
	_, k.groups = metrics.ComplexGroups(known)
	for i, c := range known {
		for _, v := range c.Members {
			k.holding[v] = append(k.holding[v], int32(i))
		}
	}
	k.patchiness = patchiness(k.holding, connected)
	if !k.teaches() && (data.Has(interfaces.Known) || len(p.Kernels) > 0) {
		p.Notef("learning needs %d unlike known complexes of %d or more proteins, and there are %d: "+
			"the fixed models are used, and no kernel", fewestGroups, p.MinSize, k.groups)
	}
	return k
}

func (k *knowledge) teaches() bool { return k.groups >= fewestGroups }

// trust is the share of a learned correction that is applied. It is a half at 20
// groups, or at 150 if the collection is patchy.
func (k *knowledge) trust() float64 {
	return float64(k.groups) / (float64(k.groups) + 20 + 130*k.patchiness)
}

func patchiness(holding [][]int32, connected int) float64 {
	const few, full = 0.15, 0.25 // shares of the connected proteins
	held := 0
	for _, own := range holding {
		held += min(len(own), 1)
	}
	return max(0, min((full-ratio(float64(held), float64(connected)))/(full-few), 1))
}

// settle gives each protein a fold: that of its known complex, or else one that
// it shares with its best partner. A complex that is not known yet then lies in
// one fold too, and is not scored by trees that were taught to reject it.
func (k *knowledge) settle(t *ties, rng *rand.Rand) {
	best := make([]interfaces.Edge, t.Size())
	for v, partner := range t.partner {
		best[v].Pair = interfaces.Pair{A: int32(v), B: partner}
	}
	region, regions := interfaces.NewSparse(t.Size(), best).Components()
	dealt := rng.Perm(regions)
	k.home = make([]int, t.Size())
	for v, own := range k.holding {
		if k.home[v] = dealt[region[v]] % folds; len(own) > 0 {
			k.home[v] = k.fold[own[0]]
		}
	}
}

// pairExample says whether two proteins share a known complex.
func (k *knowledge) pairExample(a, b int32) example {
	const (
		unsure = 0.3 // the weight of a pair with a protein of no known complex
		large  = 10  // the size past which a complex's many pairs count for less
	)
	e := example{fold: k.home[a], weight: unsure}
	if len(k.holding[a]) == 0 {
		e.fold = k.home[b]
	} else if len(k.holding[b]) > 0 {
		e.weight = 1
	}
	sets.Match(k.holding[a], k.holding[b], func(i, _ int) {
		id := k.holding[a][i]
		if weight := min(1, large/float32(len(k.complexes[id].Members))); e.target == 0 || weight > e.weight {
			e = example{target: 1, weight: weight, fold: k.fold[id]}
		}
	})
	return e
}

// setExample says how well a set matches a known complex.
func (k *knowledge) setExample(members []int32) example {
	best, _ := k.index.BestMatch(members)
	e := example{target: reward(best), weight: 1}
	if best.Matches() {
		// A set where many complexes lie has more to find.
		matches := slices.DeleteFunc(k.index.Overlaps(members), func(o metrics.Overlap) bool { return !o.Matches() })
		e.weight = float32(math.Sqrt(float64(len(matches))))
	}
	if best.Shared >= 2 {
		e.fold = k.fold[best.Complex]
		return e
	}
	var votes [folds]int
	for _, v := range members {
		if votes[k.home[v]]++; votes[k.home[v]] > votes[e.fold] {
			e.fold = k.home[v]
		}
	}
	return e
}

// reward grows with the affinity, or the ranker would prefer the small, safe
// pieces of a complex to the whole.
func reward(o metrics.Overlap) float32 {
	if !o.Matches() {
		return 0
	}
	return float32(1+o.Affinity) / 2
}
