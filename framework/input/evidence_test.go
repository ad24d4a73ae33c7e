package input_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// beside loads files for one input beside the network A-B-C-D.
func beside(t *testing.T, r input.Request, in interfaces.Input, paths ...string) (*input.Loaded, error) {
	r.Networks = []string{file(t, "A B\nB C\nC D\n")}
	r.Add(in, paths...)
	return input.Load(t.Context(), r)
}

func dataBeside(t *testing.T, r input.Request, in interfaces.Input, paths ...string) *interfaces.Dataset {
	t.Helper()
	loaded, err := beside(t, r, in, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Dataset
}

func headingsOf(table *interfaces.PairTable) (headings string) {
	for _, column := range table.Columns {
		headings += column.Name + " "
	}
	return strings.TrimSpace(headings)
}

func TestSeveralNetworks(t *testing.T) {
	paths := folder(t, "ms.tsv", "bait\tprey\tscore\nP90002\tP90001\t0.9\nP90002\tP90003\t0.2\n", "y2h.txt", "sp|P90001|AA1 P90002\nP90000 P90003\n")
	data := load(t, input.Request{Networks: paths}).Dataset
	equal(t, headingsOf(data.Tables[interfaces.Sources]), "ms y2h")
	equal(t, rowsOf(data, interfaces.Sources), "P90000 P90003 NaN 1; P90001 P90002 0.9 1; P90002 P90003 0.2 NaN")
	// Ranks of 3/4 and 1/4 in the first network, and of 1/2 in the second.
	equal(t, edgesOf(data, data.Network), "P90000 P90003 0.375; P90001 P90002 0.812; P90002 P90003 0.312")
	equal(t, rowsOf(data, interfaces.Baits), "P90002 P90001; P90002 P90003")
	equal(t, rowsOf(load(t, input.Request{Networks: paths[:1]}).Dataset, interfaces.Sources), "none")

	_, err := input.Load(t.Context(), input.Request{Networks: []string{paths[0], file(t, "AA1 BB2\n")}})
	refused(t, err, "hardly meet", "--aliases")
	joined := load(t, input.Request{Networks: []string{paths[0], file(t, "AA1 BB2\n")}, Aliases: []string{file(t, "AA1 P90001\nBB2 P90002\n")}})
	equal(t, fmt.Sprint(joined.Dataset.Proteins), "[P90001 P90002 P90003]")
}

func TestTheUnionDoesNotDependOnHowPairsAreSpreadOverFiles(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		row := rapid.Custom(func(rt *rapid.T) string {
			a := rapid.IntRange(0, 8).Draw(rt, "a")
			return fmt.Sprintf("N%d N%d\n", a, (a+rapid.IntRange(1, 8).Draw(rt, "step"))%9)
		})
		var paths, all []string
		for _, rows := range rapid.SliceOfN(rapid.SliceOfN(row, 1, 6), 2, 3).Draw(rt, "files") {
			paths, all = append(paths, file(t, strings.Join(rows, ""))), append(all, rows...)
		}
		several, one := load(t, input.Request{Networks: paths}).Dataset, load(t, input.Request{Networks: []string{file(t, strings.Join(all, ""))}}).Dataset
		if !slices.Equal(several.Proteins, one.Proteins) || !slices.Equal(several.Network.Index, one.Network.Index) || !slices.Equal(several.Network.Start, one.Network.Start) {
			rt.Fatalf("got %s, want the pairs of %s", edgesOf(several, several.Network), edgesOf(one, one.Network))
		}
	})
}

func TestAListOfBaitsDirectsTheirInteractions(t *testing.T) {
	equal(t, rowsOf(dataBeside(t, input.Request{}, interfaces.Baits, file(t, "bait\nB\n"), file(t, "A\n")), interfaces.Baits), "A B; B A; B C")
}

