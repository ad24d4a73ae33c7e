package input_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/interfaces"
)

func networkOf(t *testing.T, text string, r input.Request) (string, error) {
	t.Helper()
	r.Networks = []string{file(t, text)}
	loaded, err := input.Load(t.Context(), r)
	if err != nil {
		return "", err
	}
	return brief(t, networks.PairTable(loaded.Dataset.Proteins, loaded.Dataset.Network, "weight")), nil
}

func TestEdgeListsAsTyped(t *testing.T) {
	const orfs, plain = "YAA001C YBB002W\nYBB002W YCC003C\n", "YAA001C YBB002W 1; YBB002W YCC003C 1"
	for text, want := range map[string]string{
		// A header never becomes a protein.
		"protein1 protein2\n" + orfs: plain,
		"Source Target\n" + orfs:     plain,
		"#node1 node2\n" + orfs:      plain,
		"ID1 ID2\n" + orfs:           plain,
		"A B\n" + orfs:               plain,
		"V1 V2\n" + orfs:             plain,
		"0 1\n" + orfs:               plain,
		"kinase substrate\n" + orfs:  plain,
		"My protein interaction network\n\nbait prey\n" + orfs: plain,
		"gene1 gene2\n" + orfs + "gene1 gene2\n":               plain,
		"TF,TG,CONF\nAAA,BBB,0.5\n":                            "AAA BBB 0.5",
		"FOO,BAR\n1,2\n2,3\n":                                  "1 2 1; 2 3 1",
		"Made:\t2020-01-01\nBy\tus\n\nbait\tprey\nA\tB\n":      "A B 1",
		"Gene name\tPartner gene\nheat shock 70\tdpp\n":        "dpp heat shock 70 1",
		"PROTX_A PROTX_B\nTP53 MDM2\n":                         "MDM2 TP53 1",
		"Kinase Substrate\nAkt1 Foxo1\n":                       "Akt1 Foxo1 1",
		"Exported in May by us\n" + orfs + orfs:                plain,
		// A protein never becomes a header.
		"A B\nB C\n":                             "A B 1; B C 1",
		"A B\nC D\n":                             "A B 1; C D 1",
		"SRC EGFR\nTP53 MDM2\n":                  "EGFR SRC 1; MDM2 TP53 1",
		"ID1 ID2\nID1 TCF3\n":                    "ID1 ID2 1; ID1 TCF3 1",
		"gene1 gene2\ngene3 gene4\n":             "gene1 gene2 1; gene3 gene4 1",
		"ProteinA ProteinB\nProteinC X\n":        "ProteinA ProteinB 1; ProteinC X 1",
		"contig_1 contig_2\ncontig_3 contig_4\n": "contig_1 contig_2 1; contig_3 contig_4 1",
		"HLA-A HLA-B\nTP53 MDM2\n":               "HLA-A HLA-B 1; MDM2 TP53 1",
		"ID1 ID2\n" + strings.Repeat("TP53 MDM2\n", 300) + "ID2 TCF3\n": "ID1 ID2 1; ID2 TCF3 1; MDM2 TP53 1",
		"dpp tkv\nwg fz\n":         "dpp tkv 1; fz wg 1",
		"0 1\n100 200\n":           "0 1 1; 100 200 1",
		"nan NA\n2310009E13 007\n": "007 2310009E13 1; NA nan 1",
		// Separators, and what pandas, R and NetworkX write.
		"ARG5,6 DUR1,2\nARG5,6 B\n":                             "ARG5,6 B 1; ARG5,6 DUR1,2 1",
		"A B 0,5\nB C 0,25\n":                                   "A B 0.5; B C 0.25",
		"A, B, 0.5\nB, C, 2\n":                                  "A B 0.5; B C 2",
		"A   B\nB\tC\nC D\nD E\n":                               "A B 1; B C 1; C D 1; D E 1",
		"A\tB\t1,200.5\nB\tC\t2.300,25\nC\tD\t4\u00a0500\n":     "A B 1200.5; B C 2300.25; C D 4500",
		"A;B;1,234\n":                                           "A B 1.234",
		",x,y\n0,AAA,BBB\n1,BBB,CCC\n":                          "AAA BBB 1; BBB CCC 1",
		"\"from\" \"to\"\n\"1\" \"A\" \"B\"\n\"2\" \"B\" \"C\"": "A B 1; B C 1",
		"A B 0.5 # checked\nB C 1\nC D 1\n":                     "A B 0.5; B C 1; C D 1",
		"A B {}\nB C {}\n":                                      "A B 1; B C 1",
		"A pp B C\nB pd D\n":                                    "A B 1; A C 1",
		"caf\u00e9 B\ncafe\u0301 C\n":                           "B café 1; C café 1",
		"0,1,2\nAAA,BBB,3\n":                                    "AAA BBB 3",
		// Only what is called a weight is one.
		"bait,prey,pvalue\nA,B,0.01\n":            "A B 1",
		"bait,prey,pubmed\nA,B,123456\n":          "A B 1",
		"weight,protein_b,protein_a\n0.5,B,A\n":   "A B 0.5",
		"a,b,type\nX1,X2,physical\nX1,X3,genetic": "X1 X2 1",
		// Only a UniProt accession has isoforms.
		"P12345-2 YBR084C-A\nP12345 HLA-2\n": "HLA-2 P12345 1; P12345 YBR084C-A 1",
		"A\t#N/A\n#N/A\tB\nA\tB\n":           "A B 1",
	} {
		if got, err := networkOf(t, text, input.Request{}); got != want {
			t.Errorf("%q:\ngot  %s %v\nwant %s", text, got, err, want)
		}
	}
}

