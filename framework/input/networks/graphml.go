package networks

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/interfaces"
)

// MaxDepth limits the nesting of GraphML's elements. yEd's drawings reach about 15.
const MaxDepth = 100

func isGraphML(src *source.Source) bool {
	return strings.HasPrefix(strings.TrimSpace(src.Head()), "<") && strings.Contains(src.Head(), "<graphml")
}

// An element is an open XML element, with the attributes that GraphML needs of it.
type element struct{ name, id, key, domain string }

func attributeOf(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// graphML is the state of decoding one document.
type graphML struct {
	*graph
	open []element
	text []byte            // of the innermost element
	keys map[string]string // the attributes' names, by id
}

func (g *graph) decodeGraphML(src *source.Source) error {
	document, tokens := &graphML{graph: g, keys: map[string]string{}}, src.Tokens()
	decoder := xml.NewDecoder(tokens)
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
	for ; ; tokens.Mark() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return src.Explain(err)
		}
		if err := document.take(token); err != nil {
			line, _ := decoder.InputPos()
			return interfaces.Invalidf("%s, line %d: %w", src.Name, line, err)
		}
	}
}

func (g *graphML) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return g.begin(token)
	case xml.CharData:
		if len(g.text) <= names.MaxLength { // a longer value is neither a name nor a number
			g.text = append(g.text, token...)
		}
	case xml.EndElement:
		closed := g.open[len(g.open)-1]
		g.open = g.open[:len(g.open)-1]
		return g.end(closed, strings.TrimSpace(string(g.text)))
	}
	return nil
}

func (g *graphML) begin(tag xml.StartElement) (err error) {
	if len(g.open) == MaxDepth {
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
	}
	if last := len(g.open) - 1; last >= 0 && g.open[last].name == "NodeLabel" { // its text comes before its layout
		if err := g.end(g.open[last], strings.TrimSpace(string(g.text))); err != nil {
			return err
		}
	}
	e := element{name: tag.Name.Local, id: attributeOf(tag, "id"), key: attributeOf(tag, "key"), domain: attributeOf(tag, "for")}
	g.open, g.text = append(g.open, e), g.text[:0]
	switch e.name {
	case "key":
		if len(g.keys) < mostVerdicts {
			g.keys[e.id] = cmp.Or(attributeOf(tag, "attr.name"), e.id)
		}
	case "node":
		_, err = g.node(e.id)
	case "edge":
		err = g.addEdge(attributeOf(tag, "source"), attributeOf(tag, "target"))
	case "hyperedge":
		g.hyperedges++
	}
	return err
}

// end gives an element's text to the key, node or edge that encloses it.
func (g *graphML) end(e element, text string) error {
	for _, owner := range slices.Backward(g.open) {
		switch {
		case owner.name == "key" && e.name == "default" && owner.domain != "node" && owner.domain != "graph":
			if a := g.attribute(g.keys[owner.id]); a != nil {
				a.fallback = text
			}
		case owner.name == "node" && e.name == "data":
			return g.describe(owner.id, g.keys[e.key], text)
		case owner.name == "node" && e.name == "NodeLabel": // yEd keeps the name in the drawing
			return g.describe(owner.id, "label", text)
		case owner.name == "edge" && e.name == "data":
			g.set(len(g.edges)-1, g.keys[e.key], text)
		case e.name == "NodeLabel":
			continue
		}
		break
	}
	return nil
}