func TestEveryInputCanBeGivenTwice(t *testing.T) {
	none := input.Request{}
	tables := folder(t, "heat.csv", "gene,a,b\nA,1,2\nB,2,1\n", "cold.csv", "gene,a,b\nB,3,4\nC,4,3\n")
	equal(t, profilesOf(dataBeside(t, none, interfaces.Expression, tables...), interfaces.Expression), "[{heat 2} {cold 2}] A[1 2 NaN NaN] B[2 1 3 4] C[NaN NaN 4 3]")
	equal(t, profilesOf(dataBeside(t, none, interfaces.GivenVectors, tables...), interfaces.GivenVectors), "[{heat 2} {cold 2}] A[1 2 0 0] B[2 1 3 4] C[0 0 4 3]")
	terms := dataBeside(t, none, interfaces.Domains, file(t, "A PF00002\nB PF00002\n"), file(t, "A PF00001\nB PF00002\n")).Terms[interfaces.Domains]
	equal(t, fmt.Sprint(terms.Terms, terms.Direct), "[{PF00001  } {PF00002  }] [[0 1] [1] [] []]")
	equal(t, len(dataBeside(t, none, interfaces.Known, file(t, "A B C\n"), file(t, "C B A\nB C D\n")).Complexes), 2)
	hits := dataBeside(t, none, interfaces.BLAST, file(t, "query,subject,bits\nA,B,50\n"), file(t, "query,subject,bits\nB,A,70\nC,D,60\n"))
	equal(t, edgesOf(hits, hits.Pairs[interfaces.BLAST]), "A B 70; C D 60")
}

func TestAPluginsOwnInputIsReadByItsShape(t *testing.T) {
	declaring := func(shape interfaces.Shape) input.Request {
		return input.Request{Declared: []interfaces.InputKind{{Name: "own", Shape: shape}}}
	}
	pairs := file(t, "A C 0.5\n")
	similar := dataBeside(t, declaring(interfaces.ShapeSimilarity), "own", pairs)
	equal(t, edgesOf(similar, similar.Pairs["own"]), "A C 0.5")
	equal(t, rowsOf(dataBeside(t, declaring(interfaces.ShapePairs), "own", pairs), "own"), "A C 0.5")
	equal(t, profilesOf(dataBeside(t, declaring(interfaces.ShapeVectors), "own", file(t, "A 0.5 1.5\n")), "own"), "[] A[0.5 1.5]")
	equal(t, dataBeside(t, declaring(interfaces.ShapeTerms), "own", file(t, "protein,term\nA,nucleus\n")).Terms["own"].Terms[0].ID, "nucleus")
	equal(t, dataBeside(t, declaring(interfaces.ShapeSequences), "own", file(t, ">B\nmkw\n")).Sequences["own"][1], "MKW")
	_, err := beside(t, declaring(interfaces.ShapePairs), "owm", pairs)
	refused(t, err, `did you mean "own"`)
}

func TestEvidence(t *testing.T) {
	const detailed = "protein1 protein2 fusion experimental database combined_score\nA C 0 400 900 937\nC A 0 400 900 937\n"
	for _, c := range []struct {
		request        input.Request
		files          []string
		headings, rows string
	}{
		{
			files:    []string{"af.csv", "protein_a,protein_b,iptm,model,pae,passed\nD,A,0.5,m1,,TRUE\nA,D,0.7,m2,4,TRUE\nB,A,-0.25,m1,NA,FALSE\nA,X,1,m1,1,TRUE\n"},
			headings: "iptm pae passed", rows: "A B -0.25 NaN 0; A D 0.6 4 1",
		},
		{files: []string{"x.csv", "a,b,score\nA,B,1\n", "y.csv", "a,b,score\nA,C,2\n", "z.txt", "A B\n"}, headings: "x_score y_score z", rows: "A B 1 NaN 1; A C NaN 2 NaN"},
		{files: []string{"s.txt", detailed}, headings: "database experimental fusion", rows: "A C 0.9 0.4 0"},
		{request: input.Request{Channels: []string{"experimental"}, ScoresComplexes: true}, files: []string{"s.txt", detailed}, headings: "experimental", rows: "A C 0.4"},
	} {
		data := dataBeside(t, c.request, interfaces.Evidence, folder(t, c.files...)...)
		equal(t, headingsOf(data.Tables[interfaces.Evidence]), c.headings)
		equal(t, rowsOf(data, interfaces.Evidence), c.rows)
	}
	_, err := beside(t, input.Request{ScoresComplexes: true}, interfaces.Evidence, file(t, detailed))
	refused(t, err, "circular")
	_, err = beside(t, input.Request{}, interfaces.Evidence, file(t, "protein_a,protein_b,iptm\nA,B,0.5\nA,C,0.5\nB,C,0.5\nA,D,failed\n"))
	refused(t, err, "line 5", "not a number")
}

