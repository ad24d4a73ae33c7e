package input_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
)

// samples gives what each file in testdata/formats must be read as.
var samples = []struct {
	file, format string
	request      input.Request
	want         string
	notes        []string
}{
	{file: "edges.tsv", format: "edges", want: "007 NA 0.125; ARG5,6 YAA001C 1; YAA001C YBB002W 0.75; YBB002W YCC003C-A 0.25",
		notes: []string{"repeated or reversed pairs (1)", "placeholder for a name (1)", "self-pairs (1)", `read "NA" as a protein's name`}},
	{file: "edges.tsv", format: "edges", request: input.Request{MinScore: 0.75}, want: "ARG5,6 YAA001C 1; YAA001C YBB002W 0.75"},
	{file: "edges.parquet", format: "edges", want: "007 8 0.25; 7 NA 0.5"},
	{file: "pulldown.tsv", format: "edges", request: input.Request{MaxFDR: "0.05"}, want: "AAA1 BBB2 4.5; BBB2 DDD4 2.5",
		notes: []string{"contaminants and decoys (2)", "fail --max-fdr (1)"}},
	{file: "pulldown.tsv", format: "edges", request: input.Request{MaxFDR: "0.001", FDRColumn: "P value", WeightColumn: "none"}, want: "AAA1 BBB2 1"},
	{file: "intact.mitab", format: "mitab", want: "P90001 P90002 0.56; P90001 P90003 0.35", notes: []string{
		"without binding (1)", "genetic interactions (1)", "negative results (1)", "across species (1)", "other species (1)",
		"non-protein (2)", "took taxon 9606 (human), which is in 10 of 11 rows", "isoforms and chains (2)"}},
	{file: "intact.mitab", format: "mitab", request: input.Request{Taxon: "mouse"}, want: "Q90001 Q90002 0.5"},
	{file: "intact.mitab", format: "mitab", request: input.Request{Taxon: "all", MinScore: 0.5},
		want: "P90001 P90002 0.56; P90001 Q90001 0.5; Q90001 Q90002 0.5"},
	{file: "dip.mitab", format: "mitab", want: "DIP-3N P90002 1; P90001 P90002 1"},
	{file: "biogrid.tab3.tsv", format: "biogrid", want: "AAA1 BBB2 1; BBB2 BioGRID:30003 1",
		notes: []string{"genetic interactions (1)", "non-protein (1)", "other species (1)"}},
	{file: "biogrid.tab3.tsv", format: "biogrid", request: input.Request{Taxon: "4932", Columns: []string{"6", "Systematic Name Interactor B"}},
		want: "YAA001C YAA002C 1; YAA002C YAA003C 1"},
	{file: "string.links.txt", format: "string", request: input.Request{MinScore: 0.7}, want: "4932.YAA001C 4932.YBB002W 0.7"},
	{file: "string.detailed.txt", format: "string", request: input.Request{Channels: []string{"experimental"}},
		want: "4932.YAA001C 4932.YBB002W 0.4; 4932.YBB002W 4932.YCC003C-A 0.8", notes: []string{"score of 0 (1)"}},
	// 1 - (1 - 0.4)(1 - 0.5)/(1 - 0.041) = 0.687
	{file: "string.full.txt", format: "string", request: input.Request{Channels: []string{"experimental"}}, want: "4932.YAA001C 4932.YBB002W 0.687"},
	{file: "hprd.tsv", format: "hprd", want: "AAA1 BBB2 1; AAA1 HPRD:00301 1; BBB2 HPRD:00300 1"},
	{file: "bioplex.tsv", format: "bioplex", want: "AAA1 BBB2 0.95; AAA1 CCC3 0.8"},
	{file: "saint.tsv", format: "saint", want: "AAA1 BBB2 0.99; BBB2 CCC3 0.2", notes: []string{"contaminants and decoys (1)", "--max-fdr 0.05"}},
	{file: "saint.tsv", format: "saint", request: input.Request{MaxFDR: "0"}, want: "AAA1 BBB2 0.99"},
	{file: "network.sif", format: "sif", want: "AAA1 BBB2 1; AAA1 heat shock 70 1; BBB2 heat shock 70 1", notes: []string{"non-protein (2)"}},
	{file: "network.graphml", format: "graphml", want: "AAA1 BBB2 0.25; BBB2 CCC3 0.5"},
	{file: "drawing.graphml", format: "graphml", want: "AAA1 BBB2 1"},
	{file: "network.cx", format: "cx", want: "AAA1 BBB2 0.5; BBB2 CCC3 0.5", notes: []string{"non-protein (1)", "without binding (1)"}},
	{file: "network.cx2", format: "cx", want: "AAA1 BBB2 0.75; BBB2 CCC3 0.25"},
	{file: "partners.adjlist", format: "adjlist", request: input.Request{Format: "adjlist"}, want: "AAA1 BBB2 1; AAA1 CCC3 1; BBB2 DDD4 1"},
	{file: "networkx.edgelist", format: "networkx", want: "AAA1 BBB2 0.25; BBB2 CCC3 2"},
	{file: "hippie.tsv", format: "hippie", want: "AAA1_HUMAN BBB2_HUMAN 0.76; AAA1_HUMAN NCBIGene:13 0.63"},
	{file: "omnipath.tsv", format: "omnipath", want: "P90001 P90002 1", notes: []string{"non-protein (2)"}},
	{file: "string.api.tsv", format: "string", request: input.Request{Channels: []string{"experimental"}}, want: "AAA1 BBB2 0.5"},
	{file: "string.actions.tsv", format: "string", want: "4932.YAA001C 4932.YBB002W 0.65"},

	{file: "humap.csv", format: "humap", want: "huMAP3_00001.1 0 3 P90001|P90002|P90003; huMAP3_00002.1 0 2 P90002|P90004"},
	{file: "omnipath.complexes.tsv", format: "omnipath-complexes", want: "First 0 3 P90001|P90002|P90003; set_2 0 2 P90002|P90004"},
	{file: "hidef.nodes", format: "hidef", want: "Cluster0-0 0 4 AAA1|BBB2|CCC3|DDD4; Cluster1-0 0 3 AAA1|BBB2|CCC3"},
	{file: "string.clusters.tsv", format: "string-clusters", want: "1 0 2 AAA1|BBB2; 2 0 1 CCC3"},
	{file: "complexportal.tsv", format: "complexportal", want: "First complex 0 3 P90001|P90002|P90003; Second complex 0 3 P90002|P90003|P90004"},
	{file: "corum3.tsv", format: "corum", want: "First complex 0 3 P90001|P90002|P90003; Third complex 0 2 P90002|P90004"},
	{file: "corum3.tsv", format: "corum", request: input.Request{Taxon: "10090"}, want: "Second complex 0 2 Q90001|Q90002"},
	{file: "corum5.tsv", format: "corum", want: "First complex 0 3 P90001|P90002|P90003; Third complex 0 2 P90002|P90004"},
	{file: "cyc2008.tsv", format: "cyc2008", want: "First complex, large 0 3 YAA001C|YBB002W|YCC003C-A; Second complex 0 2 YBB002W|YDD004W"},
	{file: "hprd.complexes.tsv", format: "hprd-complexes", want: "COM_1 0 3 AAA1|BBB2|CCC3; COM_2 0 1 BBB2"},
	{file: "complexes.gmt", format: "gmt", want: "First complex 0 3 AAA1|BBB2|CCC3; SECOND 0 2 BBB2|DDD4; third 0.5 3 AAA1|DDD4|EEE5"},
	{file: "complexes.txt", format: "lines",
		want: "set_1 0 3 ARG5,6|YAA001C|YBB002W; set_2 0 2 YBB002W|YCC003C-A; set_3 0 4 YAA001C|YCC003C-A|YDD004W|YEE005W"},
	{file: "clusterone.csv", format: "complexes", want: "1 0.75 3 AAA1|BBB2|CCC3; 2 0.5 3 BBB2|DDD4|EEE5"},

	{file: "annotations.gaf", format: "gaf", notes: []string{"(NOT) (1)", "(ND) (1)"},
		want: "P90001 GO:0000003 AAA1 OLD1|YAA001C; P90001 GO:0000010 AAA1 OLD1|YAA001C; P90002 GO:0000004 IPI BBB2 YBB002W; " +
			"P90002 GO:0000093 BBB2 YBB002W; P90003 GO:0000005 CCC3 YCC003C-A"},
	{file: "annotations.1.gpad", format: "gpad", want: "P90001 GO:0000001; P90003 GO:0000004 IPI"},
	{file: "annotations.2.gpad", format: "gpad", want: "MGI:1 GO:0000001 IPI", notes: []string{"(NOT) (1)", "(ND) (1)"}},
	{file: "sgd.slim.tsv", format: "sgd-slim", want: "YAA001C GO:0000001 AAA1 S000000001; YBB002W GO:0000004 S000000002"},
	{file: "eggnog.tsv", format: "eggnog", want: "g1.t1 GO:0000001; g1.t1 GO:0000002"},
	{file: "interproscan.tsv", format: "interproscan", want: "g1.t1 GO:0000001; g1.t1 GO:0000002"},
	{file: "hmmscan.tblout", format: "hmmer", want: "YAA001C PF90001; YAA001C PF90002"},
	{file: "hmmsearch.domtblout", format: "hmmer", want: "YAA001C PF90001; YBB002W PF90001"},
	{file: "ontology.obo", format: "obo", want: "GO:0008150 biological_process P; GO:0000001 growing P GO:0008150; " +
		"GO:0000002 growing fast P GO:0000001; GO:0000003 a step of growing fast P GO:0000002; GO:0000004 resting P GO:0008150; " +
		"GO:0032991 protein-containing complex C; GO:0000010 first complex C GO:0032991"},

	{file: "blast6.tsv", format: "blast", want: "YAA001C YBB002W 80.5; YBB002W YCC003C-A 35.5", notes: []string{"self-hits (1)"}},
	{file: "blast7.txt", format: "blast", want: "YAA001C YBB002W 80.5"},
	{file: "expression.tsv", format: "matrix", want: "YAA001C 1.5 -0.5 2; YBB002W 0.25 1 -1; YBB002W 0.75 3 -2; YCC003C-A 1 1 1 1"},
	{file: "vectors.emb", format: "word2vec", want: "YBB002W 0.5 -1 2.5; sp|P90001|AAA1_YEAST 1 0.25 0; YZZ999W 3.5 3 3"},
	{file: "vectors.arrow", format: "matrix", want: "YAA001C 1 0.25 0; YBBé 0.5 -1 2.5"},
	{file: "arrays.npz", format: "npz", want: "YAA001C 1 0.25 0; YBBé 0.5 -1 2.5"},
	{file: "matrix.npz", format: "npz", want: "YAA001C 1 0.25 0; YBBé 0.5 -1 2.5"},

	{file: "comppass.tsv", format: "purifications", want: "AAA1 BBB2 71_A false 12; AAA1 BBB2 71_B false 9; GFP CCC3 72_A false 2"},
	{file: "proteinGroups.txt", format: "maxquant", want: "P90001 100 400 200 300; P90002 0 50 20 0", notes: []string{"marks as contaminants"}},
	{file: "report.pg_matrix.tsv", format: "dia-nn", want: "P90001 10.5 20 30 40; P90002 2.25 8 1"},
	{file: "combined_protein.tsv", format: "fragpipe", want: "P90001 150.5 300"},
	{file: "spectronaut.tsv", format: "spectronaut", want: "P90001 150.5 300; P90002 20"},
	{file: "proteins.fasta", format: "fasta", want: "sp|P90001|AAA1_YEAST MKWLEPQMKWLEPQMKWLEPQHIRS; YBB002W MVDEF"},

	{file: "string.info.tsv", format: "string-info", want: "4932.YAA001C AAA1; 4932.YBB002W BBB2"},
	{file: "string.aliases.tsv", format: "string-aliases", want: "4932.YAA001C P90001; 4932.YAA001C SHARED; 4932.YBB002W P90002; " +
		"4932.YBB002W SHARED; 4932.YBB002W AAA1; 4932.YCC003C-A P90003"},
	{file: "hprd.mappings.tsv", format: "hprd-mappings", want: "00007 AAA1; 00007 NP_000001.1; 00007 101; 00007 P90001; 00007 Q90009; " +
		"00012 BBB2; 00012 NP_000002.1; 00012 102; 00012 P90002"},
}

