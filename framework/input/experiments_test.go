package input_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// folder writes files, given as name and text in turn, and returns their paths.
func folder(t *testing.T, namesAndTexts ...string) (paths []string) {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(namesAndTexts); i += 2 {
		paths = append(paths, filepath.Join(dir, namesAndTexts[i]))
		if err := os.WriteFile(paths[i/2], []byte(namesAndTexts[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// rowsOf writes a table of pairs with names and labels, and "; " between rows.
func rowsOf(data *interfaces.Dataset, in interfaces.Input) string {
	table := data.Tables[in]
	if table == nil {
		return "none"
	}
	rows := make([]string, len(table.Pairs))
	for row, pair := range table.Pairs {
		rows[row] = data.Proteins[pair.A] + " " + data.Proteins[pair.B]
		for _, column := range table.Columns {
			if value := column.Values[row]; column.Labels != nil {
				rows[row] += " " + column.Labels[int(value)]
			} else {
				rows[row] += fmt.Sprintf(" %.3g", value)
			}
		}
	}
	return strings.Join(rows, "; ")
}

func edgesOf(data *interfaces.Dataset, network *interfaces.Sparse) string {
	var rows []string
	for edge := range network.Edges() {
		rows = append(rows, fmt.Sprintf("%s %s %.3g", data.Proteins[edge.A], data.Proteins[edge.B], edge.Weight))
	}
	return strings.Join(rows, "; ")
}

func profilesOf(data *interfaces.Dataset, in interfaces.Input) string {
	text := fmt.Sprint(data.Vectors[in].Groups)
	for p, name := range data.Proteins {
		if data.Vectors[in].Has(p) {
			text += fmt.Sprint(" ", name, data.Vectors[in].Row(p))
		}
	}
	return text
}

const (
	saintInter = "ip1\tAA1\tP90001\t30\nip1\tAA1\tP90002\t7\nip1\tAA1\tP90003\t0\nneg\tbare\tP90002\t2\n"
	saintBaits = "ip1\tAA1\tT\nneg\tbare\tC\n"
	saintPreys = "P90001\t310\tAA1\nP90002\t120\tBB2\nP90003\t99\tCC3\n"
)

func TestSAINTsFilesAreFoundHoweverTheyAreNamed(t *testing.T) {
	paths := folder(t, "inter.dat", saintInter, "bait.dat", saintBaits, "prey.dat", saintPreys)
	for way, r := range map[string]input.Request{
		"all three":      {Inputs: input.Paths{interfaces.Purifications: {paths[2], paths[0], paths[1]}}},
		"the folder":     {Inputs: input.Paths{interfaces.Purifications: {filepath.Dir(paths[0])}}},
		"one":            {Inputs: input.Paths{interfaces.Purifications: paths[:1]}},
		"as the network": {Networks: paths[:1]},
		"as networks":    {Networks: paths},
	} {
		t.Run(way, func(t *testing.T) {
			data := load(t, r).Dataset
			equal(t, rowsOf(data, interfaces.Purifications), "P90001 P90001 inter/AA1/ip1 30 0; P90001 P90002 inter/AA1/ip1 7 0; P90002 P90002 inter/bare/neg 2 1")
			equal(t, edgesOf(data, data.Network), "P90001 P90002 1")
			equal(t, rowsOf(data, interfaces.Baits), "P90001 P90002")
		})
	}
}

func TestPurifications(t *testing.T) {
	for text, want := range map[string]string{
		"bait,prey\nB,A\nB,D1;E1\nB,CON__P02768\n": "B A x/B/ NaN 0; B D1 x/B/ NaN 0",
		"B A 3\nB A 5\nD A 1\n":                    "B A x/B/ 5 0; D A x/D/ 1 0",
		"Experiment.ID\tReplicate\tBait\tPrey\tSpectral.Count\n7\tA\tB\tA\t4\n7\tB\tB\tA\t0\n8\tA\tGFP\tA\t1\n":     "A A x/GFP/8_A 1 1; B A x/B/7_A 4 0",
		"Bait Name,AP Name,Prey Name,SPC\nB_mutant,r1,A,4\nB_mutant,r1,B,9\nC,r2,A,1\n":                             "A A x/C/r2 1 1; B A x/B_mutant/r1 4 0; B B x/B_mutant/r1 9 0",
		"bait,prey,control\nCTRL,A,0\n,A,1\n":                                                                       "A A x// NaN 1; CTRL A x/CTRL/ NaN 0",
		"Protein IDs\tGene names\tLFQ intensity AA1_1\tLFQ intensity IgG_1\nP90001\tAA1\t9\t0\nP90002\tBB2\t5\t2\n": "P90001 P90001 x//AA1_1 9 0; P90001 P90002 x//AA1_1 5 0; P90002 P90002 x//IgG_1 2 1",
	} {
		data := load(t, input.Request{Inputs: input.Paths{interfaces.Purifications: folder(t, "x.txt", text)}}).Dataset
		equal(t, rowsOf(data, interfaces.Purifications), want)
	}
}

func TestRawCountsAreNoWeights(t *testing.T) {
	counts := folder(t, "x.csv", "bait,prey,spectral_count\nB,A,40\nB,D,2\n")
	loaded := load(t, input.Request{Networks: counts})
	equal(t, edgesOf(loaded.Dataset, loaded.Dataset.Network), "A B 1; B D 1")
	mentions(t, loaded.Notes, "read as --purifications")
	data := load(t, input.Request{Networks: counts, WeightColumn: "spectral_count"}).Dataset
	equal(t, edgesOf(data, data.Network), "A B 40; B D 2")
	equal(t, rowsOf(data, interfaces.Purifications), "none")
}

func TestPurificationsBesideANetworkAddProteinsAndNoInteractions(t *testing.T) {
	data := load(t, input.Request{Networks: []string{file(t, "A B\n")}, Inputs: input.Paths{interfaces.Purifications: {file(t, "bait,prey\nA,D\n")}}}).Dataset
	equal(t, fmt.Sprint(data.Proteins, edgesOf(data, data.Network)), "[A B D]A B 1")
}

func TestElution(t *testing.T) {
	long, wide := "protein_id,fraction_number,intensity\n", "[{x 4}] A[1 2 3 4]"
	for _, fraction := range []int{3, 1, 4, 2} {
		long += fmt.Sprintf("A,%d,%d\n", fraction, fraction)
	}
	for text, want := range map[string]string{
		long: wide,
		"protein,F1,F10,F2,F9,MW,note\nA,1,4,2,3,55,x\nB,0,0,0,0,12,y\n":                       wide,
		"protein,A11,A12,B1,B2\nA,1,2,3,4\n":                                                   wide,
		"protein,1,2,3,4\nP90001-2;P90009,1,,3,4\nP90001,0,0,9,0\n":                            "[{x 4}] P90001[1 NaN 3 4]",
		"Protein,Replicate,f1,f2,f3,f4\nA,2,5,6,7,8\nA,1,1,2,3,4\nB,2,1,0,0,0\n":               "[{x_1 4} {x_2 4}] A[1 2 3 4 5 6 7 8] B[NaN NaN NaN NaN 1 0 0 0]",
		"protein,1_rep1,1_rep2,2_rep1,2_rep2,3_rep1,3_rep2,4_rep1,4_rep2\nA,1,5,2,6,3,7,4,8\n": "[{x_rep1 4} {x_rep2 4}] A[1 2 3 4 5 6 7 8]",
		"Protein IDs\tMajority protein IDs\tPeptides F1\tIntensity\tIntensity F1\tIntensity F10\tIntensity F2\tIntensity F3\tLFQ intensity F1\tReverse\tid\n" +
			"A1;B1\tA\t7\t10\t1\t4\t2\t3\t9\t\t0\nD\tD\t1\t4\t1\t1\t1\t1\t1\t+\t1\n": wide,
		"Protein.Group\tProtein.Names\tGenes\tN.Sequences\tD:\\2024\\SEC_F4_77.raw\tD:\\2024\\SEC_F1_78.raw\tD:\\2024\\SEC_F2_79.raw\tD:\\2024\\SEC_F3_80.raw\n" +
			"A\t\t\t12\t4\t1\t2\t3\n": wide,
	} {
		data := load(t, input.Request{Inputs: input.Paths{interfaces.Elution: folder(t, "x.txt", text)}}).Dataset
		equal(t, profilesOf(data, interfaces.Elution), want)
		equal(t, data.Network.EdgeCount(), 0)
	}
}

func TestProteinGroupsJoinAcrossRunsAndToKnownComplexes(t *testing.T) {
	runs := folder(t, "a.csv", "protein,1,2,3,4\nA1;B1,1,1,1,1\nD1;E1,2,2,2,2\nPIP1;2,3,3,3,3\n", "b.csv", "protein,1,2,3,4\nB1;A1,4,4,4,4\nD1,5,5,5,5\nE1,6,6,6,6\n")
	data := load(t, input.Request{Inputs: input.Paths{interfaces.Elution: runs, interfaces.Known: {file(t, "B1 D1 E1\n")}}}).Dataset
	equal(t, profilesOf(data, interfaces.Elution),
		"[{a 4} {b 4}] A1[1 1 1 1 4 4 4 4] D1[2 2 2 2 5 5 5 5] E1[NaN NaN NaN NaN 6 6 6 6] PIP1;2[3 3 3 3 NaN NaN NaN NaN]")
	equal(t, fmt.Sprint(data.Names(data.Complexes[0].Members)), "[A1 D1 E1]")
}

func TestTheFlagThatARefusalNamesSettlesTheColumns(t *testing.T) {
	r := input.Request{Inputs: input.Paths{interfaces.Purifications: folder(t, "x.csv", "hit,tagged,notes\nA,B,weak\n")}}
	_, err := input.Load(t.Context(), r)
	refused(t, err, "--columns purifications=BAIT,PREY")
	r.Columns = []string{"purifications=tagged", "hit"}
	equal(t, rowsOf(load(t, r).Dataset, interfaces.Purifications), "B A x/B/ NaN 0")

	r = input.Request{Inputs: input.Paths{interfaces.Elution: folder(t, "x.csv", "protein,slot,area\nA,s1,1\nA,s2,2\nA,s4,4\nA,s3,3\n")}}
	_, err = input.Load(t.Context(), r)
	refused(t, err, "--columns elution=PROTEIN,FRACTION,VALUE")
	r.Columns = []string{"elution=1", "2", "3"}
	equal(t, profilesOf(load(t, r).Dataset, interfaces.Elution), "[{x 4}] A[1 2 3 4]")

	data := dataBeside(t, input.Request{Columns: []string{"evidence=3", "1", "4"}}, interfaces.Evidence, file(t, "B\t7\tA\t0.5\n"))
	equal(t, rowsOf(data, interfaces.Evidence), "A B 0.5")
}

func TestInspectKnowsExperimentsAndWritesWhatIsReadBack(t *testing.T) {
	for _, c := range []struct{ text, format, want string }{
		{"bait,prey,spc\nB,A,4\nB,D,0\n", "purifications", "B A false 4"},
		{"Protein.Group\tGenes\tf1\tf2\tf3\nA1;B1\tG\t1\t0\t3\n", "dia-nn", "A1 1 0 3"},
		{">A first\nMKWLEPQMKWLEPQMKWLEPQ*\n", "fasta", "A MKWLEPQMKWLEPQMKWLEPQ"},
	} {
		content := must(inspectText(t, "x", c.text, input.Request{}))
		equal(t, content.Format()+": "+brief(t, content.Table()), c.format+": "+c.want)
		var written strings.Builder
		if err := output.WriteTSV(&written, content.Table()); err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, must(inspectText(t, "x", written.String(), input.Request{Format: c.format})).Table()), c.want)
	}
}

// FuzzExperiments gives any text to each of the readers that joins or adds proteins.
func FuzzExperiments(f *testing.F) {
	inputs := []interfaces.Input{interfaces.Purifications, interfaces.Elution, interfaces.Evidence, interfaces.Sequences, interfaces.Baits}
	for _, seed := range []string{
		saintInter, saintBaits, "bait,prey,count,control\nA,B,1,T\n", "protein,rep,F1,F2,F3,F4\nA1;B1,1,1,,3,4\nA,2,0,1,0,0\n", "protein,fraction,value\nA,1,1\n",
		"Protein IDs\tIntensity A_1\tIntensity ctrl\nA\t1\t2\n", "a,b,x,y\nA,B,1,\n", "protein1 protein2 fusion combined_score\nA B 1 900\n", ">A GN=B\nmk*w\n",
	} {
		for choice := range inputs {
			f.Add(seed, uint8(choice))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		_, err := beside(t, input.Request{NoSearch: true}, inputs[int(choice)%len(inputs)], file(t, text))
		if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Fatal(err)
		}
	})
}

func TestExperimentsThatAreRefused(t *testing.T) {
	for says, inputs := range map[string]input.Paths{
		"line 2: an abundance cannot be negative": {interfaces.Elution: {file(t, "protein,1,2,3,4\nA,1,-2,3,4\n")}},
		"a profile needs at least 4":              {interfaces.Elution: {file(t, "protein,f1,f2\nA,1,2\n")}},
		"its rows are peptides":                   {interfaces.Elution: {file(t, "Protein.Group\tPrecursor.Id\ta\tb\nA\tPEPTIDE2\t1\t2\n")}},
		"give SAINT's interaction file":           {interfaces.Purifications: {file(t, saintBaits)}},
		`lacks its purifications "neg"`:           {interfaces.Purifications: {file(t, saintInter), file(t, "ip1\tAA1\tT\n")}},
		"they are named differently":              {interfaces.Purifications: {file(t, saintInter), file(t, saintBaits)}},
		"already scored":                          {interfaces.Purifications: {sample("saint.tsv")}},
		"line 2: column \"count\" holds \"-1\"":   {interfaces.Purifications: {file(t, "bait,prey,count\nA,B,-1\n")}},
		"no bait has a prey":                      {interfaces.Purifications: {file(t, "bait,prey\nGFP,B\n")}},
		`"s1" names no bait`:                      {interfaces.Purifications: {file(t, "protein,s1,s2\nA,1,2\nB,2,1\n")}},
	} {
		_, err := input.Load(t.Context(), input.Request{Inputs: inputs})
		refused(t, err, says)
	}
}