func TestBadNetworks(t *testing.T) {
	// The length that stands before an LZ4 frame says how far it unpacks.
	before, frame, _ := strings.Cut(sampleText(t, "vectors.arrow"), "\x00\x00\x00\x04\x22\x4d\x18")
	hugeBuffer := before + "\x01\x00\x00\x04\x22\x4d\x18" + frame
	rows := strings.Repeat("AAA1\tBBB2\t0.5\n", 5000)
	for _, c := range []struct {
		text    string
		request input.Request
		says    string
	}{
		{text: "", says: "is empty"},
		{text: "# only this\n", says: "no rows of data"},
		{text: "protein_a\tprotein_b\n", says: "no interactions are left"},
		{text: "A\tA\n", says: "self-pairs (1)"},
		{text: "A\nB\n", says: "line 1 has one column"},
		{text: "\x7fELF\x00\x01", says: "line 1: binary data"},
		{text: "\n<!DOCTYPE html>\n<html>Moved</html>", says: "a web page"},
		{text: gzipped(rows)[:60], says: "damaged or cut short"},
		{text: zipped("a.txt", rows)[:100], says: "damaged or cut short"},
		{text: zipped("a.txt", rows, "b.txt", rows), says: `2 data files ["a.txt" "b.txt"]`},
		{text: zipped("mimetype", "spreadsheet"), says: "save the table as .xlsx or CSV"},
		{text: gzipped(gzipped(gzipped(gzipped(rows)))), says: "more than 3 archives"},
		{text: sampleText(t, "edges.parquet")[:300], says: "damaged or cut short"},
		{text: hugeBuffer, says: "claims a length"},
		{text: `[{"a": "X", "b": "Y"}, {"a": "X"`, says: "JSON record 2"},
		{text: rows + "AAA1", says: `line 5001: "AAA1" has 1 of the 2`},
		{text: rows + "AAA1\tBBB2", says: "line 5001: the weight is missing"},
		{text: rows + "A\tB\tnan\n", says: "line 5001: the weight is missing or not a number"},
		{text: rows + "A\tB\t1e999\n", says: "not finite"},
		{text: rows + "A\tB\thigh\n", says: `"high", which is not a number`},
		{text: rows + "A\t\t1\n", says: "line 5001: column 2 has no name"},
		{text: rows + "A\xe9\tB\t1\n", says: "not UTF-8"},
		{text: rows + "\"A\tB\t1\n" + rows, says: "line 5001: a quote"},
		{text: rows + strings.Repeat("A", 5000) + "\tB\t1\n", says: "limit of 4096 bytes"},
		{text: "A\tB\t1,234\n", says: "decimals or thousands"},
		{text: "a,b,weight\nX,Y,0.5\nARG5,6,Y,1\nY,Z,1\nX,Z,1\n", says: "line 3: \"ARG5,6,Y,1\" has 4 comma-separated columns"},
		{text: "A B\t0.5\nB C\t0.25\n", says: "where names should be"},
		{text: "101\tAAA1\t102\tBBB2\n", says: "choose with --columns"},
		{text: "A\tB\nB\tC\nC\tD\nD\tE\nprotein_a\tprotein_b\nE\tF\n", says: "line 5"},
		{text: strings.Repeat("A\tB\n", 500) + "source\ttarget\n", says: `line 501: "source", "target" looks like a header`},
		{text: "protein_a,note,weight\nA,x,1\n", says: `no column "protein_b"`},
		{text: "A B\n", request: input.Request{MinScore: 0.5}, says: "--min-score needs scores"},
		{text: "A B\n", request: input.Request{MaxFDR: "0.05"}, says: "--max-fdr needs a column"},
		{text: "A B\n", request: input.Request{Format: "mitb"}, says: `did you mean "mitab"`},
		{text: "bait prey\nA B\n", request: input.Request{Columns: []string{"bait", "hit"}}, says: `no column "hit"; the columns are "bait", "prey"`},
		{text: sampleText(t, "pulldown.tsv"), request: input.Request{WeightColumn: "FDR"}, says: "cannot be a weight"},
		{text: sampleText(t, "intact.mitab"), request: input.Request{Taxon: "7227"}, says: "9606 (human): 10"},
		{text: sampleText(t, "string.links.txt") + strings.Repeat("9606.A 9606.B 900\n", 4), says: "choose with --taxon"},
		{text: sampleText(t, "string.links.txt"), request: input.Request{MinScore: 700}, says: "scale of 0 to 1"},
		{text: sampleText(t, "string.links.txt"), request: input.Request{ScoresComplexes: true}, says: "--channels all"},
		{text: sampleText(t, "string.links.txt"), request: input.Request{Channels: []string{"experimental"}}, says: "links.detailed"},
		{text: sampleText(t, "annotations.gaf"), says: "pass it as --go"},
		{text: sampleText(t, "blast6.tsv"), says: "pass it as --blast"},
		{text: sampleText(t, "complexes.txt"), says: "columns"},
		{text: sampleText(t, "network.graphml")[:600], says: "damaged or cut short"},
		{text: "<graphml>" + strings.Repeat("<a>", 1000), says: "deeper than the limit of 100"},
	} {
		t.Run(c.says, func(t *testing.T) {
			_, err := networkOf(t, c.text, c.request)
			refused(t, err, c.says)
		})
	}
}