func TestSamples(t *testing.T) {
	for _, c := range samples {
		t.Run(c.file, func(t *testing.T) {
			for _, format := range []string{"", c.format} {
				c.request.Format = format
				content, err := input.Inspect(t.Context(), sample(c.file), c.request)
				if err != nil {
					t.Fatal(err)
				}
				equal(t, content.Format(), c.format)
				equal(t, brief(t, content.Table()), c.want)
				mentions(t, content.Notes, c.notes...)
			}
		})
	}
}

func TestAnnotationsAndHitsReadBack(t *testing.T) {
	for _, name := range []string{"annotations.gaf", "blast6.tsv"} {
		first, err := input.Inspect(t.Context(), sample(name), input.Request{})
		if err != nil {
			t.Fatal(err)
		}
		for _, ending := range []string{".tsv", ".csv", ".json", ".parquet", ".xlsx"} {
			path := filepath.Join(t.TempDir(), "result"+ending)
			equal(t, output.Write(path, first.Table(), nil), nil)
			second, err := input.Inspect(t.Context(), path, input.Request{})
			if err != nil {
				t.Fatal(err)
			}
			equal(t, brief(t, second.Table()), brief(t, first.Table()))
		}
	}
}

func TestEveryFormatHasASample(t *testing.T) {
	// The other tests spell these out.
	plain := map[string]bool{"aliases": true, "columns": true, "memberships": true, "pathway-commons": true, "proteins": true, "terms": true}
	for _, c := range samples {
		plain[c.format] = true
	}
	for _, format := range input.Formats() {
		if !plain[format] {
			t.Errorf("no sample of %s", format)
		}
	}
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "inputs.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range input.Formats() {
		if !strings.Contains(string(page), "`"+format+"`") {
			t.Errorf("docs/inputs.md does not name %s", format)
		}
	}
}
