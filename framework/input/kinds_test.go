package input_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// tabs lets a test write a tab as a bar between spaces.
func tabs(text string) string { return strings.ReplaceAll(text, " | ", "\t") }

func TestRowsAndNumbersMeanWhatTheySay(t *testing.T) {
	const mitabTail = " | - | - | - | - | - | taxid:9606 | taxid:9606 | - | - | - | "
	for _, c := range []struct {
		text, want, note string
		request          input.Request
	}{
		{text: "A1 B1 2e-40\nA1 C1 0\nB1 C1 0.03\n", want: "A1 B1 2e-40; A1 C1 0; B1 C1 0.03", note: "weights from column 3"},
		{text: "A1 B1 0.5\nA1 C1 0\n", want: "A1 B1 0.5", note: "proteins that scores of 0 leave without a pair (1)"},
		{text: "Bait | Prey | Mol. weight [kDa]\nA1 | B1 | 44.1\n", want: "A1 B1 1", note: "read no weights"},
		{text: "Bait | Prey | Confidence value\nA1 | B1 | 0.4\n", want: "A1 B1 0.4", note: `weights from column "Confidence value"`},
		{text: "bait | prey | adj.P.Val\nA1 | B1 | 0.9\n", want: "A1 B1 1", note: "unfiltered"},
		{text: "bait | prey | -Log Student's T-test p-value x_y\nA1 | B1 | 3\nA1 | C1 | 0.01\n", request: input.Request{MaxFDR: "0.05"}, want: "A1 B1 1"},
		{text: "bait | prey | log10(FDR)\nA1 | B1 | -3\nA1 | C1 | -1\n", request: input.Request{MaxFDR: "0.05"}, want: "A1 B1 1"},
		{text: "bait | prey | negLog2P\nA1 | B1 | 5\nA1 | C1 | 4\n", request: input.Request{MaxFDR: "0.05"}, want: "A1 B1 1"},
		{text: "bait | prey | Significant | Reverse\nA1 | B1 | + | \nA1 | C1 |  | \nA1 | D1 | + | +\n", want: "A1 B1 1", note: "decoys (1)"},
		{text: "gene1 | gene2 | Experimental System\nA1 | B1 | PCA\nA1 | C1 | Dosage Rescue\nA1 | D1 | Affinity Capture-RNA\n", want: "A1 B1 1"},
		{text: "gene1 | gene2 | evidence\nA1 | B1 | genetic;physical\nA1 | C1 | genetic\n", want: "A1 B1 1"},
		{text: "A1 | B1 | physical\nA1 | C1 | genetic\n", want: "A1 B1 1"},
		{text: "A1 | neighbor-of | B1\nA1 | controls-transport-of | C1\nA1 | in-complex-with | D1\n", want: "A1 D1 1"},
		{text: "a | b | Organism A | Organism B\nA1 | B1 | Homo sapiens | Homo sapiens\nA1 | C1 | Homo sapiens | Mus musculus\n",
			request: input.Request{Taxon: "human"}, want: "A1 B1 1"},
		{text: "a | b | taxid_a | taxid_b\nV1 | B1 | 11676 | 9606\nV2 | C1 | 11676 | 9606\n", want: "B1 V1 1; C1 V2 1"},
		{text: "Gene1,Gene2,Symbol1,Symbol2,score,label\n1,2,A1,B1,0.5,1\n1,3,A1,C1,0.4,0\n", want: "A1 B1 0.5"},
		{text: "u,v\n7,8.0\n8,9.0\n", want: "7 8 1; 8 9 1", note: "decimal point (2)"},
		{text: "0,1\n7157,4193\n7157,2033\n", want: "2033 7157 1; 4193 7157 1", note: "as the header"},
		{text: "0,1\n1,2\n2,3\n", want: "0 1 1; 1 2 1; 2 3 1"},
		{text: "bait | prey\nA1 | B1;B1b\nA1 | C1; C2\nB1 | C1\n", want: "A1 B1 1; A1 C1 1; B1 C1 1", note: "protein groups (2)"},
		{text: "a b\n45170 TP53\nMDM2 TP53\nMDM4 TP53\n", want: "45170 TP53 1; MDM2 TP53 1; MDM4 TP53 1", note: `dates or numbers (1): "45170"`},
		{text: "intact:EBI-1 | refseq:NP_1 | uniprotkb:one_human|uniprotkb:P90001 | uniprotkb:P90002" + mitabTail + "0.7\n", want: "P90001 P90002 0.7"},
		{text: "SUID,interaction,name,weight\n7,pp,A1 (pp) B1,0.5\n8,pd,A1 (pd) C1,1\n", want: "A1 B1 0.5"},
		{text: "Table S1\n\n | Bait | Prey\n | A1 | B1\n\n* Preys were seen in both replicates.\n", want: "A1 B1 1", note: "notes below the table (1)"},
		{text: `{"from": "A1", "to": "B1"}` + "\n" + `{"to": "C1", "from": "A1", "note": "x"}`, want: "A1 B1 1; A1 C1 1"},
		{text: "0,A1,B1,0.5\n1,A1,C1,2\n2,B1,C1,3\n", want: "A1 B1 0.5; A1 C1 2; B1 C1 3"},
		{text: "Bait |  | Prey | \nORF | Gene | ORF | Gene\nY1 | A1 | Y2 | B1\n", want: "Y1 Y2 1"},
		{text: "ENTITYA,TYPEA,ENTITYB,TYPEB\nA1,protein,B1,protein\nA1,protein,ATP,chemical\n", want: "A1 B1 1"},
		{text: `[{"nodes": [{"@id": 0, "n": "A1"}, {"@id": 1, "n": "B1"}]}, {"edges": [{"@id": 0, "s": 0, "t": 1, "i": "neighbor-of"}]}]`, want: "A1 B1 1"},
		{text: `[["A1", "B1", 0.5], ["A1", "C1", 2]]`, want: "A1 B1 0.5; A1 C1 2"},
		{text: "protein_a | protein_b | score\nA1 | B1 | -0.5\nA1 | C1 | \nB1 | C1 | 2\n", want: "A1 B1 -0.5; B1 C1 2", note: "without a score (1)"},
		{text: "A1 B1 0.001\nA1 C1 0\nB1 C1 0.03\n", want: "A1 B1 0.001; A1 C1 0; B1 C1 0.03", note: "as small as p-values"},
		{text: "A1 B1 1.5\nA1 C1 0\nB1 C1 0.2\n", want: "A1 B1 1.5; B1 C1 0.2", note: "--weight-order smaller keeps"},
		{text: "Bait | Prey | Majority protein IDs | Score\nA1 | B1 | P90001 | 323.3\n", want: "A1 B1 1"},
		{text: "bait | prey | C: Student's T-test Significant x_y | C: Reverse\nA1 | B1 | + | \nA1 | C1 |  | \nA1 | D1 | + | +\n", want: "A1 B1 1"},
		{text: "bait | prey | Significant (x) | Significant (y)\nA1 | B1 | + | \nA1 | C1 |  | +\n", want: "A1 B1 1; A1 C1 1", note: "different tests"},
		{text: "bait | prey | significant (FDR<0.05)\nA1 | B1 | yes\nA1 | C1 | no\n", want: "A1 B1 1"},
		{text: "bait | prey | significance\nA1 | B1 | **\nA1 | C1 | ns\n", want: "A1 B1 1"},
		{text: "bait | prey | is_hit\nA1 | B1 | True\nA1 | C1 | False\n", want: "A1 B1 1"},
		{text: "bait | prey | FDR\nA1 | B1 | <0.001\nA1 | C1 | > 0.05\n", request: input.Request{MaxFDR: "0.05"}, want: "A1 B1 1"},
		{text: "bait | prey | mlog10p\nA1 | B1 | 3\nA1 | C1 | 0.01\n", request: input.Request{MaxFDR: "0.05"}, want: "A1 B1 1"},
		{text: "Entity 1 | Entity 2 | Network group\nA1 | B1 | Physical Interactions\nA1 | C1 | Shared protein domains\n", want: "A1 B1 1"},
		{text: "PARTICIPANT_A | INTERACTION_TYPE | PARTICIPANT_B | INTERACTION_DATA_SOURCE\nA1 | interacts-with | B1 | x\nA1 | neighbor-of | C1 | x\n\n" +
			"PARTICIPANT | PARTICIPANT_TYPE | PARTICIPANT_NAME | UNIFICATION_XREF\nA1 | ProteinReference | A1_HUMAN | y\n", want: "A1 B1 1"},
		{text: "a | b | species\nA1 | B1 | H. sapiens\nA1 | C1 | M. musculus\n", request: input.Request{Taxon: "human"}, want: "A1 B1 1"},
		{text: "Bait | Prey\nA1 | B1\n | C1\n | D1\nB1 | C1\n", want: "A1 B1 1; A1 C1 1; A1 D1 1; B1 C1 1", note: "repeat the one above"},
		{text: "Complex,Protein\nfirst,A1\n,B1\nsecond,C1\n,D1\n", want: "first 0 2 A1|B1; second 0 2 C1|D1"},
		{text: "protein,complex\nA1,x; y\nB1,x\nC1,y\n", want: "x 0 2 A1|B1; y 0 2 A1|C1"},
		{text: "complex,subunits\nx,A1/B1/C1\ny,B1/C1/D1\nz,A1/D1\n", want: "x 0 3 A1|B1|C1; y 0 3 B1|C1|D1; z 0 2 A1|D1"},
		{text: "Bait,Prey,Score,Score\nA1,B1,0.9,0.1\n", want: "A1 B1 1", note: "may both hold them"},
		{text: "Var1,Var2,Freq\nA1,B1,1\nA1,C1,0\n", want: "A1 B1 1"},
		{text: "from,to\n1e+05,7\n100000,8\n", want: "100000 7 1; 100000 8 1"},
		{text: "7.157000000000000000e+03 4.193000000000000000e+03\n", want: "4193 7157 1"},
		{text: "bait | prey\nA1 | P90001,P90002\nA1 | BBB1 /// BBB2\nA1 | ARG5,6\n", want: "A1 ARG5,6 1; A1 BBB1 1; A1 P90001 1"},
		{text: "uniprotkb:P90001-2 uniprotkb:P90002\nuniprotkb:P90001 uniprotkb:P90002\n", want: "uniprotkb:P90001 uniprotkb:P90002 1"},
		{text: "#x.py\n# GMT Mon Jan  1 10:00:00 2024\n# \nA1 B1 C1\nB1 C1\nC1\n", want: "A1 B1 1; A1 C1 1; B1 C1 1"},
		{text: "target_gene_name,interactor_gene_name,interactor_uniprot_ids\nA1,B1,P90001;P90002\n", want: "A1 B1 1"},

		{text: "Geneid,Chr,Strand,Length,a.bam,b.bam\nA1,1,+,190,4,5\n", want: "A1 4 5"},
		{text: "Entry | Gene Names | Gene Ontology IDs\nP90001 | A1 A2 | GO:0000001\n", want: "P90001 GO:0000001"},
		{text: "one | AAA1 | BBB1\ntwo | CCC1 | DDD1\n", request: input.Request{Format: "gmt"}, want: "one 0 2 AAA1|BBB1; two 0 2 CCC1|DDD1"},
		{text: "one | C1 | BBB1\ntwo | C2 | DDD1\n", request: input.Request{Format: "gmt"}, want: "one 0 1 BBB1; two 0 1 DDD1"},
		{text: "SUID,__mclCluster,name\n61,1,A1\n62,1,B1\n63,,C1\n", want: "1 0 2 A1|B1", note: "in no complex (1)"},
		{text: "Id,Label,timeset,modularity_class\nA1,A1,,0\nB1,B1,,0\n", want: "0 0 2 A1|B1"},
		{text: "{'A1', 'B1'}\nfrozenset({'C1', 'D1', 'E1'})\n", request: input.Request{Format: "lines"}, want: "set_1 0 2 A1|B1; set_2 0 3 C1|D1|E1"},
		{text: "Cluster | Size | Genes\n1 | 3 | A1, B1, C1\n2 | 2 | B1, D1\n", want: "1 0 3 A1|B1|C1; 2 0 2 B1|D1"},
		{text: "Complex | Subunit 1 | Subunit 2 | Subunit 3\nfirst | A1 | B1 | C1\nsecond | B1 | D1\n", want: "first 0 3 A1|B1|C1; second 0 2 B1|D1"},
		{text: "name,members\nfirst,A1,B1,C1\nsecond,B1,D1\n", want: "first 0 3 A1|B1|C1; second 0 2 B1|D1"},
		{text: "Complex ID | Complex name | Gene symbol\n1 | first | A1\n1 | first | B1;B2\n2 | second | C1\n", want: "first 0 2 A1|B1;B2; second 0 1 C1"},
		{text: "SAGA complex | A1 | B1 | C1\nADA complex | B1 | D1\n", want: "SAGA complex 0 3 A1|B1|C1; ADA complex 0 2 B1|D1"},
		{text: "gene,cluster\nA1,Ring\nB1,ring\nC1,-1\nD1,NA\n", want: "Ring 0 2 A1|B1", note: "in no complex (2)"},
		{text: "A1\nB1\nC1\n", request: input.Request{Format: "lines"}, want: "set_1 0 3 A1|B1|C1", note: "one set"},
		{text: "one | A1 | B1\ntwo | B1 | A1\n", request: input.Request{Format: "gmt"}, want: "one 0 2 A1|B1; two 0 2 A1|B1", note: "column 2 on"},
		{text: ",0,1,2,3\n0,A1,B1,C1,D1\n1,B1,E1,F1,\n", want: "set_1 0 4 A1|B1|C1|D1; set_2 0 3 B1|E1|F1"},
		{text: "complex,protein,partners\nfirst,A1,B1|C1\nfirst,D1,\n", want: "first 0 2 A1|D1"},
		{text: "complex,members,size\nfirst,A1,2\nfirst,B1,2\n", want: "first 0 2 A1|B1"},
		{text: ",0,1\n7157,0.5,2\n4193,1.5,3\n", want: "7157 0.5 2; 4193 1.5 3"},
		{text: "Protein,Replicate,F1,F2\nA1,1,0.5,2\nA1,2,1.5,3\n", want: "A1 0.5 2; A1 1.5 3", note: `"Replicate"`},
		{text: "Gene stable ID | GO term accession | GO term evidence code\nA1 | GO:0000001 | IPI\n", want: "A1 GO:0000001 IPI"},
	} {
		t.Run(c.text, func(t *testing.T) {
			content, err := input.Inspect(t.Context(), file(t, tabs(c.text)), c.request)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, brief(t, content.Table()), c.want)
			mentions(t, content.Notes, c.note)
		})
	}
}