func TestTooManyProteins(t *testing.T) {
	var text strings.Builder
	for i := range names.MaxProteins/2 + 1 {
		text.WriteString("a" + strconv.Itoa(i) + " b" + strconv.Itoa(i) + "\n")
	}
	_, err := inspectText(t, "many", text.String(), input.Request{})
	refused(t, err, "line 500001", "limit of 1,000,000 proteins")
}

func TestRowOrderChangesNothing(t *testing.T) {
	name := rapid.SampledFrom([]string{"AAA1", "BBB2", "YCC003C-A", "P12345", "P12345-2", "007", "7", "NA", "-", "dpp", "SRC"})
	rapid.Check(t, func(r *rapid.T) {
		rows := rapid.SliceOfN(rapid.Custom(func(r *rapid.T) string {
			return fmt.Sprintf("%s\t%s\t0.%d", name.Draw(r, "a"), name.Draw(r, "b"), rapid.IntRange(0, 9).Draw(r, "weight"))
		}), 2, 30).Draw(r, "rows")
		read := func(rows []string) string {
			content, err := inspectText(t, "rows", strings.Join(rows, "\n"), input.Request{Format: "edges"})
			if err != nil {
				r.Fatal(err)
			}
			return brief(t, content.Table()) + brief(t, content.Summary())
		}
		if first, second := read(rows), read(rapid.Permutation(rows).Draw(r, "shuffled")); first != second {
			r.Fatalf("%s\n%s", first, second)
		}
	})
}

