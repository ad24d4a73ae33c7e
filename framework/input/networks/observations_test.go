package networks

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

func readText(t *testing.T, text string, o Options) *Network {
	t.Helper()
	src, err := source.New(t.Context(), "file", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	defer src.Close()
	r, err := table.Open(src)
	if err != nil {
		t.Fatal(err)
	}
	network, err := Read(r, o)
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func (n *Network) spell(pairs []interfaces.Pair) string {
	var words []string
	for _, pair := range pairs {
		words = append(words, n.Proteins[pair.A]+">"+n.Proteins[pair.B])
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestBaitsAndStudiesOfAPlainTable(t *testing.T) {
	n := readText(t, "prey,bait,pmid\nAA1,BB1,20\nBB1,AA1,10\nAA1,CC1,20\nAA1,CC1,20\nDD1,DD1,30\n", Options{})
	expect(t, n.spell(n.Baits.Pairs), "AA1>BB1 BB1>AA1 CC1>AA1")
	expect(t, n.spell(n.Studies.Pairs), "AA1>BB1 AA1>BB1 AA1>CC1")
	expect(t, n.Studies.Columns, "[{study [0 1 1] [10 20]}]")
	expect(t, readText(t, "AA1\tBB1\n", Options{}).Baits, "<nil>")
}

func TestBaitsOfCuratedCollections(t *testing.T) {
	biogrid := "BioGRID ID Interactor A,BioGRID ID Interactor B,Official Symbol Interactor A,Official Symbol Interactor B," +
		"Organism ID Interactor A,Organism ID Interactor B,Experimental System,Experimental System Type,Publication Source\n" +
		"2,1,BB1,AA1,9606,9606,Affinity Capture-MS,physical,PUBMED:7\n3,1,CC1,AA1,9606,9606,Co-fractionation,physical,DOI:10.1/x\n"
	n := readText(t, biogrid, Options{})
	expect(t, n.spell(n.Baits.Pairs), "BB1>AA1")
	expect(t, n.Studies.Columns[0].Labels, "[7 DOI:10.1/x]")

	mitab := "uniprotkb:P00001\tuniprotkb:P00002" + strings.Repeat("\t-", 6) + "\timex:IM-1|pubmed:7\ttaxid:9606\ttaxid:9606" + strings.Repeat("\t-", 7) +
		"\tpsi-mi:\"MI:0498\"(prey)\tpsi-mi:\"MI:0496\"(bait)\n"
	n = readText(t, mitab, Options{})
	expect(t, n.spell(n.Baits.Pairs), "P00002>P00001")
	expect(t, n.Studies.Columns[0].Labels, "[7]")
}

func TestLabelsGiveNegatives(t *testing.T) {
	for _, header := range []string{"", "protein_a,protein_b,edge_label\n", "protein_a,protein_b,target\n", "source,target,y\n"} {
		text := header + "AA1,BB1,1\nDD1,AA1,0\nBB1,CC1,1\nCC1,AA1,0\n"
		n := readText(t, text, Options{KeepNegatives: true})
		expect(t, n.spell(n.Negatives), "AA1>CC1 AA1>DD1")
		expect(t, n.Graph.EdgeCount(), "2")
		expect(t, readText(t, text, Options{}).Proteins, "[AA1 BB1 CC1]")
	}
}

func TestScoresOfAnySignKeepTheirOrder(t *testing.T) {
	signed := readText(t, "AA1 BB1 -2.5\nAA1 CC1 0\n", Options{})
	expect(t, signed.Graph.Weights(0), "[0.5 1]")
	expect(t, signed.Table().Values("weight"), "[-2.5 0]")

	reversed := readText(t, "AA1 BB1 0.04\nAA1 CC1 0\nCC1 AA1 0.5\n", Options{SmallerIsBetter: true})
	expect(t, reversed.Graph.Weights(0), "[0.5 1]")
	expect(t, reversed.Table().Values("weight"), "[0.04 0]")
}
