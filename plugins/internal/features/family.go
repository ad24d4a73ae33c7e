package features

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// The endings of the two columns of a pair feature that has a direction.
const (
	FromA = "_ab"
	FromB = "_ba"
)

// Given ends the name of a column that is 1 where the column NAME has a value, and 0 for a gap.
const Given = ".given"

// A Family collects the named columns of one kernel.
type Family struct {
	// Partners is the step along the interactions, each of weight 1, and Degrees its row sums.
	Partners walk.Step
	Degrees  []float64
	// Evidence, if set, answers [interfaces.Explainer].
	Evidence func(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error)

	described interfaces.Features
	columns   []interfaces.Matrix
	nodes     [][]float64
	hard      []int
}

// NewFamily returns a family of features of the network, as yet without any.
func NewFamily(network *interfaces.Sparse) *Family {
	partners := walk.Symmetric(graph.Unweighted(network))
	return &Family{Partners: partners, Degrees: partners.RowSums()}
}

// Add adds a symmetric pair feature.
func (f *Family) Add(name string, m interfaces.Matrix) {
	f.described.Pair, f.described.Reversed = append(f.described.Pair, name), append(f.described.Reversed, len(f.columns))
	f.columns = append(f.columns, m)
}

// AddBothWays adds a walk and its reverse.
func (f *Family) AddBothWays(name string, w *walk.Walk) {
	f.Add(name+FromA, w)
	f.Add(name+FromB, w.Reversed())
	slices.Reverse(f.described.Reversed[len(f.columns)-2:])
}

// MarkHard makes the walk that was added last one of [Table.HardWalks].
func (f *Family) MarkHard() { f.hard = append(f.hard, len(f.columns)-1) }

// AddNode adds a node feature.
func (f *Family) AddNode(name string, values []float64) {
	f.described.Protein, f.nodes = append(f.described.Protein, name), append(f.nodes, values)
}

// PerPartner divides each protein's sum by its degree.
func (f *Family) PerPartner(sums []float64) []float64 {
	means := make([]float64, len(sums))
	for x, sum := range sums {
		means[x] = sum / max(f.Degrees[x], 1)
	}
	return means
}

// Sum returns the sum of the named pair features, both ways round where they have a direction.
func (f *Family) Sum(names ...string) interfaces.Matrix {
	var terms []interfaces.Matrix
	for j, column := range f.described.Pair {
		if slices.ContainsFunc(names, func(name string) bool { return column == name || column == name+FromA || column == name+FromB }) {
			terms = append(terms, f.columns[j])
		}
	}
	return rounded{WeightedSum(len(f.Degrees), terms, slices.Repeat([]float64{1}, len(terms)))}
}

// Matrix returns the kernel's result, with the score that it has when used alone.
func (f *Family) Matrix(score interfaces.Matrix) interfaces.Matrix {
	if len(f.nodes) > 0 {
		f.described.ProteinValues = interfaces.NewVectors(len(f.Degrees), len(f.nodes))
	}
	for j, values := range f.nodes {
		for x, value := range values {
			f.described.ProteinValues.Row(x)[j] = float32(value)
		}
	}
	return familyMatrix{interfaces.WithFeatures(score, f.described, f.columns...), f}
}

type familyMatrix struct {
	interfaces.FeatureMatrix
	family *Family
}

func (m familyMatrix) Explain(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
	if m.family.Evidence == nil {
		return nil, nil
	}
	return m.family.Evidence(ctx, pairs)
}

// A HardWalk leads to pairs that are hard to tell from interactions, and so make
// instructive negatives. A row holds its value for (A, B) and for (B, A).
type HardWalk struct {
	*walk.Walk
	Forward, Backward int
}

// HardWalks returns those that the table's kernels offer, which may be none.
func (t *Table) HardWalks() (walks []HardWalk) {
	names := t.Names()
	for _, result := range t.results {
		m, _ := result.Part.(familyMatrix)
		if m.family == nil {
			continue
		}
		place := func(j int) int { return slices.Index(names, Name(result.Name, m.family.described.Pair[j])) }
		for _, j := range m.family.hard {
			if hard := (HardWalk{m.family.columns[j].(*walk.Walk), place(j), place(m.family.described.Reversed[j])}); min(hard.Forward, hard.Backward) >= 0 {
				walks = append(walks, hard)
			}
		}
	}
	return walks
}