func TestComplexesAsTyped(t *testing.T) {
	network := file(t, "A B\nB C\nC D\nD ARG5,6\nARG5,6 A\n")
	for _, text := range []string{
		"A B C\nB D ARG5,6\n",
		"A\tB\tC\t\nB\tD\tARG5,6\t\n",
		"A,B,C\nB,D,ARG5,6\n",
		"A;B;C;\nB;D;ARG5,6;ELSEWHERE\n",
		"c1: A B C\nc2: B D ARG5,6\n",
		"1 A B C\n2 B D ARG5,6\n",
		"0.9 A B C\n0.5 B D ARG5,6\n",
		"first\tA, B, C\nsecond\tB, D, ARG5,6\n",
		"first\t\tA\tB\tC\nsecond\t\tB\tD\tARG5,6\n",
		"name,members\nfirst,\"['A', 'B', 'C']\"\nsecond,\"['B', 'D', 'ARG5,6']\"\n",
		"Complex\tProtein\nthe first\tA\nthe first\tB\nthe first\tC\nsecond\tB\nsecond\tD\nsecond\tARG5,6\n",
		"A\t1\nB\t1\nC\t1\nB\t2\nD\t2\nARG5,6\t2\n",
		`[{"x": ["A", "B", "C"]}, {"x": ["B", "D", "ARG5,6"]}]`,
	} {
		loaded, err := input.Load(t.Context(), input.Request{Networks: []string{network}, Inputs: input.Paths{interfaces.Known: {file(t, text)}}})
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := members(loaded.Dataset, loaded.Dataset.Complexes); got != "A B C; ARG5,6 B D" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestNotesAreNotASecondProtein(t *testing.T) {
	for text, want := range map[string]string{
		"gene\tdescription\theat\tcold\nA\tkinase\t0.1\t0.2\nB\tunknown\t0.5\t0.1\n": "A 0.1 0.2; B 0.5 0.1",
		"gene\theat\tcold\tNotes\nA\t0.1\t0.2\tok\nB\t0.5\t0.1\tcheck\n":             "A 0.1 0.2; B 0.5 0.1",
		"A\tserine kinase\t0.1\t0.2\nB\tunknown function\t0.5\t0.1\n":                "A 0.1 0.2; B 0.5 0.1",
		"A\t0.1\t0.2\tok\nB\t0.5\t0.1\tcheck\n":                                      "A 0.1 0.2; B 0.5 0.1",
		"protein\tnotes\nA\tok\nB\tcheck\n":                                          "A; B",
		"A\tserine kinase\nB\tunknown function\n":                                    "A; B",
		"A\theat shock 70\nA\theat shock 90\n":                                       "A heat shock 70 1; A heat shock 90 1",
		"A\tB\t0.5\tseen twice\nC\tD\t0.25\tseen once\n":                             "A B 0.5; C D 0.25",
	} {
		content, err := inspectText(t, "table.tsv", text, input.Request{})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, content.Table()), want)
	}
}

func TestADescriptionMakesNoHeader(t *testing.T) {
	const rest = "PKA1\tunknown\t0.5\t0.25\n"
	for first, want := range map[string]string{
		"CDC28\tprotein kinase\t1.5\t2.5\n": "CDC28 1.5 2.5; PKA1 0.5 0.25",
		"YORF\tNAME\t1.5\t2.5\n":            "PKA1 0.5 0.25",
	} {
		content, err := inspectText(t, "matrix.tsv", first+rest, input.Request{Format: "matrix"})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, content.Table()), want)
	}
}
