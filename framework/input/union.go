package input

import (
	"slices"

	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/input/weights"
	"github.com/ppilab/ppilab/interfaces"
)

// joinNetworks makes the data set's network, once all proteins are known.
func (l *Loaded) joinNetworks() {
	n := len(l.Dataset.Proteins)
	graphs, paths := make([]*interfaces.Sparse, len(l.networks)), make([]string, len(l.networks))
	observations := map[interfaces.Input][]*interfaces.PairTable{}
	for i, network := range l.networks {
		graphs[i], paths[i] = network.at.move(network.Graph, n), network.path
		if network.Baits != nil {
			observations[interfaces.Baits] = append(observations[interfaces.Baits], moveRows(network.Baits, network.at.pair))
		}
		if network.Studies != nil {
			undirected := func(pair interfaces.Pair) interfaces.Pair { return network.at.pair(pair).Sorted() }
			observations[interfaces.Studies] = append(observations[interfaces.Studies], moveRows(network.Studies, undirected))
		}
	}
	for in, tables := range observations {
		l.Dataset.Tables[in] = pairtable.Stack(tables...)
	}
	switch len(graphs) {
	case 0:
		l.Dataset.Network = interfaces.NewSparse(n, nil)
	case 1:
		l.Dataset.Network = graphs[0]
	default:
		tables := make([]*interfaces.PairTable, len(graphs))
		for i, name := range shortNames(paths) {
			tables[i] = pairtable.Of(graphs[i], name)
		}
		sources := pairtable.Beside(tables...)
		l.Dataset.Network, l.Dataset.Tables[interfaces.Sources] = consensus(n, sources), sources
		l.notef("together: %s proteins, %s interactions", tally.Number(n), tally.Number(len(sources.Pairs)))
	}
}

// move renumbers a file's network for a data set of n proteins, and may reuse its memory.
func (at placement) move(graph *interfaces.Sparse, n int) *interfaces.Sparse {
	if !slices.IsSorted(at) || len(slices.Compact(slices.Clone(at))) < len(at) {
		edges := make([]interfaces.Edge, 0, graph.EdgeCount())
		for edge := range graph.Edges() {
			if edge.Pair = at.pair(edge.Pair); edge.A != edge.B {
				edges = append(edges, edge)
			}
		}
		return interfaces.NewSparse(n, edges)
	}
	start, next := make([]int, n+1), 0
	for p := range int32(n) {
		if next < len(at) && at[next] == p {
			next++
		}
		start[p+1] = graph.Start[next]
	}
	for k, p := range graph.Index {
		graph.Index[k] = at[p]
	}
	graph.Start = start
	return graph
}

func (at placement) pair(pair interfaces.Pair) interfaces.Pair {
	return interfaces.Pair{A: at[pair.A], B: at[pair.B]}
}

// moveRows renumbers a table's pairs, and drops those whose two proteins were merged.
func moveRows(table *interfaces.PairTable, move func(interfaces.Pair) interfaces.Pair) *interfaces.PairTable {
	for row, pair := range table.Pairs {
		table.Pairs[row] = move(pair)
	}
	return table.Filter(func(row int) bool { return table.Pairs[row].A != table.Pairs[row].B })
}

// consensus weighs each interaction for the methods that do not read the sources:
// by the mean of their votes. A network without the pair gives 0, and one with it
// from ½ to 1 by the rank of its weight, since weights on unlike scales cannot be added.
func consensus(n int, sources *interfaces.PairTable) *interfaces.Sparse {
	edges := make([]interfaces.Edge, len(sources.Pairs))
	for row, pair := range sources.Pairs {
		edges[row].Pair = pair
	}
	for _, source := range sources.Columns {
		var rows []int
		var own []float64
		for row, weight := range source.Values {
			if !table.IsGap(weight) {
				rows, own = append(rows, row), append(own, float64(weight))
			}
		}
		for i, rank := range weights.Ranks(own) {
			edges[rows[i]].Weight += (1 + rank) / float64(2*len(sources.Columns))
		}
	}
	return interfaces.NewSparse(n, edges)
}
