package features

import (
	"slices"
	"strings"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// The endings of the two columns that a node feature gives a pair.
const (
	OfA = "_a"
	OfB = "_b"
)

// A Table describes the pairs of one network. A pair's row holds the pair
// features, then the node features of A, then those of B. A is always the
// better-connected protein, so a pair has the same row either way round.
type Table struct {
	network        *interfaces.Sparse
	results, owned []Result
	// The kernels' pair features are numbered through, and those of results[i] start at first[i].
	first []int
	pair  []pairColumn
	node  []nodeColumn
	// nodeValues has a row for each protein, and a column for each of node.
	nodeValues *interfaces.Vectors
	buffers    sync.Pool
}

// A pairColumn says which of the kernels' pair features holds its value for (A, B), and for (B, A).
type pairColumn struct {
	name              string
	forward, backward int
}

type nodeColumn struct {
	name   string
	values *interfaces.Vectors
	column int
}

func newTable(network *interfaces.Sparse, results, owned []Result) *Table {
	t := &Table{network: network, results: results, owned: owned, first: []int{0}}
	for i, result := range results {
		described, first := result.Part.Features(), t.first[i]
		for j, column := range described.Pair {
			reversed := j
			if described.Reversed != nil {
				reversed = described.Reversed[j]
			}
			t.pair = append(t.pair, pairColumn{Name(result.Name, column), first + j, first + reversed})
		}
		for j, column := range described.Protein {
			t.node = append(t.node, nodeColumn{Name(result.Name, column), described.ProteinValues, j})
		}
		t.first = append(t.first, len(t.pair))
	}
	t.buffers.New = func() any { return &buffer{columns: make([][]float64, t.first[len(results)])} }
	t.gatherNodeValues()
	return t
}

func (t *Table) gatherNodeValues() {
	t.nodeValues = interfaces.NewVectors(t.network.Size(), len(t.node))
	for x := range t.nodeValues.Rows {
		for j, c := range t.node {
			t.nodeValues.Row(x)[j] = c.values.Row(x)[c.column]
		}
	}
}

// Network returns the network that the table describes.
func (t *Table) Network() *interfaces.Sparse { return t.network }

// Results returns what each kernel gave.
func (t *Table) Results() []Result { return t.results }

// Close frees the results of the kernels that read the network.
func (t *Table) Close() error { return closeAll(t.owned) }

// Width returns the length of a row.
func (t *Table) Width() int { return len(t.pair) + 2*len(t.node) }

// Names returns the name of each value of a row.
func (t *Table) Names() []string {
	names := make([]string, 0, t.Width())
	for _, c := range t.pair {
		names = append(names, c.name)
	}
	for _, ending := range []string{OfA, OfB} {
		for _, c := range t.node {
			names = append(names, c.name+ending)
		}
	}
	return names
}

// Select gives the table the columns that another table's [Table.Names] listed,
// such as those that a model was trained on. It refuses any that it lacks.
func (t *Table) Select(names []string) error {
	var pair []pairColumn
	var node []nodeColumn
	var missing []string
	all := t.Names()
	for _, name := range names {
		switch j := slices.Index(all, name); {
		case j < 0:
			missing = append(missing, name)
		case j < len(t.pair):
			pair = append(pair, t.pair[j])
		case j < len(t.pair)+len(t.node):
			node = append(node, t.node[j-len(t.pair)])
		}
	}
	if len(missing) > 0 {
		const mostNamed = 6
		if len(missing) > mostNamed {
			missing = append(missing[:mostNamed], "others")
		}
		return interfaces.Invalidf("the model learned from features that these inputs do not give: %s; "+
			"give the inputs and columns that it was fitted with, or fit it again", strings.Join(missing, ", "))
	}
	t.pair, t.node = pair, node
	t.gatherNodeValues()
	if !slices.Equal(t.Names(), names) {
		return interfaces.Invalidf("the model's list of features is damaged; fit and save it again")
	}
	return nil
}