func TestInterologs(t *testing.T) {
	theirs := folder(t, "fly.txt", "f1 f2\nf2 f3\nf3 f4\n")
	const want = "A B 0.707 fly f2 f1; A C 0.707 fly f2 f1; A D 1 fly f2 f3"
	for _, orthologs := range []string{
		"f1 B\nf1 C\nf2 A\nf3 D\n",
		"Orthogroup\tours\tfly\nOG1\tB, C\tf1\nOG2\tA\tf2\nOG3\tD\tf3\n",
		"Orthogroup\tSpecies\tours\tOrthologs\nOG1\tfly\tB, C\tf1\nOG2\tfly\tA\tf2\nOG3\tfly\tD\tf3\nOG3\tworm\tD\tw1\n",
		"qseqid,sseqid,bitscore\nB,f1,100\nC,f1,80\nA,f2,200\nA,f4,60\nf3,D,90\n",
	} {
		equal(t, rowsOf(dataBeside(t, input.Request{Orthologs: []string{file(t, orthologs)}}, interfaces.Interologs, theirs...), interfaces.Interologs), want)
	}
	// Orthologues that are meant for the interologs leave the species' own complexes alone.
	both := input.Request{Orthologs: []string{file(t, "f1 B\nf2 A\n")}, Inputs: input.Paths{interfaces.Interologs: theirs}}
	equal(t, len(dataBeside(t, both, interfaces.Known, file(t, "A B C\n")).Complexes), 1)
	_, err := beside(t, input.Request{}, interfaces.Interologs, theirs...)
	refused(t, err, "needs --orthologs")
}

func TestSequences(t *testing.T) {
	quiet := input.Request{NoSearch: true}
	fasta := "; made up\n>A first\nmkw le\nPQ*\n\n>A\nMKWLEPQ\n>t1 gene:B\nMK\n>t2 gene:B\nMK*W\n>C\n_\n>sp|P90001|X GN=D\nMW-W\n"
	equal(t, fmt.Sprintf("%q", dataBeside(t, quiet, interfaces.Sequences, file(t, fasta)).Sequences[interfaces.Sequences]), `["MKWLEPQ" "MKXW" "" "MWW"]`)
	alone := load(t, input.Request{NoSearch: true, Inputs: input.Paths{interfaces.Sequences: {file(t, ">sp|P90001-2|X\nMKWW\n>sp|P90001|X\nMKW\n")}}}).Dataset
	equal(t, fmt.Sprint(alone.Proteins, alone.Sequences[interfaces.Sequences]), "[P90001] [MKW]")
	for text, says := range map[string]string{
		">A\natggcgNNacgt\n": "holds DNA or RNA",
		">A\nMKW\n>A\nMKL\n": `line 3: "A" has two different sequences`,
		">A\nMKW\nsp|B\nM\n": "line 3: '|' is no amino acid",
		">\nMKW\n":           "line 1: the sequence has no name",
		"MKWLE\n":            "neither FASTA",
	} {
		_, err := beside(t, quiet, interfaces.Sequences, file(t, text))
		refused(t, err, says)
	}
}

func TestDIAMOND(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func() string {
		residues := make([]byte, 150)
		for i := range residues {
			residues[i] = "ACDEFGHIKLMNPQRSTVWY"[rng.IntN(20)]
		}
		return string(residues)
	}
	first, second := random(), random()
	ours := file(t, fmt.Sprintf(">A\n%s\n>B\n%s\n>D\nMW%s\n", first, second, first[20:]))
	r := func() input.Request {
		return input.Request{Orthologs: []string{file(t, fmt.Sprintf(">f1\n%s\n>f2\n%s\n", first, second))}, Inputs: input.Paths{interfaces.Interologs: folder(t, "fly.txt", "f1 f2\n")}}
	}
	t.Run("installed", func(t *testing.T) {
		if _, err := exec.LookPath("diamond"); err != nil || testing.Short() {
			t.Skip("needs DIAMOND")
		}
		t.Setenv("HOME", t.TempDir())
		t.Setenv("XDG_CACHE_HOME", "")
		searches := 0
		for range 2 {
			request := r()
			request.Announce = func(string, ...any) { searches++ }
			data := dataBeside(t, request, interfaces.Sequences, ours)
			equal(t, fmt.Sprint(data.Pairs[interfaces.BLAST].Index), "[3 0]")
			equal(t, rowsOf(data, interfaces.Interologs), "A B 0.707 fly f1 f2; B D 0.707 fly f2 f1")
			equal(t, searches, 2)
		}
	})
	t.Run("missing", func(t *testing.T) {
		t.Setenv("PATH", "")
		_, err := beside(t, r(), interfaces.Sequences, ours)
		refused(t, err, "diamond-aligner")
		loaded, _ := beside(t, input.Request{}, interfaces.Sequences, ours)
		mentions(t, loaded.Notes, "diamond-aligner", "--blast")
	})
}
