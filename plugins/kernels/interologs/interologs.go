// Package interologs describes a pair by the interactions of its orthologues in other species.
package interologs

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "interologs".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "interologs",
	Summary: "Features: interactions carried over from other species",
	Details: "The column carried sums, over the networks of --interologs, the weight of the best pair of orthologues that " +
		"interacts there; many-to-many orthologues weigh less. The columns 2_steps and cosine count the carried partners " +
		"that two proteins share, and partners_ab the carried partners of A that are known to bind B. The node feature " +
		"degree sums a protein's carried pairs. No name depends on a file's, so a saved model takes other species. " +
		"Alone, it scores carried plus cosine.",
	Requires: []interfaces.Input{interfaces.Interologs},
	Citation: "Walhout et al., Protein interaction mapping in C. elegans using proteins involved in vulval development, Science 287:116, 2000",
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	table, f := newOrigins(data.Tables[interfaces.Interologs]), features.NewFamily(data.Network)
	network := table.network(len(data.Proteins))
	carried, unit, degrees := walk.Symmetric(network), evidence.UnitRows(network), graph.Strengths(network)
	discounted := carried.Reweighted(func(_, to int32, weight float64) float64 { return weight / (degrees[to] + 1) })

	f.Add("carried", walk.New(carried))
	f.MarkHard()
	f.Add("2_steps", walk.New(discounted, carried))
	f.Add("cosine", walk.New(unit, unit.Reversed()))
	f.MarkHard()
	f.AddBothWays("partners", walk.New(unit, f.Partners))
	f.AddNode("degree", degrees)
	f.Evidence = func(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
		return interfaces.Table{interfaces.ColumnOf("interologs", pairs, table.names)}, ctx.Err()
	}
	return f.Matrix(f.Sum("carried", "cosine")), ctx.Err()
}

// origins has a row for each carried pair and each interaction that it comes from.
type origins struct {
	*interfaces.PairTable
	weight, source, fromA, fromB *interfaces.PairColumn
}

func newOrigins(table *interfaces.PairTable) origins {
	return origins{table, table.Column("weight"), table.Column("source"), table.Column("from_a"), table.Column("from_b")}
}

// network weights each carried pair by the sum, over the sources, of its best origin.
func (o origins) network(n int) *interfaces.Sparse {
	var edges []interfaces.Edge
	best := make([]float32, len(o.source.Labels))
	for row, pair := range o.Pairs {
		if row == 0 || pair != o.Pairs[row-1] {
			edges = append(edges, interfaces.Edge{Pair: pair})
			clear(best)
		}
		source := int(o.source.Values[row])
		if gain := o.weight.Values[row] - best[source]; gain > 0 {
			edges[len(edges)-1].Weight += float64(gain)
			best[source] += gain
		}
	}
	return interfaces.NewSparse(n, edges)
}

// names lists a pair's origins, the best first, as "A~B (source)" with A's orthologue first.
func (o origins) names(pair interfaces.Pair) (names []string) {
	const mostNamed = 3
	var rows []int
	for row, end := o.Find(pair.Sorted()); row < end; row++ {
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(o.weight.Values[j], o.weight.Values[i]) })
	first, second := o.fromA, o.fromB
	if pair != pair.Sorted() {
		first, second = second, first
	}
	for _, row := range rows[:min(len(rows), mostNamed)] {
		label := func(c *interfaces.PairColumn) string { return c.Labels[int(c.Values[row])] }
		names = append(names, label(first)+"~"+label(second)+"("+label(o.source)+")")
	}
	return names
}
