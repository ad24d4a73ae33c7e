package source

import (
	"regexp"

	"github.com/ppilab/ppilab/interfaces"
)

// signatureSize is how much of a file's start tells a format that is not read.
const signatureSize = 2048

func viaNetworkX(read string) string {
	return "; convert it in Python, with: import networkx as nx; nx.write_graphml(" + read + `, "network.graphml")`
}

// foreign lists what arrives in place of data that is read, by how it begins.
// A byte that is no UTF-8 matches a dot.
var foreign = []struct {
	start *regexp.Regexp
	what  string
}{
	{regexp.MustCompile(`(?is)^\s*(<[?!][^>]*>\s*)*<(!doctype html|html|head|body)\b`), "a web page, not data; its download may have failed or moved"},
	{regexp.MustCompile(`^version https://git-lfs`), "a Git LFS pointer, not data; run git lfs pull"},
	{regexp.MustCompile(`^\{\\rtf`), "rich text; save it as plain text"},
	{regexp.MustCompile(`^%PDF-`), "a PDF document; look for the table as a workbook or as text"},
	{regexp.MustCompile(`^(BZh\d1AY|.7zXZ\x00|7z..'\x1c|\(./.[\x00-\x08$d])`), "packed with something other than gzip or zip; unpack it first"},
	{regexp.MustCompile(`^..\x11.{1,3}\x1a.\x00`), "an old Excel workbook (.xls), or one with a password; save it as .xlsx without one"},
	{regexp.MustCompile(`^.HDF\n\x1a`), "HDF5, which ppilab does not read; convert it in Python, as for UniProt's per-protein.h5 with: " +
		`import h5py, numpy; f = h5py.File(PATH); numpy.savez("vectors.npz", names=list(f), vectors=[f[name][:] for name in f])`},
	{regexp.MustCompile(`^.NUMPY`), `one NumPy array, without names; save both with numpy.savez("vectors.npz", names=names, vectors=matrix)`},
	{regexp.MustCompile(`^\x{FFFD}[\x04\x05]\x{FFFD}`), "a Python pickle; write a table with to_parquet or to_csv, or a graph with nx.write_graphml"},
	{regexp.MustCompile(`^#.*\n# GMT .*\n#.*\n(\S+ 0\n)*\S+ \d+\n\S+ \{`), "NetworkX's multiline adjacency list, which ppilab does not read" +
		viaNetworkX("nx.read_multiline_adjlist(PATH)")},
	{regexp.MustCompile(`^(RD[AX]\d\n)?X\n\x00\x00\x00[\x02\x03]`), "R's own format; write the table with write.csv"},
	{regexp.MustCompile(`(?i)^%%MatrixMarket`), "Matrix Market, which ppilab does not read, and which numbers its proteins" +
		viaNetworkX("nx.relabel_nodes(nx.from_scipy_sparse_array(scipy.io.mmread(PATH)), dict(enumerate(NAMES)))")},
	{regexp.MustCompile(`(?i)^(\s*(%|\*network).*\n)*\s*\*vertices\s+\d`), "Pajek's format, which ppilab does not read" + viaNetworkX("nx.read_pajek(PATH)")},
	{regexp.MustCompile(`^(\s*(#|Creator\b|Version\b).*\n)*\s*graph\s*\[`), "GML, which ppilab does not read" + viaNetworkX("nx.read_gml(PATH)")},
	{regexp.MustCompile(`^\s*(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{\s`), "Graphviz's DOT, which ppilab does not read" + viaNetworkX("nx.nx_pydot.read_dot(PATH)")},
	{regexp.MustCompile(`(?s)^\s*(<[?!][^>]*>\s*)*<gexf`), "GEXF, which ppilab does not read" + viaNetworkX("nx.read_gexf(PATH)")},
	{regexp.MustCompile(`(?s)^\s*(<[?!][^>]*>\s*)*<graph\s`), "XGMML, which ppilab does not read; export the network from Cytoscape as CX2 or GraphML"},
	{regexp.MustCompile(`(?s)^\s*(<[?!][^>]*>\s*)*<entrySet`), "PSI-MI XML, which ppilab does not read; the same database offers MITAB"},
	{regexp.MustCompile(`(?s)^\s*\{.*"elements"\s*:\s*\{`), "Cytoscape.js JSON, which ppilab does not read" + viaNetworkX("nx.cytoscape_graph(json.load(open(PATH)))")},
	{regexp.MustCompile(`^\s*\{\s*"directed"\s*:`), "NetworkX's node-link JSON, which ppilab does not read" + viaNetworkX("nx.node_link_graph(json.load(open(PATH)))")},
}

// refuseForeign names the format of a file that is not read.
func (s *Source) refuseForeign(head []byte) error {
	for _, format := range foreign {
		if format.start.Match(head[:min(len(head), signatureSize)]) {
			return interfaces.Invalidf("%s is %s", s.Name, format.what)
		}
	}
	return nil
}
