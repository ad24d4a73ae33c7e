// Package knn is the k-nearest-neighbours classifier.
package knn

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Plugin describes [KNN].
var Plugin = interfaces.Define[KNN](interfaces.Description{
	Name:    "knn",
	Summary: "Vote of the nearest training rows",
	Details: "A class's probability is its share among the n_neighbors training rows that are nearest by Euclidean distance, " +
		"or among all if there are fewer. Ties are settled by a random order of the training rows. The search is exact, " +
		"so the time for each row grows with the number of training rows.",
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation:  "Cover and Hart, Nearest neighbor pattern classification, IEEE Transactions on Information Theory, 1967",
})

// KNN has the parameters of scikit-learn's KNeighborsClassifier.
type KNN struct {
	interfaces.Env
	Neighbors int    `param:"n_neighbors" default:"5" range:"[1,10000]" help:"training rows that vote"`
	Weights   string `param:"weights" default:"uniform" choices:"uniform,distance" help:"distance weighs a vote by 1/distance, and lets only equal rows vote if there are any"`
}

// Fit implements [interfaces.Classifier].
func (n *KNN) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	m := model{k: min(n.Neighbors, x.Rows), classes: len(counts), byDistance: n.Weights == "distance", scaling: scalingFor(x)}
	// Rows often come class by class, and ties would then all go to the first.
	m.rows = interfaces.NewVectors(x.Rows, x.Dim)
	for i, row := range n.Rand(0).Perm(x.Rows) {
		m.scaling.Apply(m.rows.Row(i), x.Row(row))
		m.y = append(m.y, y[row])
	}
	return classify.NewModel(n.Env, classify.Shape{Dim: x.Dim, Classes: m.classes}, simd.StripRows, &m), ctx.Err()
}

// Load implements [interfaces.Loader].
func (n *KNN) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	s := classify.Open(state)
	y := s.Ints("classes", classify.AnyCount, 0, s.Classes-1)
	m := model{k: min(n.Neighbors, len(y)), classes: s.Classes, byDistance: n.Weights == "distance", scaling: s.Scaling("scaling"), y: y}
	m.rows = &interfaces.Vectors{Rows: len(y), Dim: s.Dim, Data: s.Float32s("rows", len(y)*s.Dim)}
	if !s.Require(len(y) >= s.Classes, "classes") {
		return nil, s.Err
	}
	return classify.NewModel(n.Env, s.Shape, simd.StripRows, &m), nil
}

// scalingFor brings the typical magnitude near 1 by a power of two, which changes
// no order of distances and keeps their squares within a float32.
func scalingFor(x *interfaces.Vectors) classify.Scaling {
	var exponents, values int
	for _, value := range x.Data {
		if value != 0 {
			exponents, values = exponents+int(math.Float32bits(value)>>23&0xff)-127, values+1
		}
	}
	return classify.Scaling{Factor: math.Ldexp(1, -exponents/max(values, 1)), Limit: 1e15}
}

type model struct {
	k, classes int
	byDistance bool
	scaling    classify.Scaling
	rows       *interfaces.Vectors
	y          []int
}

type neighbor struct {
	squared float32
	class   int32
}

// State holds the scaled training rows.
func (m *model) State() interfaces.State {
	return interfaces.State{"scaling": m.scaling.Array(), "rows": classify.Array(m.rows.Data), "classes": classify.Array(m.y)}
}

// Score counts the votes for the rows of one strip.
func (m *model) Score(x *interfaces.Vectors, out []float64) {
	for row, nearest := range m.nearest(x) {
		votes, total := out[row*m.classes:][:m.classes], 0.0
		for _, n := range nearest {
			weight := 1.0
			if m.byDistance && n.squared > 0 {
				if nearest[0].squared == 0 {
					break
				}
				weight /= math.Sqrt(float64(n.squared))
			}
			votes[n.class] += weight
			total += weight
		}
		for class := range votes {
			votes[class] /= total
		}
	}
}

// nearest returns each row's k neighbours, the nearest first.
func (m *model) nearest(x *interfaces.Vectors) [][]neighbor {
	far := float32(math.Inf(1))
	lists := slices.Collect(slices.Chunk(slices.Repeat([]neighbor{{squared: far}}, x.Rows*m.k), m.k))
	var bounds simd.Sums
	for row := range lists {
		bounds[row] = far
	}
	// The bounds that mark candidates are renewed after every batch of training rows.
	const batch = 16
	var distances [batch]simd.Sums
	var marks [batch]uint64
	strip := m.scaling.Strips(x)[0]
	for start := 0; start < len(m.y); start += batch {
		marked := marks[:min(batch, len(m.y)-start)]
		strip.MarkNearer(marked, distances[:], &bounds, m.rows.Data[start*x.Dim:])
		for j, nearer := range marked {
			for ; nearer != 0; nearer &= nearer - 1 {
				if row := bits.TrailingZeros64(nearer); distances[j][row] < bounds[row] {
					bounds[row] = insert(lists[row], neighbor{distances[j][row], int32(m.y[start+j])})
				}
			}
		}
	}
	return lists
}

// insert puts a neighbour in its place, drops the last, and returns the new last's distance.
func insert(list []neighbor, n neighbor) float32 {
	place := len(list) - 1
	for ; place > 0 && list[place-1].squared > n.squared; place-- {
		list[place] = list[place-1]
	}
	list[place] = n
	return list[len(list)-1].squared
}