func TestAHintedFlagGivesTheRightValue(t *testing.T) {
	network := file(t, "A1 B1\nB1 C1\nC1 A1\n")
	columns := func(list string) input.Request { return input.Request{Columns: strings.Split(list, ",")} }
	for _, c := range []struct {
		role       interfaces.Input // or none, for the network
		text, hint string
		answer     input.Request
		want       string
	}{
		{"", "A1_X | 1 | B1_X | 2\nA1_X | 1 | C1_X | 3\n", "--columns A,B", columns("2,4"), "1 2 1; 1 3 1"},
		{"", "Gene names | Protein IDs | ratio\nA1 | P90001 | 0.5\n", "--columns A,B", columns("1,2"), "A1 P90001 1"},
		{"", "Bait,Prey,,Bait,Prey\nA1,B1,,C1,D1\n", "side by side", columns("4,5"), "C1 D1 1"},
		{"", "A1 | B1,C1\nB1 | C1\n", "--format adjlist", input.Request{Format: "adjlist"}, "A1 B1 1; A1 C1 1; B1 C1 1"},
		{"", "A1 B1 C1\nB1 C1\nC1\n", "--format adjlist", input.Request{Format: "adjlist"}, "A1 B1 1; A1 C1 1; B1 C1 1"},
		{"", "Made | today\nbait | prey\nA1 | B1\n", "--header 2", input.Request{Header: []string{"2"}}, "A1 B1 1"},
		{"", "A1 | GO:0000001\n", "pass it as --go", columns("1,2"), "A1 GO:0000001 1"},
		{interfaces.Known, "MCL | 1 | A1\nMCL | 1 | B1\nMCL | 1 | C1\n", "--columns known=COMPLEX,MEMBERS", columns("known=2,3"), "1 0 3 A1|B1|C1"},
		{interfaces.Known, "x | in the nucleus | A1 B1 C1\ny | at the membrane | A1 C1\n", "--columns known=COMPLEX,MEMBERS", columns("known=1,3"),
			"x 0 3 A1|B1|C1; y 0 2 A1|C1"},
		{interfaces.Known, "Ring,Rod\nA1,B1\nB1,C1\nC1,\n", "--format columns", input.Request{Format: "columns"}, "Ring 0 3 A1|B1|C1; Rod 0 2 B1|C1"},
		{interfaces.GO, "MyDB | A1 | GO:0000001\nMyDB | B1 | GO:0000002\n", "--columns go=PROTEIN,TERM", columns("go=2,3"), "A1 GO:0000001; B1 GO:0000002"},
		{interfaces.Expression, "gene | heat | cold\nA1 | low | high\n", "--columns expression=PROTEIN,VALUES", columns("expression=1,2-"), ""},
		{interfaces.BLAST, "A1 | 88.5 | B1\n", "--columns blast=QUERY,SUBJECT,BITSCORE", columns("blast=1,3,2"), "A1 B1 88.5"},
	} {
		t.Run(c.text, func(t *testing.T) {
			path := file(t, tabs(c.text))
			job := func(r input.Request) error {
				if r.Networks = []string{path}; c.role != "" {
					r.Networks, r.Inputs = []string{network}, input.Paths{c.role: {path}}
				}
				_, err := input.Load(t.Context(), r)
				return err
			}
			refused(t, job(input.Request{}), c.hint)
			if c.want == "" {
				refused(t, job(c.answer), `line 2: column "heat" holds "low"`)
				return
			}
			equal(t, job(c.answer), nil)
			content, err := input.Inspect(t.Context(), path, c.answer)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, brief(t, content.Table()), c.want)
		})
	}
}

