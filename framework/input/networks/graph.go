package networks

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A graph is held whole, so it has limits that a table has not. The largest on
// NDEx have a few million edges.
const (
	maxEdges      = 5_000_000
	maxAttributes = 8 // of the edges' attributes that bear on reading them
)

var errTooManyEdges = errors.New("more than the limit of " + tally.Number(maxEdges) + " edges; write them as a table, which has no such limit")

// IsGraph reports whether the source is to be read as GraphML or CX.
func IsGraph(src *source.Source, format string) bool {
	return isGraphML(src) || isCX(src) || format == GraphML && strings.HasPrefix(strings.TrimSpace(src.Head()), "<")
}

// ReadGraph reads a source for which [IsGraph] holds. It may turn out to have no interactions.
func ReadGraph(src *source.Source, o Options) (*Network, error) {
	g := &graph{Options: o, numbers: map[string]int32{}, attributes: map[string]*attribute{}}
	format, decode := GraphML, g.decodeGraphML
	if isCX(src) {
		format, decode = CX, g.decodeCX
	}
	if err := decode(src); err != nil {
		return nil, err
	}
	return g.read(src, format)
}

// A graph is a file of nodes and edges with attributes, on its way to becoming a table.
type graph struct {
	Options
	nodes      []graphNode
	numbers    map[string]int32 // of the nodes, by id
	edges      [][2]int32
	attributes map[string]*attribute // by name; nil for one that is of no use
	kept       []*attribute
	hyperedges int
}

type graphNode struct {
	id, name string
	rank     int // of the attribute that gave the name, from 1
	others   []string
	isOther  bool // than a protein
}

// An attribute has a value for some of the edges.
type attribute struct {
	name, fallback string
	values         []string
}

var (
	// nameAttributes hold a node's name, the best last.
	nameAttributes = []string{"symbol", "label", "shared name", "name", "display name"}
	// generatedID matches the ids that igraph, yEd, Cytoscape and NDEx make up for nodes.
	generatedID = regexp.MustCompile(`^n?\d+(::n\d+)*$`)
	isOtherType = table.Whole(`complex|proteinfamily|chemical|compound|smallmolecule|drug|(mi|m|nc|lnc)?rna|dna|disease|phenotype|stimulus`)
)

func (g *graph) node(id string) (int32, error) {
	if number, known := g.numbers[id]; known {
		return number, nil
	}
	if len(g.nodes) == names.MaxProteins {
		return 0, names.ErrTooMany
	}
	clean, err := names.Clean(id)
	g.numbers[id], g.nodes = int32(len(g.nodes)), append(g.nodes, graphNode{id: clean})
	return g.numbers[id], err
}

// describe gives a node the value of one of its attributes.
func (g *graph) describe(id, attribute, value string) error {
	number, err := g.node(id)
	if err != nil || value == "" {
		return err
	}
	node := &g.nodes[number]
	attribute = strings.ToLower(attribute)
	switch rank := slices.Index(nameAttributes, attribute) + 1; {
	case rank > node.rank:
		node.name, err = names.Clean(value)
		node.rank = rank
	case attribute == "represents" && len(value) <= names.MaxLength:
		node.others = []string{value}
	case attribute == "type":
		node.isOther = isOtherType(value)
	}
	return err
}

func (g *graph) addEdge(source, target string) (err error) {
	if source == "" || target == "" {
		return errors.New("an edge lacks its source or its target")
	}
	if len(g.edges) == maxEdges {
		return errTooManyEdges
	}
	var edge [2]int32
	for s, id := range []string{source, target} {
		if edge[s], err = g.node(id); err != nil {
			return err
		}
	}
	g.edges = append(g.edges, edge)
	return nil
}

// attribute returns an attribute of edges, or nil if reading would not use it.
func (g *graph) attribute(name string) *attribute {
	a, known := g.attributes[name]
	if known {
		return a
	}
	chosen := []string{g.WeightColumn, g.FDRColumn}
	if g.Precedent != nil {
		chosen = append(chosen, g.Precedent.WeightColumn, g.Precedent.FDRColumn)
	}
	isOfUse := isWeightHeading(name) || isRelationHeading(name) || IsSignificance(name)
	if table.Key(name) != "" && table.OneOf(name, chosen) || isOfUse && len(g.kept) < maxAttributes {
		a = &attribute{name: name}
		g.kept = append(g.kept, a)
	}
	if a != nil || len(g.attributes) < mostVerdicts {
		g.attributes[name] = a
	}
	return a
}

// set gives an edge, by its position, the value of an attribute.
func (g *graph) set(edge int, name, value string) {
	if a := g.attribute(name); a != nil {
		a.values = append(a.values, make([]string, max(0, edge+1-len(a.values)))...)
		a.values[edge] = value[:min(len(value), names.MaxLength)]
	}
}

// called returns a node's name, and its other ones.
func (n *graphNode) called() (name string, others []string) {
	if n.name != "" && generatedID.MatchString(n.id) {
		return n.name, n.others
	}
	return n.id, append(n.others, n.name)
}

// defaultInteraction is what NDEx's client calls every edge of a NetworkX graph. It says nothing where all have it.
const defaultInteraction = "neighbor-of"

// table lists the edges between proteins, and counts the others.
func (g *graph) table(sheet *tally.Sheet) interfaces.Table {
	var ends [2][]string
	var rows []int
	interaction := g.attributes["interaction"]
	for row, edge := range g.edges {
		switch {
		case g.nodes[edge[0]].isOther || g.nodes[edge[1]].isOther:
			sheet.Drop(notProteins, 1)
		case interaction != nil && interaction.at(row) == "predicted":
			sheet.Drop("predicted pairs", 1) // which ppilab's results draw among the known ones
		default:
			for s, node := range edge {
				name, _ := g.nodes[node].called()
				ends[s] = append(ends[s], name)
			}
			rows = append(rows, row)
		}
	}
	sheet.Drop("hyperedges", g.hyperedges)
	sheet.Rows = len(g.edges) - len(rows)
	columns := interfaces.Table{{Name: "source", Values: ends[0]}, {Name: "target", Values: ends[1]}}
	for _, a := range g.kept {
		if table.Key(a.name) == "weight" {
			a.fallback = cmp.Or(a.fallback, "1") // as in NetworkX
		}
		if slices.ContainsFunc(rows, func(row int) bool { return a.at(row) != "" && a.at(row) != defaultInteraction }) {
			columns = append(columns, interfaces.ColumnOf(a.name, rows, a.at))
		}
	}
	return columns
}

func (a *attribute) at(row int) string {
	return cmp.Or(table.Row{Cells: a.values}.Cell(row), a.fallback)
}

func (g *graph) read(src *source.Source, format string) (*Network, error) {
	sheet := &tally.Sheet{Format: format}
	r := table.Of(src, g.table(sheet), sheet)
	if g.Precedent != nil {
		g.followPrecedent(r)
	}
	p := plainPlan(r, g.Options, [2]int{0, 1})
	p.scoresOptional = true
	p.declare = func(b *builder) error {
		for _, node := range g.nodes {
			name, others := node.called()
			n, _, err := b.node(0, name, "")
			if err != nil {
				return r.Invalidf("%w", err)
			}
			if b.describe(n, "", others); !node.isOther {
				b.declare(n)
			}
		}
		return nil
	}
	return p.run("")
}
