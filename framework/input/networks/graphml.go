package networks

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// MaxDepth limits the nesting of GraphML's elements. yEd's drawings reach about 15.
const MaxDepth = 100

// IsGraphML reports whether the source holds GraphML.
func IsGraphML(src *source.Source) bool {
	return strings.HasPrefix(strings.TrimSpace(src.Head()), "<") && strings.Contains(src.Head(), "<graphml")
}

// The attributes that hold a node's name and an edge's relation, best first.
var (
	nameAttributes     = []string{"name", "shared name", "label", "symbol"}
	relationAttributes = []string{"interaction", "shared interaction", "relation", "type"}
)

// generatedID matches the ids that igraph, yEd and Cytoscape make up for nodes.
var generatedID = regexp.MustCompile(`^n?\d+(::n\d+)*$`)

// An element is an open XML element.
type element struct {
	xml.StartElement
	data map[string]string // of a node or an edge: its values by attribute
}

func (e *element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// graphML is the state of reading one document.
type graphML struct {
	Options
	builder    *builder
	open       []element
	text       []byte            // of the innermost element
	attributes map[string]string // by key id
	defaults   map[string]string // of edges, by attribute
	weight     string            // the attribute that holds it
}

// ReadGraphML reads a network from GraphML. It may turn out to have no interactions.
func ReadGraphML(src *source.Source, o Options) (*Network, error) {
	g := &graphML{Options: o, attributes: map[string]string{}, defaults: map[string]string{}}
	g.builder = newBuilder(o, &tally.Sheet{Format: GraphML})
	decoder := xml.NewDecoder(src)
	decoder.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") { // the source has decoded it
			return text, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(text), nil
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, src.Explain(err)
		}
		if err := g.take(token); err != nil {
			line, _ := decoder.InputPos()
			return nil, interfaces.Invalidf("%s, line %d: %w", src.Name, line, err)
		}
	}
	if g.weight == "" && o.WeightColumn != "" && o.WeightColumn != NoWeight {
		return nil, interfaces.Invalidf("%s: edges have no attribute %q for --weight-column", src.Name, o.WeightColumn)
	}
	if err := refuseFilters(src.Name, o, g.weight != ""); err != nil {
		return nil, err
	}
	return g.builder.finish(""), nil
}

func (g *graphML) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		if len(g.open) == MaxDepth {
			return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
		}
		g.open, g.text = append(g.open, element{StartElement: token}), g.text[:0]
		if token.Name.Local == "key" {
			g.declareKey(&g.open[len(g.open)-1])
		}
	case xml.CharData:
		g.text = append(g.text, token...)
	case xml.EndElement:
		closed := g.open[len(g.open)-1]
		g.open = g.open[:len(g.open)-1]
		return g.close(&closed)
	}
	return nil
}

func (g *graphML) declareKey(key *element) {
	attribute := strings.ToLower(cmp.Or(key.attribute("attr.name"), key.attribute("id")))
	g.attributes[key.attribute("id")] = attribute
	if key.attribute("for") == "node" || key.attribute("for") == "graph" || IsSignificance(attribute) {
		return
	}
	rank := func(attribute string) int { return slices.Index(weightHeadings, attribute) }
	if g.WeightColumn != "" && table.Key(g.WeightColumn) == table.Key(attribute) ||
		g.WeightColumn == "" && rank(attribute) >= 0 && (g.weight == "" || rank(attribute) < rank(g.weight)) {
		g.weight = attribute
	}
}

func (g *graphML) close(e *element) error {
	if len(g.open) == 0 {
		return nil
	}
	switch parent := &g.open[len(g.open)-1]; e.Name.Local {
	case "default":
		if parent.attribute("for") != "node" && parent.attribute("for") != "graph" {
			g.defaults[g.attributes[parent.attribute("id")]] = strings.TrimSpace(string(g.text))
		}
	case "data":
		if parent.data == nil {
			parent.data = map[string]string{}
		}
		parent.data[g.attributes[e.attribute("key")]] = strings.TrimSpace(string(g.text))
	case "node":
		return g.addNode(e)
	case "edge":
		g.builder.tally.Rows++
		return g.addEdge(e)
	case "hyperedge":
		g.builder.tally.Drop("hyperedges", 1)
	}
	return nil
}

func firstOf(data map[string]string, attributes []string) string {
	for _, attribute := range attributes {
		if value := data[attribute]; value != "" {
			return value
		}
	}
	return ""
}

func (g *graphML) addNode(e *element) error {
	id, name := e.attribute("id"), firstOf(e.data, nameAttributes)
	n, _, err := g.builder.node(0, id, "")
	if err != nil {
		return err
	}
	g.builder.declare(n)
	if generatedID.MatchString(id) {
		g.builder.describe(n, name, nil)
	} else {
		g.builder.describe(n, "", []string{name})
	}
	return nil
}

func (g *graphML) addEdge(e *element) error {
	for _, rule := range relationRules {
		if relation := firstOf(e.data, relationAttributes); relation != "" && rule.when(relation) {
			g.builder.tally.Drop(rule.reason, 1)
			return nil
		}
	}
	var nodes [2]int32
	for s, end := range []string{"source", "target"} {
		id := e.attribute(end)
		if id == "" {
			return fmt.Errorf("an edge has no %s", end)
		}
		var err error
		if nodes[s], _, err = g.builder.node(s, id, ""); err != nil {
			return err
		}
	}
	weight := math.NaN()
	if g.weight != "" {
		// As in NetworkX, an edge without a weight has weight 1.
		text := cmp.Or(e.data[g.weight], g.defaults[g.weight], "1")
		var ok bool
		if weight, ok = table.ParseNumber(text); !ok {
			return fmt.Errorf("the weight %s is not a finite number; --weight-column none ignores the weights", tally.Quote(text))
		}
	}
	if !g.builder.unusable(nodes) {
		g.builder.add(nodes[0], nodes[1], weight)
	}
	return nil
}
