package input_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/interfaces"
)

func TestAnAccessionThatTwoGenesShareStandsForBoth(t *testing.T) {
	aliases := file(t, "#string_protein_id\talias\tsource\n9.G1\tP90001\tAC\n9.G2\tP90001\tAC\n9.G3\tP90002\tAC\n9.G1\tH4\tname\n9.G2\tH4\tname\n")
	loaded := load(t, input.Request{
		Networks: []string{file(t, "9.G1 9.G3\n9.G2 9.G3\n")}, Aliases: []string{aliases}, NoSearch: true,
		Inputs: input.Paths{
			interfaces.Known: {file(t, "P90001 P90002\n")}, interfaces.GO: {file(t, "P90001\tGO:0000001\n")},
			interfaces.Sequences: {file(t, ">sp|P90001|H4\nMKW\n")}, interfaces.GivenVectors: {file(t, "P90001 0.5 1.5\n")},
			interfaces.Evidence: {file(t, "a,b,iptm\nP90001,P90002,0.8\n")}, interfaces.BLAST: {file(t, "qseqid,sseqid,bitscore\nP90001,P90002,50\n")},
		},
	})
	data := loaded.Dataset
	equal(t, fmt.Sprint(data.Complexes[0].Members, data.Terms[interfaces.GO].Direct, data.Sequences[interfaces.Sequences]), "[0 1 2] [[0] [0] []] [MKW MKW ]")
	equal(t, profilesOf(data, interfaces.GivenVectors), "[] 9.G1[0.5 1.5] 9.G2[0.5 1.5]")
	equal(t, brief(t, networks.PairTable(data.Proteins, data.Pairs[interfaces.BLAST], "bits")), "9.G1 9.G3 50; 9.G2 9.G3 50")
	equal(t, fmt.Sprint(data.Tables[interfaces.Evidence].Pairs, must(loaded.Proteins("P90001"))), "[{0 2} {1 2}] [0 1]")
	listed := must(loaded.Pairs(t.Context(), file(t, "a,b,note\nP90001,P90002,x\n9.G1,9.G2,y\n")))
	equal(t, brief(t, append(listed.Names, listed.Others...)), "9.G1 9.G3 x; 9.G2 9.G3 x; 9.G1 9.G2 y")
	_, err := loaded.Proteins("H4")
	refused(t, err, "several proteins")

	byAccession := load(t, input.Request{Networks: []string{file(t, "P90001 P90002\n")}, Aliases: []string{aliases}})
	protein, err := byAccession.Proteins("9.G2")
	equal(t, fmt.Sprint(protein, err), "[0] <nil>")
}

func TestIdentifiersInsideLongerNames(t *testing.T) {
	loaded := load(t, input.Request{Networks: []string{file(t,
		"DIP-1N|refseq:NP_001.2|uniprotkb:P90001\tsp|P90002-3|BB2_HUMAN\nDIP-7N|refseq:NP_007\tsp|P90002|BB2_HUMAN\n")}})
	equal(t, len(loaded.Dataset.Proteins), 3)
	for name, want := range map[string]int32{"P90001": 0, "NP_001": 0, "DIP-1N": 0, "NP_007": 1, "P90002": 2, "DIP-9N|uniprotkb:P90002": 2} {
		protein, err := loaded.Proteins(name)
		equal(t, fmt.Sprint(name, protein, err), fmt.Sprint(name, []int32{want}, nil))
	}
}

func TestGroupsAndFloatsJoinInAnyFile(t *testing.T) {
	r := input.Request{Networks: []string{file(t, "7157 P90001\n")}}
	r.Add(interfaces.Expression, file(t, "gene,heat,cold\n7157.0,1,2\nP90001-2;P90009,2,1\n"))
	equal(t, profilesOf(load(t, r).Dataset, interfaces.Expression), "[] 7157[1 2] P90001[2 1]")
}

