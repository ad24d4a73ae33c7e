package trees

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Voters grows shallow classification trees on rows whose weights change.
type Voters struct {
	*grower
	y              []int
	classes, depth int
	gradients      []float32
	weights        []float32
}

// A Voter is a tree whose leaves each name a class.
type Voter struct {
	root    *node
	classes []int
}

// NewVoters prepares to grow trees of a depth from 1 to [MaxDepth].
func NewVoters(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, y []int, classes, depth int) (*Voters, error) {
	g, err := newGrower(ctx, env, x, classify.Margins(classes), depth)
	return &Voters{g, y, classes, depth, make([]float32, x.Rows), make([]float32, x.Rows)}, err
}

// Close frees the threads that grow the trees.
func (v *Voters) Close() { v.crew.dismiss() }

// Grow returns the tree that lowers Gini impurity most at each split, under
// weights that sum to 1, and writes the class that it gives each row.
func (v *Voters) Grow(ctx context.Context, weights []float64, predicted []int) (Voter, error) {
	// Gini impurity is the summed variance of the classes' indicators.
	for class := range v.targets {
		indicator := slices.Repeat([]float64{-1 / float64(v.classes)}, v.classes)
		indicator[class]++
		for row, weight := range weights {
			v.weights[row], v.gradients[row] = float32(weight), float32(weight*indicator[v.y[row]])
		}
		if err := v.quantize(ctx, class, everyRow, v.gradients, v.weights, pair{unitFor(1), unitFor(1)}); err != nil {
			return Voter{}, err
		}
	}
	root, err := v.grow(ctx, v.drawnRows(), limits{depth: v.depth, childWeight: 1})
	if err != nil {
		return Voter{}, err
	}
	forks := root.forks()
	for block := range v.leaves {
		v.data.route(&v.leaves[block], block, forks)
	}
	leafOf := func(row int) int { return int(v.leaves[uint(row)/simd.BlockRows][uint(row)%simd.BlockRows]) }
	voter, totals := Voter{root: root}, make([]float64, root.leaves()*v.classes)
	for row, weight := range weights {
		totals[leafOf(row)*v.classes+v.y[row]] += weight
	}
	for leaf := range slices.Chunk(totals, v.classes) {
		voter.classes = append(voter.classes, slices.Index(leaf, slices.Max(leaf)))
	}
	for row := range predicted {
		predicted[row] = voter.classes[leafOf(row)]
	}
	return voter, nil
}

// Poll returns the ensemble in which each voter adds its say to the margin of the
// class that it names.
func (v *Voters) Poll(voters []Voter, says []float64) *Ensemble {
	e := newEnsemble(v.data.dim, make([]float64, len(v.targets)))
	for i, voter := range voters {
		var leaves [][]float32
		for output := range e.Outputs() {
			values := make([]float32, len(voter.classes))
			for leaf, class := range voter.classes {
				if v.classes == 2 {
					values[leaf] = float32(says[i]) * float32(2*class-1)
				} else if class == output {
					values[leaf] = float32(says[i])
				}
			}
			leaves = append(leaves, values)
		}
		e.trees = append(e.trees, newTree(e.use(voter.root, v.data, says[i]), 0, leaves...))
	}
	return e
}