func TestARefusalShowsNumberedColumns(t *testing.T) {
	_, err := networkOf(t, "one,two,three\nA1,B1,C1\n", input.Request{})
	refused(t, err, "\n  1    2    3\n  one  two  three\n  A1   B1   C1")
}

func TestChosenValuesOfAMatrix(t *testing.T) {
	content, err := inspectText(t, "m", "gene,day,f1,f2,f3\nA1,7,1,2,3\n", input.Request{Columns: []string{"vectors=gene", "4-"}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, brief(t, content.Table()), "A1 2 3")
}

func TestAGMTWithoutDescriptionsKeepsItsFirstMembers(t *testing.T) {
	known := input.Paths{interfaces.Known: {file(t, "one\tA1\tB1\tC1\n")}}
	data := load(t, input.Request{Networks: []string{file(t, "A1 B1\nB1 C1\n")}, Inputs: known, Format: "gmt"}).Dataset
	equal(t, members(data, data.Complexes), "A1 B1 C1")
}

func TestTaxonMustApply(t *testing.T) {
	r := input.Request{Networks: []string{file(t, "P90001 P90002\nP90002 P90003\n")}, Taxon: "human"}
	_, err := input.Load(t.Context(), r)
	refused(t, err, "--taxon human cannot apply")
	r.ComplexesFollow = true
	_, err = load(t, r).Complexes(t.Context(), file(t, "P90001 P90002 P90003\n"))
	refused(t, err, "--taxon human cannot apply")
	r.ComplexesFollow = false
	r.Inputs = input.Paths{interfaces.Known: {sample("corum3.tsv")}}
	equal(t, len(load(t, r).Dataset.Complexes), 1)

	gaf := strings.ReplaceAll(sampleText(t, "annotations.gaf"), "taxon:", "NCBITaxon:")
	content, err := input.Inspect(t.Context(), file(t, gaf), input.Request{Taxon: "yeast"})
	equal(t, fmt.Sprint(err, strings.Contains(strings.Join(content.Notes, ""), "is of taxon")), "<nil> false")
}

func TestSTRINGsCombinedScoreStaysKnown(t *testing.T) {
	content, err := input.Inspect(t.Context(), sample("string.links.txt"), input.Request{})
	if err != nil {
		t.Fatal(err)
	}
	paths := []string{sample("string.api.tsv"), sample("string.actions.tsv")}
	for _, ending := range []string{".tsv", ".csv.gz", ".json", ".parquet", ".xlsx", ".graphml", ".cx2"} {
		paths = append(paths, t.TempDir()+"/network"+ending)
		equal(t, output.Write(paths[len(paths)-1], content.Table(), nil), nil)
	}
	for _, path := range paths {
		_, err := input.Load(t.Context(), input.Request{Networks: []string{path}, ScoresComplexes: true})
		refused(t, err, "circular")
		load(t, input.Request{Networks: []string{path}, ScoresComplexes: true, Channels: []string{"all"}})
	}
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	for text, says := range map[string]string{
		"Creator \"igraph\"\ngraph\n[\n  directed 0\n":                                "GML",
		"%%MatrixMarket matrix coordinate pattern general\n":                          "Matrix Market",
		"% made by us\n*Vertices 2\n1 \"A\"\n":                                        "Pajek",
		"\x89HDF\r\n\x1a\n\x00\x00":                                                   "h5py",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00":                                        ".xls",
		"\x80\x04\x95\x10\x00":                                                        "pickle",
		"#x.py\n# GMT Mon\n# \nA1 1\nB1 {}\nB1 0\n":                                   "multiline",
		"<?xml version=\"1.0\"?>\n<gexf>":                                             "GEXF",
		`{"directed": false, "nodes": []}`:                                            "node-link",
		`{"source": {"0": "A"}, "target": {"0": "B"}}`:                                `orient="records"`,
		"protein1 protein2 positive negative combined_score\n9606.A 9606.B 0 1 500\n": "regulatory",
	} {
		_, err := networkOf(t, text, input.Request{})
		refused(t, err, says)
	}
}
