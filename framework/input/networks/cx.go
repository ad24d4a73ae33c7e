package networks

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// CX, NDEx's format, is a list of fragments. Each holds some elements of one aspect, such as the nodes.
var cxStart = regexp.MustCompile(`^\s*\[\s*\{\s*"(CXVersion"|hasFragments"|(numberVerification|metaData|@context|networkAttributes|nodes|edges)"\s*:\s*\[\s*\{)`)

func isCX(src *source.Source) bool { return cxStart.MatchString(src.Head()) }

// A cxElement is a node, an edge, an attribute or the status, in either version.
type cxElement struct {
	ID      json.Number `json:"@id"`
	ID2     json.Number `json:"id"`
	Source  json.Number `json:"s"`
	Target  json.Number `json:"t"`
	Name    string      `json:"n"`
	Stands  string      `json:"r"`
	Kind    string      `json:"i"`
	Owners  any         `json:"po"` // one id or several
	Value   any         `json:"v"`  // in version 2, all attributes by name
	Success *bool       `json:"success"`

	// Version 2 declares attributes, each with a default and a short name.
	Nodes map[string]cxDeclaration `json:"nodes"`
	Edges map[string]cxDeclaration `json:"edges"`
}

type cxDeclaration struct {
	Alias   string `json:"a"`
	Default any    `json:"v"`
}

// cx is the state of decoding one document.
type cx struct {
	*graph
	decoder              *json.Decoder
	tokens               *source.Tokens
	nodeNames, edgeNames map[string]string // of attributes, by their short ones
	// Version 1 refers to edges by id, and may give their attributes first.
	edgeIDs map[json.Number]int
	early   []cxElement
}

func (g *graph) decodeCX(src *source.Source) error {
	c := &cx{graph: g, tokens: src.Tokens(), nodeNames: map[string]string{}, edgeNames: map[string]string{}, edgeIDs: map[json.Number]int{}}
	c.decoder = json.NewDecoder(c.tokens)
	c.decoder.UseNumber()
	err := c.within('[', ']', func() error { return c.within('{', '}', c.fragment) })
	if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
		return src.Explain(interfaces.Invalidf("%s, at byte %d of its CX: %w", src.Name, c.decoder.InputOffset(), err))
	}
	for _, e := range c.early {
		c.setOwners(e)
	}
	return err
}

// within calls each until the bracket or brace closes.
func (c *cx) within(opening, closing json.Delim, each func() error) error {
	if err := table.Expect(c.decoder, opening); err != nil {
		return err
	}
	for ; c.decoder.More(); c.tokens.Mark() {
		if err := each(); err != nil {
			return err
		}
	}
	return table.Expect(c.decoder, closing)
}

func (c *cx) fragment() error {
	aspect, err := c.decoder.Token()
	if err != nil {
		return err
	}
	skip := func() error { return c.decoder.Decode(new(json.RawMessage)) }
	if aspect == "CXVersion" || aspect == "hasFragments" {
		return skip()
	}
	take := map[json.Token]func(cxElement) error{
		"nodes": c.takeNode, "edges": c.takeEdge, "nodeAttributes": c.takeNodeAttribute, "edgeAttributes": c.takeEdgeAttribute,
		"attributeDeclarations": c.takeDeclarations, "status": takeStatus,
	}[aspect]
	return c.within('[', ']', func() error {
		if take == nil {
			return skip()
		}
		var e cxElement
		if err := c.decoder.Decode(&e); err != nil {
			return fmt.Errorf("%s: %w", aspect, err)
		}
		return take(e)
	})
}

func takeStatus(e cxElement) error {
	if e.Success != nil && !*e.Success {
		return errors.New("the server says that it failed to write the whole network; download it again")
	}
	return nil
}

func (c *cx) takeDeclarations(e cxElement) error {
	for name, declared := range e.Nodes {
		c.nodeNames[declared.Alias] = name
	}
	for _, name := range slices.Sorted(maps.Keys(e.Edges)) {
		c.edgeNames[e.Edges[name].Alias] = name
		if a := c.attribute(name); a != nil {
			a.fallback = table.JSONText(e.Edges[name].Default)
		}
	}
	return nil
}

func (c *cx) takeNode(e cxElement) error {
	id := string(cmp.Or(e.ID, e.ID2))
	err := cmp.Or(c.describe(id, "name", e.Name), c.describe(id, "represents", e.Stands))
	values, _ := e.Value.(map[string]any)
	for key, value := range values {
		err = cmp.Or(err, c.describe(id, cmp.Or(c.nodeNames[key], key), table.JSONText(value)))
	}
	return err
}

func (c *cx) takeEdge(e cxElement) error {
	edge := len(c.edges)
	if err := c.addEdge(string(e.Source), string(e.Target)); err != nil {
		return err
	}
	if e.ID != "" {
		c.edgeIDs[e.ID] = edge
		c.set(edge, "interaction", e.Kind)
	}
	values, _ := e.Value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		c.set(edge, cmp.Or(c.edgeNames[key], key), table.JSONText(values[key]))
	}
	return nil
}

func (e cxElement) owners() []any {
	if several, isList := e.Owners.([]any); isList {
		return several
	}
	return []any{e.Owners}
}

func (c *cx) takeNodeAttribute(e cxElement) (err error) {
	for _, id := range e.owners() {
		err = cmp.Or(err, c.describe(table.JSONText(id), e.Name, table.JSONText(e.Value)))
	}
	return err
}

func (c *cx) takeEdgeAttribute(e cxElement) error {
	if c.attribute(e.Name) == nil || c.setOwners(e) {
		return nil
	}
	if c.early = append(c.early, e); len(c.early) > maxEdges {
		return errTooManyEdges
	}
	return nil
}

// setOwners gives an attribute to its edges, and reports whether they have all been seen.
func (c *cx) setOwners(e cxElement) bool {
	for _, id := range e.owners() {
		edge, seen := c.edgeIDs[json.Number(table.JSONText(id))]
		if !seen {
			return false
		}
		c.set(edge, e.Name, table.JSONText(e.Value))
	}
	return true
}
