package trees

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// add appends to one array of a state.
func add[T int | int32 | uint8 | float32](state interfaces.State, name string, values ...T) {
	array := state[name]
	for _, value := range values {
		array.Numbers = append(array.Numbers, float64(value))
	}
	state[name] = array
}

// State lists the trees one after another. A fork is saved with its threshold,
// so that a file says nothing of bins.
func (e *Ensemble) State() interfaces.State {
	state := interfaces.State{"start": classify.Array(e.start)}
	for _, t := range e.trees {
		add(state, "forks", len(t.forks))
		add(state, "first_output", t.first)
		add(state, "outputs", len(t.leaves))
		for _, fork := range t.forks {
			add(state, "feature", fork.Feature)
			add(state, "threshold", e.borders[fork.Feature][int(fork.Bin)+127])
			add(state, "from", fork.From)
			add(state, "to", fork.To)
		}
		add(state, "leaves", slices.Concat(t.leaves...)...)
	}
	return state
}

// LoadEnsemble returns the model that an [Ensemble.Model] has saved.
func LoadEnsemble(env interfaces.Env, state interfaces.State) (interfaces.Model, error) {
	s := classify.Open(state)
	start := s.Floats("start", classify.Margins(s.Classes))
	sizes := s.Ints("forks", classify.AnyCount, 0, simd.Bins-1)
	firsts, outputs := s.Ints("first_output", len(sizes), 0, len(start)-1), s.Ints("outputs", len(sizes), 1, len(start))
	count := classify.Sum(sizes)
	features, thresholds := s.Ints("feature", count, 0, s.Dim-1), s.Float32s("threshold", count)
	from, to := s.Ints("from", count, 0, simd.Bins-1), s.Ints("to", count, 0, simd.Bins-1)
	leaves := s.Float32s("leaves", classify.AnyCount)
	if s.Err != nil {
		return nil, s.Err
	}
	e := newEnsemble(s.Dim, start)
	if !s.Require(e.cutAt(features, thresholds), "threshold") {
		return nil, s.Err
	}
	next := 0
	for i, size := range sizes {
		var forks []simd.Fork
		for range size {
			border, _ := slices.BinarySearch(e.borders[features[next]], thresholds[next])
			forks = append(forks, simd.Fork{Feature: int32(features[next]), Bin: int8(border - 127), From: uint8(from[next]), To: uint8(to[next])})
			s.Require(to[next] <= size, "to")
			next++
		}
		own := outputs[i] * (size + 1)
		if !s.Require(own <= len(leaves) && firsts[i]+outputs[i] <= len(start), "leaves") {
			return nil, s.Err
		}
		e.trees = append(e.trees, newTree(forks, firsts[i], slices.Collect(slices.Chunk(leaves[:own], size+1))...))
		leaves = leaves[own:]
	}
	if !s.Require(len(leaves) == 0, "leaves") {
		return nil, s.Err
	}
	return e.Model(env), nil
}

// cutAt makes each feature's thresholds the borders of its bins, if they fit.
func (e *Ensemble) cutAt(features []int, thresholds []float32) bool {
	for i, feature := range features {
		e.borders[feature] = append(e.borders[feature], thresholds[i])
	}
	for feature, borders := range e.borders {
		slices.Sort(borders)
		if e.borders[feature] = slices.Compact(borders); len(e.borders[feature]) >= simd.Bins {
			return false
		}
		if borders != nil {
			e.cuts[feature] = simd.NewCuts(e.borders[feature])
		}
	}
	return true
}

// State lists the trees one after another. A child is the number of a later
// branch of its tree, or a leaf as in [deepTree].
func (g *grove) State() interfaces.State {
	state := interfaces.State{}
	for _, t := range g.trees {
		add(state, "branches", len(t.branches))
		add(state, "mixed_leaves", len(t.mixed)/g.classes)
		add(state, "shares", t.mixed...)
		for _, branch := range t.branches {
			add(state, "feature", branch.Column/columnStride)
			add(state, "threshold", simd.KeyFloat(branch.Threshold))
			for _, child := range branch.Children {
				add(state, "children", min(child, child/2))
			}
		}
	}
	return state
}

// LoadForest returns the model that a [Forest] has saved.
func LoadForest(env interfaces.Env, state interfaces.State) (interfaces.Model, error) {
	const most = math.MaxInt32 / 4
	s := classify.Open(state)
	sizes := s.Ints("branches", classify.AnyCount, 1, most)
	mixed, count := s.Ints("mixed_leaves", len(sizes), 0, most), classify.Sum(sizes)
	shares := s.Within("shares", classify.Sum(mixed)*s.Classes, 0, 1)
	features, thresholds := s.Ints("feature", count, 0, s.Dim-1), s.Float32s("threshold", count)
	children := s.Ints("children", 2*count, -most, most)
	if !s.Require(len(sizes) > 0, "branches") {
		return nil, s.Err
	}
	forest, next := &grove{trees: make([]deepTree, len(sizes)), classes: s.Classes}, 0
	for i, size := range sizes {
		t := &forest.trees[i]
		for _, share := range shares[:mixed[i]*s.Classes] {
			t.mixed = append(t.mixed, float32(share))
		}
		shares = shares[len(t.mixed):]
		for index := range size {
			branch := simd.Branch{Threshold: simd.FloatKey(thresholds[next]), Column: int32(features[next] * columnStride)}
			for side, child := range children[2*next:][:2] {
				// Children come after their parents, so every walk ends.
				s.Require(child > index && child < size || child < 0 && ^child < s.Classes+mixed[i], "children")
				branch.Children[side] = int32(max(child, 2*child))
			}
			t.branches, next = append(t.branches, branch), next+1
		}
	}
	if s.Err != nil {
		return nil, s.Err
	}
	return forest.model(env, s.Dim), nil
}
