package output

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

type object = map[string]any

// An aspect is one of the named lists that make up a CX2 file.
type aspect struct {
	name    string
	count   int
	element func(i int) any
}

func single(name string, element object) aspect {
	return aspect{name, 1, func(int) any { return element }}
}

// writeCX2 writes version 2 of the Cytoscape Exchange format, an element a line.
func writeCX2(w io.Writer, r Result) error {
	g := newGraph(r)
	aspects := []aspect{
		single("attributeDeclarations", object{
			"networkAttributes": object{"name": object{"d": "string"}},
			"nodes":             g.nodeAttributes.declarations(),
			"edges":             g.edgeAttributes.declarations(),
		}),
		single("networkAttributes", object{"name": "ppilab"}),
		{"nodes", len(g.nodes), func(i int) any { return object{"id": i, "v": g.nodeAttributes.values(i)} }},
		{"edges", len(g.edges), func(i int) any {
			return object{"id": i, "s": g.edges[i].A, "t": g.edges[i].B, "v": g.edgeAttributes.values(i)}
		}},
		single("visualProperties", cx2Style(r)),
	}
	metaData := aspect{"metaData", len(aspects), func(i int) any { return object{"name": aspects[i].name, "elementCount": aspects[i].count} }}
	status := single("status", object{"error": "", "success": true})

	text := bufio.NewWriter(w)
	encoder := json.NewEncoder(text)
	fmt.Fprint(text, `[{"CXVersion":"2.0","hasFragments":false}`)
	for _, aspect := range slices.Concat([]aspect{metaData}, aspects, []aspect{status}) {
		fmt.Fprintf(text, ",\n{%q:[\n", aspect.name)
		for i := range aspect.count {
			if i > 0 {
				fmt.Fprint(text, ",")
			}
			if err := encoder.Encode(aspect.element(i)); err != nil {
				return err
			}
		}
		fmt.Fprint(text, "]}")
	}
	fmt.Fprint(text, "]\n")
	return text.Flush()
}

func (a attributes) declarations() object {
	declared := object{}
	for _, attribute := range a {
		declared[attribute.name] = object{"d": attribute.kind}
	}
	return declared
}

func (a attributes) values(i int) object {
	values := object{}
	for _, attribute := range a {
		if value := attribute.value(i); value != nil {
			values[attribute.name] = value
		}
	}
	return values
}

// cx2Style draws predicted edges dashed and orange, as the report does.
func cx2Style(r Result) object {
	label := "name"
	if r.GeneNames != nil {
		label = "gene_name"
	}
	ifPredicted := func(look string) object {
		return object{"type": "DISCRETE", "definition": object{"attribute": "interaction", "type": "string", "map": []object{{"v": predictedEdge, "vp": look}}}}
	}
	edgeMapping := object{}
	if r.Data != nil {
		edgeMapping = object{"EDGE_LINE_COLOR": ifPredicted("#D55E00"), "EDGE_LINE_STYLE": ifPredicted("dashed")}
	}
	return object{
		"default": object{
			"network": object{"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
			"node":    object{"NODE_SHAPE": "ellipse", "NODE_WIDTH": 30, "NODE_HEIGHT": 30, "NODE_BACKGROUND_COLOR": "#BBDCF0"},
			"edge":    object{"EDGE_LINE_COLOR": "#9AA7B4", "EDGE_LINE_STYLE": "solid", "EDGE_WIDTH": 2},
		},
		"nodeMapping": object{"NODE_LABEL": object{"type": "PASSTHROUGH", "definition": object{"attribute": label, "type": "string"}}},
		"edgeMapping": edgeMapping,
	}
}
