package output

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// The values of the edge attribute "interaction".
const (
	knownEdge     = "known"
	predictedEdge = "predicted"
)

// A graph is a result as Cytoscape takes it: the whole network, with the listed
// pairs as edges and the complexes as attributes of their members.
type graph struct {
	nodes                          []string
	edges                          []graphEdge
	nodeAttributes, edgeAttributes attributes

	positions map[string]int32
	listed    map[int32]bool
}

type graphEdge struct {
	interfaces.Edge
	known bool
	row   int // in the result's table, or noRow
}

const noRow = -1

// An attribute gives each node, or each edge, a value or nil.
type attribute struct {
	name  string
	kind  string // as CX2 calls it
	value func(i int) any
}

type attributes []attribute

func (a *attributes) add(name, kind string, value func(i int) any) {
	// CX2 reserves id, and GraphML's readers take source and target for an edge's ends.
	for slices.Contains([]string{"id", "source", "target"}, name) || slices.ContainsFunc(*a, func(other attribute) bool { return other.name == name }) {
		name = "result_" + name
	}
	*a = append(*a, attribute{name, kind, value})
}

// addColumn adds the values of a column, whose row for a node or edge may be noRow.
func (a *attributes) addColumn(column interfaces.Column, row func(i int) int) {
	kind := "double"
	switch column.Values.(type) {
	case []string:
		kind = "string"
	case [][]string:
		kind = "list_of_string"
	case []bool:
		kind = "boolean"
	case []int64:
		kind = "long"
	case *interfaces.Vectors:
		kind = "list_of_double"
	}
	a.add(column.Name, kind, func(i int) any {
		if row(i) == noRow {
			return nil
		}
		return JSONValue(column.Values, row(i))
	})
}

func newGraph(r Result) *graph {
	g := &graph{positions: map[string]int32{}, listed: map[int32]bool{}}
	g.nodeAttributes.add("name", "string", func(i int) any { return g.nodes[i] })
	if r.Data != nil {
		g.addNetwork(r)
	}
	if members, isComplexes := r.Table.Values("members").([][]string); isComplexes {
		g.addComplexes(r.Table, members)
		if r.CoComplex != nil {
			g.addCoComplex(r.CoComplex, r.Data.Network)
		}
	} else {
		g.addPairs(r.Table)
	}
	return g
}

func (g *graph) node(protein string) int32 {
	position, present := g.positions[protein]
	if !present {
		position = int32(len(g.nodes))
		g.nodes, g.positions[protein] = append(g.nodes, protein), position
	}
	return position
}

func (g *graph) addNetwork(r Result) {
	for _, protein := range r.Data.Proteins {
		g.node(protein)
	}
	for edge := range r.Data.Network.Edges() {
		g.edges = append(g.edges, graphEdge{edge, true, noRow})
	}
	if r.GeneNames != nil {
		g.nodeAttributes.add("gene_name", "string", func(i int) any { return cmp.Or(r.geneName(g.nodes[i]), g.nodes[i]) })
	}
	g.nodeAttributes.add("in_result", "boolean", func(i int) any { return g.listed[int32(i)] })
	g.edgeAttributes.add("interaction", "string", func(i int) any {
		if g.edges[i].known {
			return knownEdge
		}
		return predictedEdge
	})
	if r.Data.Network.Weighted() {
		g.edgeAttributes.add("weight", "double", func(i int) any {
			if !g.edges[i].known {
				return nil
			}
			return g.edges[i].Weight
		})
	}
}

// addPairs gives each listed pair one edge, with the columns of its first row.
func (g *graph) addPairs(table interfaces.Table) {
	known, seen := len(g.edges), map[interfaces.Pair]bool{}
	a, b := table.Values("protein_a").([]string), table.Values("protein_b").([]string)
	for row := range a {
		pair := interfaces.Pair{A: g.node(a[row]), B: g.node(b[row])}
		if seen[pair.Sorted()] {
			continue
		}
		seen[pair.Sorted()], g.listed[pair.A], g.listed[pair.B] = true, true, true
		if i, isKnown := slices.BinarySearchFunc(g.edges[:known], pair.Sorted(), func(e graphEdge, p interfaces.Pair) int { return e.Sorted().Compare(p) }); isKnown {
			// The row's order is kept, since columns such as degree_a refer to it.
			g.edges[i].Pair, g.edges[i].row = pair, row
		} else {
			g.edges = append(g.edges, graphEdge{interfaces.Edge{Pair: pair}, false, row})
		}
	}
	for _, column := range table {
		if !slices.Contains([]string{"protein_a", "protein_b", "gene_name_a", "gene_name_b"}, column.Name) {
			g.edgeAttributes.addColumn(column, func(i int) int { return g.edges[i].row })
		}
	}
}

// addCoComplex joins members that have no known interaction, such as all that were found from elution alone.
func (g *graph) addCoComplex(probabilities, known *interfaces.Sparse) {
	for edge := range probabilities.Edges() {
		if !known.Has(edge.A, edge.B) {
			g.edges = append(g.edges, graphEdge{edge, false, noRow})
		}
	}
	g.edgeAttributes.add("probability", "double", func(i int) any {
		if edge := g.edges[i]; probabilities.Has(edge.A, edge.B) {
			return probabilities.At(edge.A, edge.B)
		}
		return nil
	})
}

// addComplexes gives each member the list of its complexes, and the columns of the first.
func (g *graph) addComplexes(table interfaces.Table, members [][]string) {
	names := table.Values("complex").([]string)
	complexes, firstRow, memberRow := map[int32][]string{}, map[int32]int{}, 0
	for row := range members {
		for _, protein := range members[row] {
			node := g.node(protein)
			if !g.listed[node] {
				g.listed[node], firstRow[node] = true, memberRow
			}
			complexes[node] = append(complexes[node], names[row])
			memberRow++
		}
	}
	g.nodeAttributes.add("complexes", "list_of_string", func(i int) any {
		if !g.listed[int32(i)] {
			return nil
		}
		return complexes[int32(i)]
	})
	for _, column := range ByMember(table) {
		if column.Name == "protein" || column.Name == "gene_name" {
			continue
		}
		g.nodeAttributes.addColumn(column, func(i int) int {
			if !g.listed[int32(i)] {
				return noRow
			}
			return firstRow[int32(i)]
		})
	}
	g.edgeAttributes.add("in_complex", "boolean", func(i int) any {
		edge := g.edges[i]
		return slices.ContainsFunc(complexes[edge.A], func(name string) bool { return slices.Contains(complexes[edge.B], name) })
	})
}
