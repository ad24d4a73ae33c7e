package cocomplex

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const (
	// folds of the known complexes are hidden in turn, to learn what finds unknown ones.
	folds = 4
	// fewestGroups of known complexes leave each fold five. With fewer, nothing is learned.
	fewestGroups = 20
)

// knownComplexes are those that the model learns from. Complexes that match each other
// form a group, which is never split between folds.
type knownComplexes struct {
	// complexes are cut to the data's proteins, so a saved model's may be empty.
	complexes []interfaces.Complex
	index     *metrics.ComplexIndex
	holding   [][]int32 // the complexes of each protein
	group     []int32   // by complex
	groups    int
	// listed counts the members of all the complexes, and found those that the data holds.
	listed, found int
	fold          split.ComplexFolds // by complex, for hiding them in turn
	// home is each protein's group. Those from groups on are of proteins in no known complex.
	home []int32
	// dealer holds the seed of the run that learned, from which the folds follow.
	dealer interfaces.Env
}

// keepKnown puts the known complexes into a state by their members' names, so that a
// saved model still knows on other data what it was trained on.
func (m *PairModel) keepKnown(state interfaces.State, data *interfaces.Dataset) {
	var kept interfaces.Array
	for _, c := range sets.Distinct(data.Complexes, m.MinSize) {
		kept.Numbers, kept.Texts = append(kept.Numbers, float64(len(c.Members))), append(kept.Texts, data.Names(c.Members)...)
	}
	state["known"] = kept
}

// noteUnlearned says when too few complexes are known, and which parts then count for nothing.
func (r *run) noteUnlearned(given bool) {
	var idle []string
	for _, kernel := range slices.Concat(r.Features, r.Kernels, features.OfEmbedders(r.Env, r.Embedders, components)) {
		inRule := slices.ContainsFunc(interfaces.Declared(kernel.Part).Reads, func(in interfaces.Input) bool { return slices.Contains(experimental, in) })
		if !inRule && !r.start.pairs.readsKernel(kernel.Name) {
			idle = append(idle, kernel.Name)
		}
	}
	unused := ""
	if len(idle) > 0 {
		unused = ", which do not read " + strings.Join(idle, ", ")
	}
	if given || unused != "" {
		r.Notef("learning needs %d unlike known complexes of %d or more proteins, and there are %d: the fixed models are used%s",
			fewestGroups, r.MinSize, r.known.groups, unused)
	}
}

func readKnown(state interfaces.State, data *interfaces.Dataset) (*knownComplexes, error) {
	seed, err := strconv.ParseUint(strings.Join(state["seed"].Texts, ""), 10, 64)
	if err != nil {
		return nil, damaged("seed")
	}
	k, names := &knownComplexes{dealer: interfaces.Env{Seed: seed}}, state["known"].Texts
	own := interfaces.Dataset{Proteins: slices.Compact(slices.Sorted(slices.Values(names)))}
	var whole []interfaces.Complex
	var members [][]int32
	for _, size := range state["known"].Numbers {
		if !(size >= 1 && size <= float64(len(names))) {
			return nil, damaged("known")
		}
		present := positions(data, names[:int(size)])
		k.listed, k.found = k.listed+int(size), k.found+len(present)
		whole = append(whole, interfaces.Complex{Members: positions(&own, names[:int(size)])})
		k.complexes, members, names = append(k.complexes, interfaces.Complex{Members: present}), append(members, present), names[int(size):]
	}
	k.index, k.holding = metrics.NewComplexIndex(k.complexes), sets.Holders(members, len(data.Proteins))
	k.group, k.groups = metrics.ComplexGroups(whole)
	k.fold = split.GroupedComplexFolds(whole, folds, k.dealer.Rand(0))
	return k, nil
}

func positions(data *interfaces.Dataset, names []string) (members []int32) {
	for _, name := range names {
		if v, found := data.Index(name); found {
			members = append(members, v)
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}

func (k *knownComplexes) enough() bool { return k.groups >= fewestGroups }

// present reports whether the data holds most of the known complexes' proteins.
func (k *knownComplexes) present() bool { return 2*k.found > k.listed }

// incompleteness is 0 if the known complexes hold as many of the network's proteins as a
// full catalogue does, and 1 if they hold few. Against few, most right predictions look wrong.
func (r *run) incompleteness() float64 {
	// CYC2008 and CORUM hold a quarter or more of the proteins of their species' networks.
	const few, full = 0.15, 0.25
	held := 0
	for v, own := range r.known.holding {
		held += min(len(own), r.network.Degree(int32(v)), 1)
	}
	return max(0, min((full-graph.Ratio(float64(held), float64(r.connected)))/(full-few), 1))
}

// trust is the share of a learned correction that is applied.
func (k *knownComplexes) trust(incompleteness float64) float64 {
	// It is a half at this many groups, of a full catalogue and of a very incomplete one.
	const ofFull, ofIncomplete = 20, 150
	return float64(k.groups) / (float64(k.groups) + ofFull + (ofIncomplete-ofFull)*incompleteness)
}

// settle gives each protein a group: that of its known complex, or else one that
// it shares with its best partner. A complex that is not known yet then lies in
// one fold too, and is not scored by a model that was taught to reject it.
func (k *knownComplexes) settle(partners []int32) {
	best := make([]interfaces.Edge, len(partners))
	for v, partner := range partners {
		best[v].Pair = interfaces.Pair{A: int32(v), B: partner}
	}
	k.home, _ = interfaces.NewSparse(len(partners), best).Components()
	for v, own := range k.holding {
		if k.home[v] += int32(k.groups); len(own) > 0 {
			k.home[v] = k.group[own[0]]
		}
	}
}

// deal returns the half of each group in one round of cross-fitting.
func (k *knownComplexes) deal(round int) []int {
	rng := k.dealer.Rand(1 + round)
	half := append(rng.Perm(k.groups), rng.Perm(len(k.holding))...)
	for group := range half {
		half[group] %= halves
	}
	return half
}

// pairExample says whether two proteins share a known complex.
func (k *knownComplexes) pairExample(pair interfaces.Pair) example {
	const (
		unsure = 0.3 // the weight of a pair with a protein of no known complex, which may only be unstudied
		large  = 10  // the size past which a complex's many pairs count for less
	)
	a, b := k.holding[pair.A], k.holding[pair.B]
	e := example{group: k.home[pair.A], weight: unsure}
	if len(a) == 0 {
		e.group = k.home[pair.B]
	} else if len(b) > 0 {
		e.weight = 1
	}
	sets.Match(a, b, func(i, _ int) {
		if weight := min(1, large/float32(len(k.complexes[a[i]].Members))); e.target == 0 || weight > e.weight {
			e = example{target: 1, weight: weight, group: k.group[a[i]]}
		}
	})
	return e
}

// setExample says how well a set matches a known complex.
func (k *knownComplexes) setExample(members []int32) example {
	var best metrics.Overlap
	matches := 0.0
	for _, o := range k.index.Overlaps(members) {
		if o.Affinity > best.Affinity {
			best = o
		}
		if o.Matches() {
			matches++
		}
	}
	// A set where many complexes lie has more to find.
	e := example{target: reward(best), weight: float32(math.Sqrt(max(matches, 1)))}
	if best.Shared >= 2 {
		e.group = k.group[best.Complex]
		return e
	}
	// It goes with a group that holds most of its members, by Boyer and Moore's majority vote.
	lead := 0
	for _, v := range members {
		if lead == 0 {
			e.group = k.home[v]
		}
		if lead--; k.home[v] == e.group {
			lead += 2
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
