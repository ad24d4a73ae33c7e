package demo

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// The names of the files that [WriteFiles] makes.
const (
	networkFile    = "network.tsv"
	complexesFile  = "complexes.gmt"
	goFile         = "go.tsv"
	ontologyFile   = "ontology.obo"
	domainsFile    = "domains.tsv"
	expressionFile = "expression.tsv"
	vectorsFile    = "vectors.tsv"
	blastFile      = "blast.tsv"
	geneNamesFile  = "gene-names.tsv"
	knownFile      = "known.gmt"
	pulldownsFile  = "pulldowns.tsv"
	elutionFile    = "elution.tsv"
	sparseFile     = "sparse.tsv"
	relativeFile   = "relative.tsv"
	orthologsFile  = "orthologs.tsv"
	noticeFile     = "SYNTHETIC.txt"
)

// The map of a little-studied organism has one interaction in so many.
const sparseEvery = 4

const notice = "These files are synthetic: `ppilab demo` generated them, and overwrites them when it runs again.\n"

// WriteFiles saves a synthetic interactome of so many proteins as users' files look. The folder must be
// new, empty, or one that it has written before.
func WriteFiles(folder string, proteins int, seed uint64) error {
	data := synthetic.Interactome(proteins, seed)
	present, _ := os.ReadDir(folder)
	if _, err := os.Stat(filepath.Join(folder, noticeFile)); len(present) > 0 && err != nil {
		return interfaces.Invalidf("%s holds other files; choose a new folder with -o", folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return interfaces.Invalidf("%w; choose another folder with -o", err)
	}
	for _, file := range [][2]string{{noticeFile, notice}, {ontologyFile, ontology(data.Terms[interfaces.GO].Terms)}, {blastFile, hits(data)}} {
		if err := output.WriteFile(filepath.Join(folder, file[0]), func(w io.Writer) error {
			_, err := io.WriteString(w, file[1])
			return err
		}); err != nil {
			return err
		}
	}
	experiments := synthetic.WithEveryInput(data, seed)
	network := networks.PairTable(data.Proteins, data.Network, "weight")[:2]
	relativeNetwork, orthologs := relative(experiments)
	for name, table := range map[string]interfaces.Table{
		networkFile:    network,
		complexesFile:  planted(data),
		knownFile:      planted(halfKnown(data)),
		sparseFile:     sparse(network, sparseEvery),
		pulldownsFile:  pulldowns(experiments),
		elutionFile:    elution(experiments),
		relativeFile:   relativeNetwork,
		orthologsFile:  orthologs,
		geneNamesFile:  geneNames(data),
		goFile:         annotations(data, interfaces.GO, "term"),
		domainsFile:    annotations(data, interfaces.Domains, "domain"),
		expressionFile: {{Name: "protein", Values: data.Proteins}, {Name: "condition", Values: data.Vectors[interfaces.Expression]}},
		vectorsFile:    {{Name: "protein", Values: data.Proteins}, {Name: "vector", Values: data.Vectors[interfaces.GivenVectors]}},
	} {
		if err := output.Write(filepath.Join(folder, name), table, nil); err != nil {
			return err
		}
	}
	return nil
}

// halfKnown leaves out half of the planted complexes, so that there are new ones to find.
func halfKnown(data *interfaces.Dataset) *interfaces.Dataset {
	return data.WithComplexes(data.Complexes[:len(data.Complexes)/2])
}

func planted(data *interfaces.Dataset) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("complex", data.Complexes, func(c interfaces.Complex) string { return c.Name }),
		interfaces.ColumnOf("members", data.Complexes, func(c interfaces.Complex) []string { return data.Names(c.Members) }),
	}
}

// geneNames makes up symbols. The members of a planted complex share a stem, as those of real ones often do.
func geneNames(data *interfaces.Dataset) interfaces.Table {
	const letters = 26
	names := make([]string, len(data.Proteins))
	for p := range names {
		names[p] = fmt.Sprintf("ORF%d", p+1)
	}
	for c, planted := range slices.Backward(data.Complexes) {
		for i, member := range planted.Members {
			names[member] = fmt.Sprintf("SY%c%c%d", 'A'+c/letters, 'A'+c%letters, i+1)
		}
	}
	return interfaces.Table{{Name: "protein", Values: data.Proteins}, {Name: "gene_name", Values: names}}
}

func annotations(data *interfaces.Dataset, in interfaces.Input, heading string) interfaces.Table {
	var proteins, terms []string
	for protein, direct := range data.Terms[in].Direct {
		for _, term := range direct {
			proteins, terms = append(proteins, data.Proteins[protein]), append(terms, data.Terms[in].Terms[term].ID)
		}
	}
	return interfaces.Table{{Name: "protein", Values: proteins}, {Name: heading, Values: terms}}
}

// ontology hangs each term directly below the root of its aspect.
func ontology(terms []interfaces.Term) string {
	roots := map[string][2]string{
		"P": {"GO:0008150", "biological_process"},
		"F": {"GO:0003674", "molecular_function"},
		"C": {"GO:0005575", "cellular_component"},
	}
	var text strings.Builder
	text.WriteString("format-version: 1.2\n")
	for _, aspect := range []string{"P", "F", "C"} {
		fmt.Fprintf(&text, "\n[Term]\nid: %s\nname: %s\nnamespace: %[2]s\n", roots[aspect][0], roots[aspect][1])
	}
	for _, term := range terms {
		root := roots[term.Aspect]
		fmt.Fprintf(&text, "\n[Term]\nid: %s\nname: %s\nnamespace: %s\nis_a: %s\n", term.ID, term.Name, root[1], root[0])
	}
	return text.String()
}

// hits are in BLAST's twelve columns, of which only the bit score varies.
func hits(data *interfaces.Dataset) string {
	var text strings.Builder
	for hit := range data.Pairs[interfaces.BLAST].Edges() {
		fmt.Fprintf(&text, "%s\t%s\t50.0\t200\t100\t0\t1\t200\t1\t200\t1e-50\t%g\n", data.Proteins[hit.A], data.Proteins[hit.B], hit.Weight)
	}
	return text.String()
}
