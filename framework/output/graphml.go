package output

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
)

// writeGraphML names each node by its protein. GraphML has no lists, so they are joined as in text files.
func writeGraphML(w io.Writer, r Result) error {
	g, text := newGraph(r), bufio.NewWriter(w)
	ids := make([]string, len(g.nodes))
	fmt.Fprint(text, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`+"\n")
	declareKeys(text, "node", g.nodeAttributes)
	declareKeys(text, "edge", g.edgeAttributes)
	fmt.Fprint(text, `<graph id="ppilab" edgedefault="undirected">`+"\n")
	for i, protein := range g.nodes {
		ids[i] = xmlText(protein)
		fmt.Fprintf(text, `<node id="%s">`, ids[i])
		writeData(text, "node", g.nodeAttributes, i)
		fmt.Fprint(text, "</node>\n")
	}
	for i, edge := range g.edges {
		fmt.Fprintf(text, `<edge source="%s" target="%s">`, ids[edge.A], ids[edge.B])
		writeData(text, "edge", g.edgeAttributes, i)
		fmt.Fprint(text, "</edge>\n")
	}
	fmt.Fprint(text, "</graph>\n</graphml>\n")
	return text.Flush()
}

func declareKeys(text io.Writer, element string, attributes attributes) {
	for key, attribute := range attributes {
		kind := attribute.kind
		if strings.HasPrefix(kind, "list_of_") {
			kind = "string"
		}
		fmt.Fprintf(text, `<key id="%s%d" for="%[1]s" attr.name="%[3]s" attr.type="%s"/>`+"\n", element, key, xmlText(attribute.name), kind)
	}
}

func writeData(text io.Writer, element string, attributes attributes, i int) {
	for key, attribute := range attributes {
		value := attribute.value(i)
		if list, isList := value.([]string); isList {
			value = cell.Join(list)
		}
		if value != nil && value != "" {
			fmt.Fprintf(text, `<data key="%s%d">%s</data>`, element, key, xmlText(fmt.Sprint(value)))
		}
	}
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text))
	return escaped.String()
}