func TestAliasesMergeTheNamesOfOneProtein(t *testing.T) {
	const network = "STK3_HeLa A 0.5\nSTK3_293T A 0.9\nSTK3_293T STK3_HeLa 1\nSTK3 B 0.2\n"
	for _, c := range []struct{ network, aliases, want string }{
		{network, "STK3 STK3_HeLa\nSTK3 STK3_293T\n", "A STK3 0.9; B STK3 0.2"},
		{network, "STK3_HeLa STK3\nSTK3_293T STK3\n", "A STK3 0.9; B STK3 0.2"},
		{"STK3_HeLa A\nSTK3_293T B\n", "STK3 STK3_HeLa\nSTK3 STK3_293T\n", "A STK3 1; B STK3 1"},
		{"9.G1 A\nAA1 B\nP90001 C\n", "#string_protein_id\tpreferred_name\n9.G1\tAA1\n", "A AA1 1; AA1 B 1; C P90001 1"},
		// Two genes of one accession, and a gene whose old name is another's own.
		{"G1 A\nG2 A\n", "G1 P90001\nG2 P90001\n", "A G1 1; A G2 1"},
		{"RNMT MET\n", "RNMT MET\nMET HGFR\n", "MET RNMT 1"},
	} {
		data := load(t, input.Request{Networks: []string{file(t, c.network)}, Aliases: []string{file(t, c.aliases)}}).Dataset
		equal(t, edgesOf(data, data.Network), c.want)
	}
}

func TestGeneNamesStandBesideTheIDs(t *testing.T) {
	r := input.Request{Networks: []string{file(t, "P90001 P90002\nP90002 P90003\n")}}
	equal(t, len(load(t, r).GeneNames()), 0)
	r.GeneNames = file(t, "H4\tP90001\nH4\tP90002\n")
	loaded := load(t, r)
	equal(t, fmt.Sprint(loaded.Dataset.Proteins, loaded.GeneNames()), "[P90001 P90002 P90003] [H4 H4 ]")
	r.GeneNames, r.Aliases = "", []string{file(t, "#string_protein_id\tpreferred_name\n9.P90001\tAA1\n9.P90003\tCC3\n")}
	equal(t, fmt.Sprint(load(t, r).GeneNames()), "[AA1  CC3]")
}

// cliques returns 40 cliques of five, and as many pairs between them, with the given weights.
func cliques(weight func(inside bool, row int) float64) string {
	var text strings.Builder
	for a, row := 0, 0; a < 200; a++ {
		for b := a + 1; b/5 == a/5; b++ {
			fmt.Fprintf(&text, "N%d N%d %g\nN%d N%d %g\n", a, b, weight(true, row), a, (a+5*(b%5)*(b%5)+10)%200, weight(false, row+1))
			row += 2
		}
	}
	return text.String()
}

func TestWeightsAreCheckedAgainstSharedPartners(t *testing.T) {
	noise := func(_ bool, row int) float64 { return float64(1+row*row%101) / 1000 }
	signal := func(better bool) string {
		return file(t, cliques(func(inside bool, row int) float64 {
			return noise(inside, row) + map[bool]float64{better: 0.5}[inside]
		}))
	}
	confidences, pValues := signal(true), signal(false)
	equal(t, load(t, input.Request{Networks: []string{confidences}}).Dataset.Network.Weighted(), true)

	_, err := input.Load(t.Context(), input.Request{Networks: []string{pValues}})
	refused(t, err, "run backwards", "--weight-order smaller")
	_, err = input.Load(t.Context(), input.Request{Networks: []string{confidences, pValues}})
	refused(t, err, "--weight-order auto,smaller")
	flipped := load(t, input.Request{Networks: []string{pValues}, WeightOrder: []string{"smaller"}})
	n0, n1, n15 := must(flipped.Proteins("N0"))[0], must(flipped.Proteins("N1"))[0], must(flipped.Proteins("N15"))[0]
	equal(t, flipped.Dataset.Network.At(n0, n1) > flipped.Dataset.Network.At(n0, n15), true)

	r := input.Request{Networks: []string{file(t, cliques(noise))}}
	loaded := load(t, r)
	equal(t, loaded.Dataset.Network.Weighted(), false)
	mentions(t, loaded.Notes, "say nothing", "--weight-order larger")
	r.WeightOrder = []string{"larger"}
	equal(t, load(t, r).Dataset.Network.Weighted(), true)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
