package input_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

const triangle = "YAA001C YBB002W\nYBB002W YCC003C-A\nYCC003C-A YAA001C\n"

func members(data *interfaces.Dataset, complexes []interfaces.Complex) string {
	var all []string
	for _, c := range complexes {
		all = append(all, strings.Join(data.Names(c.Members), " "))
	}
	return strings.Join(all, "; ")
}

// termsOf lists each protein's terms by the last two characters of their ids.
func termsOf(sets *interfaces.TermSets, byProtein [][]int32) string {
	all := make([][]string, len(byProtein))
	for p, terms := range byProtein {
		for _, t := range terms {
			id := sets.Terms[t].ID
			all[p] = append(all[p], id[len(id)-2:])
		}
	}
	return fmt.Sprint(all)
}

func TestGO(t *testing.T) {
	r := input.Request{Networks: []string{file(t, triangle)}, Ontology: sample("ontology.obo"), Inputs: input.Paths{interfaces.GO: {sample("annotations.gaf")}}}
	loaded := load(t, r)
	sets := loaded.Dataset.Terms[interfaces.GO]
	// 93 is an alt_id of 03, and 04 replaces 05. Neither has_part nor the root is followed.
	equal(t, termsOf(sets, sets.Direct), "[[03] [03] [04]]")
	equal(t, termsOf(sets, sets.Propagated), "[[01 02 03] [01 02 03] [04]]")
	equal(t, sets.Terms[0], interfaces.Term{ID: "GO:0000001", Name: "growing", Aspect: "P"})
	mentions(t, loaded.Notes, "circular annotations, hidden from methods (2)", "3 of 3 proteins (100%)")

	r.KeepCircular = true
	sets = load(t, r).Dataset.Terms[interfaces.GO]
	equal(t, termsOf(sets, sets.Direct), "[[03 10] [03 04] [04]]")
}

func TestTermTables(t *testing.T) {
	for _, text := range []string{
		"YAA001C\tGO:0000001\tP\nYAA001C\tGO:0000004\tP\nYBB002W\tGO:0000004\tP\n",
		"GO:0000001 YAA001C\nGO:0000004 YAA001C\nGO:0000004 YBB002W\n",
		"YAA001C\tGO:0000001, GO:0000004\nYBB002W\tGO:0000004\nYCC003C-A\t\n",
		"YAA001C GO:0000001 GO:0000004\nYBB002W GO:0000004\nYCC003C-A GO:0999999\n",
		"code,GO ID,Gene\nIDA,GO:0000001,YAA001C\nIEA,GO:0000004,YAA001C\nIMP,GO:0000004,YBB002W\nIPI,GO:0000002,YBB002W\n",
		"growing (GO:0000001)\t\tYAA001C\nGO:0000004\tresting quietly\tYAA001C\tYBB002W\n",
	} {
		sets := load(t, input.Request{Networks: []string{file(t, triangle)}, Ontology: sample("ontology.obo"), Inputs: input.Paths{interfaces.GO: {file(t, text)}}}).Dataset.Terms[interfaces.GO]
		if got := termsOf(sets, sets.Direct); got != "[[01 04] [04] []]" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestSynonymsYieldToSymbols(t *testing.T) {
	row := func(id, symbol, term, synonyms string) string {
		return strings.Join([]string{"DB", id, symbol, "", "GO:00000" + term, "R", "IDA", "", "P", "", synonyms, "protein", "taxon:1"}, "\t") + "\n"
	}
	gaf := row("1", "A", "01", "") + row("2", "X", "02", "A|B") + row("3", "Y", "03", "C") + row("4", "Z", "04", "C")
	loaded := load(t, input.Request{Networks: []string{file(t, "A B\nB C\n")}, Inputs: input.Paths{interfaces.GO: {file(t, gaf)}}})
	sets := loaded.Dataset.Terms[interfaces.GO]
	equal(t, termsOf(sets, sets.Direct), "[[01] [02] []]")
	mentions(t, loaded.Notes, "ambiguous names (2)")
}

func TestDomains(t *testing.T) {
	genes := file(t, "g1.t1 g2.t1\n")
	for _, c := range []struct{ network, domains, want string }{
		{genes, sample("eggnog.tsv"), "[[se H2] [H2]]"},
		{genes, sample("interproscan.tsv"), "[[01] [02]]"},
		{genes, file(t, "g1.t1\tPF90001.17;PF90002\ng2.t1\tPF90002\n"), "[[01 02] [02]]"},
		{genes, file(t, "protein,fold\ng2.t1,barrel\n"), "[[] [el]]"},
	} {
		sets := load(t, input.Request{Networks: []string{c.network}, Inputs: input.Paths{interfaces.Domains: {c.domains}}}).Dataset.Terms[interfaces.Domains]
		equal(t, termsOf(sets, sets.Propagated), c.want)
	}
}

func TestSideData(t *testing.T) {
	loaded := load(t, input.Request{
		Networks: []string{file(t, triangle)}, Aliases: []string{file(t, "P90001\tYAA001C\n")},
		Inputs: input.Paths{interfaces.Expression: {sample("expression.tsv")}, interfaces.BLAST: {sample("blast6.tsv")}, interfaces.GivenVectors: {sample("vectors.emb")}},
	})
	data := loaded.Dataset
	// The two probes of YBB002W are averaged, and the constant row is missing.
	equal(t, fmt.Sprint(*data.Vectors[interfaces.Expression]), "{3 4 [1.5 -0.5 NaN 2 0.5 3 1 -1.5 0 0 0 0] [false false true] []}")
	equal(t, fmt.Sprint(*data.Vectors[interfaces.GivenVectors]), "{3 3 [1 0.25 0 0.5 -1 2.5 0 0 0] [false false true] []}")
	equal(t, data.Pairs[interfaces.BLAST].At(1, 0), 80.5)
	mentions(t, loaded.Notes, "3 values each for 2 of 3 proteins", `several rows (1): "YBB002W"`, `taken as unmeasured: "YCC003C-A"`)
	equal(t, loaded.Files[0], input.File{Role: "network", Path: loaded.Files[0].Path, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(triangle)))})
}

func TestAProteinsOwnVectorBeatsItsIsoforms(t *testing.T) {
	vectors := file(t, "sp|P90001-2|A 9 9\nsp|P90001|A 1 2\nP90002-2 3 4\nP90002-3 5 6\n")
	loaded := load(t, input.Request{Networks: []string{file(t, "P90001 P90002\n")}, Inputs: input.Paths{interfaces.GivenVectors: {vectors}}})
	equal(t, fmt.Sprint(*loaded.Dataset.Vectors[interfaces.GivenVectors]), "{2 2 [1 2 0 0] [false true] []}")
	mentions(t, loaded.Notes, "compete for one protein (2)")
}

func TestBadSideData(t *testing.T) {
	cycle := "[Term]\nid: GO:1\nis_a: GO:2\n[Term]\nid: GO:2\nrelationship: part_of GO:1\n"
	var deep strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&deep, "[Term]\nid: GO:%d\nis_a: GO:%d\n", i+1, i)
	}
	gaf := sample("annotations.gaf")
	for says, r := range map[string]input.Request{
		`It has "P90002", "P90003", "P90004" where the network has "YAA001C"`: {Inputs: input.Paths{interfaces.Known: {sample("complexportal.tsv")}}},
		"hardly meet the network's: 0 of 1":                                   {Inputs: input.Paths{interfaces.GO: {file(t, "TP53\tGO:0000001\n")}}},
		"hardly meet the network's: 0 of 2":                                   {Inputs: input.Paths{interfaces.Expression: {file(t, "gene\tYAA001C\tYBB002W\nheat\t1\t2\ncold\t2\t1\n")}}},
		"fewer than 3 members in the network (1)":                             {Inputs: input.Paths{interfaces.Known: {file(t, "YAA001C YBB002W ELSEWHERE\n")}}},
		"GO:1 → GO:2 → GO:1":                                                  {Ontology: file(t, cycle), Inputs: input.Paths{interfaces.GO: {gaf}}},
		"deeper than the limit of 200":                                        {Ontology: file(t, deep.String()), Inputs: input.Paths{interfaces.GO: {gaf}}},
		"no ontology in OBO format":                                           {Ontology: gaf, Inputs: input.Paths{interfaces.GO: {gaf}}},
		"pass it as --ontology":                                               {Inputs: input.Paths{interfaces.GO: {sample("ontology.obo")}}},
		`has none of its terms, such as "GO:0999999"`:                         {Ontology: sample("ontology.obo"), Inputs: input.Paths{interfaces.GO: {file(t, "YAA001C\tGO:0999999\n")}}},
		"pass it as --domains":                                                {Inputs: input.Paths{interfaces.GO: {sample("hmmscan.tblout")}}},
		"line 3: \"YBB002W\\t1\" has 2 of the 3":                              {Inputs: input.Paths{interfaces.Expression: {file(t, "gene\ta\tb\nYAA001C\t1\t2\nYBB002W\t1\nYCC003C-A\t1\t2\n")}}},
		"no protein is left with values":                                      {Inputs: input.Paths{interfaces.Expression: {file(t, "gene\ta\tb\nYAA001C\t1\t1\n")}}},
		"value 2 of \"YAA001C\" is missing":                                   {Inputs: input.Paths{interfaces.GivenVectors: {file(t, "YAA001C 1 nan\nYBB002W 1 2\n")}}},
		"too large for single precision":                                      {Inputs: input.Paths{interfaces.GivenVectors: {file(t, "YAA001C 1 1e300\n")}}},
		"two different vectors":                                               {Inputs: input.Paths{interfaces.GivenVectors: {file(t, "YAA001C 1 2\nYAA001C 2 1\n")}}},
		"1 vectors where the first line promises 2":                           {Inputs: input.Paths{interfaces.GivenVectors: {file(t, "2 3\nYAA001C 1 2 3\n")}}},
		"line 3: 2 values where the first line promises 3":                    {Inputs: input.Paths{interfaces.GivenVectors: {file(t, "2 3\nYAA001C 1 2 3\nYBB002W 1 2")}}},
		"numpy.array(names, dtype=str)":                                       {Inputs: input.Paths{interfaces.GivenVectors: {sample("pickled.npz")}}},
		"12 standard columns":                                                 {Inputs: input.Paths{interfaces.BLAST: {file(t, "YAA001C\tYBB002W\t1e-20\n")}}},
		`no column "bitscore"`:                                                {Inputs: input.Paths{interfaces.BLAST: {file(t, "query,subject,evalue\nYAA001C,YBB002W,0\n")}}},
		"needs one of those flags too":                                        {Orthologs: []string{gaf}},
		"only one file can be read from standard input":                       {Inputs: input.Paths{interfaces.GO: {"-"}, interfaces.Known: {"-"}}},
		"cannot read absent.tsv: no such file":                                {Inputs: input.Paths{interfaces.Domains: {"absent.tsv"}}},
		"is a directory":                                                      {Inputs: input.Paths{interfaces.Domains: {t.TempDir()}}},
	} {
		t.Run(says, func(t *testing.T) {
			r.Networks = []string{file(t, triangle)}
			_, err := input.Load(t.Context(), r)
			refused(t, err, says)
		})
	}
}

func TestAliases(t *testing.T) {
	loaded := load(t, input.Request{
		Networks: []string{sample("string.links.txt")},
		Aliases:  []string{sample("string.aliases.tsv"), sample("string.info.tsv")},
		Inputs:   input.Paths{interfaces.Known: {sample("complexportal.tsv")}},
	})
	equal(t, members(loaded.Dataset, loaded.Dataset.Complexes), "4932.YAA001C 4932.YBB002W 4932.YCC003C-A")
	// AAA1 is the first protein's preferred name, and only an alias of the second.
	for name, want := range map[string]int32{"4932.YBB002W": 1, "YBB002W": 1, "ybb002w": 1, "AAA1": 0, "aaa1": 0, "sp|P90003-2|X": 2} {
		if got, err := loaded.Proteins(name); err != nil || got[0] != want {
			t.Errorf("%s: got %d, %v; want %d", name, got, err, want)
		}
	}
	_, err := loaded.Proteins("SHARED")
	refused(t, err, "names several proteins")
	_, err = loaded.Proteins("4932.YAA001W")
	refused(t, err, `did you mean "4932.YAA001C"`, "--proteins")
}

func TestFilesJoinByTheNamesThatTheyCarry(t *testing.T) {
	for _, c := range []struct{ network, known, want string }{
		{sample("biogrid.tab3.tsv"), sample("complexportal.tsv"), "AAA1 BBB2 BioGRID:30003"},
		{file(t, "AAA1 BBB2\nBBB2 CCC3\n"), sample("corum3.tsv"), "AAA1 BBB2 CCC3"},
		{file(t, "AAA1 ARG5,6\nARG5,6 CCC3\n"), sample("cyc2008.tsv"), "AAA1 ARG5,6 CCC3"},
	} {
		data := load(t, input.Request{Networks: []string{c.network}, Inputs: input.Paths{interfaces.Known: {c.known}}}).Dataset
		equal(t, members(data, data.Complexes), c.want)
	}
}

func TestKnownComplexes(t *testing.T) {
	network := file(t, "A B\nB C\nC D\n")
	first := load(t, input.Request{Networks: []string{network}, Inputs: input.Paths{interfaces.Known: {file(t, "D C B\nA B\nA B C 1-Mar\nC B A\n")}}})
	second := load(t, input.Request{Networks: []string{network}, Inputs: input.Paths{interfaces.Known: {file(t, "C A B\nB C D\n")}}})
	equal(t, members(first.Dataset, first.Dataset.Complexes), members(second.Dataset, second.Dataset.Complexes))
	equal(t, fmt.Sprint(first.KnownSets), "[{line_2 [0 1] 0} {line_3 [0 1 2] 0} {line_1 [1 2 3] 0}]")
	mentions(t, first.Notes, "fewer than 3 members in the network (1)", "repeated complexes (1)", `dates or numbers (1): "1-Mar"`)

	predicted, err := first.Complexes(t.Context(), file(t, "complex\tscore\tmembers\nx\t0.5\tD|C|Z\ny\t2\tY|Z\nz\t-1\tD|C\n"))
	equal(t, fmt.Sprint(predicted, err), "[{x [2 3] 0.5} {z [2 3] -1}] <nil>")
}

func TestOrthologs(t *testing.T) {
	for _, orthologs := range []string{"human\tyeast\nH1\tA\nH1\tB\nH2\tC\nH3\tZ\n", "A,H1\nB,H1\nC,H2\n"} {
		data := load(t, input.Request{Networks: []string{file(t, "A B\nB C\nC D\n")}, Orthologs: []string{file(t, orthologs)}, Inputs: input.Paths{interfaces.Known: {file(t, "H1 H2 H3 D\n")}}}).Dataset
		equal(t, members(data, data.Complexes), "A B C")
	}
}

func TestMoreProteinsAndPairs(t *testing.T) {
	loaded := load(t, input.Request{Networks: []string{file(t, "B D 0.5\nD F 2\n")}, Proteins: file(t, "Protein\nE\nA\nD\nG\n")})
	data := loaded.Dataset
	equal(t, fmt.Sprint(data.Proteins, *data.Network), "[A B D E F G] {[0 0 1 3 3 4 4] [2 1 4 2] [0.5 0.5 2 2]}")

	listed, err := loaded.Pairs(t.Context(), file(t, "F A\nB D\nF A\nA NEW\n"))
	equal(t, fmt.Sprint(listed.Pairs, err), "[{4 0} {1 2} {4 0} {0 -1}] <nil>")
	mentions(t, loaded.Notes, `empty score (1): "A NEW"; --proteins`)
}

func withTest(t *testing.T, r input.Request, path string) *input.Loaded {
	t.Helper()
	loaded, err := input.LoadJudged(t.Context(), r, input.Judged{Test: path})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestATestFileBringsItsProteinsOnlyIfItHasLabels(t *testing.T) {
	path := input.Request{Networks: []string{file(t, "A B\nB C\nC D\n")}}
	loaded := withTest(t, path, file(t, "D A\nA D\nA NEW\nB A\n"))
	equal(t, fmt.Sprint(loaded.Test), "{[{0 1} {0 3}] []}")
	mentions(t, loaded.Notes, "pairs with a protein outside the network (1)")
	for _, header := range []string{"", "source target edge_label\n", "protein1 protein2 target\n"} {
		loaded = withTest(t, path, file(t, header+"D A 1\nA NEW 0\n"))
		equal(t, fmt.Sprint(loaded.Dataset.Proteins, loaded.Test), "[A B C D NEW] {[{0 3}] [{{0 4} {0 0}}]}")
	}
}

func TestWithoutANetwork(t *testing.T) {
	loaded := load(t, input.Request{AllAnnotated: true, Inputs: input.Paths{interfaces.GO: {sample("annotations.gaf")}}})
	equal(t, fmt.Sprint(loaded.Dataset.Proteins, loaded.Dataset.Network.Size()), "[AAA1 BBB2 CCC3] 3")
	complexes, err := loaded.Complexes(t.Context(), file(t, "P90001 YBB002W CCC3\n"))
	equal(t, fmt.Sprint(complexes, err), "[{set_1 [0 1 2] 0}] <nil>")
}

func TestNamesAreChosenWhereTheyAreClear(t *testing.T) {
	const network = "9.a 9.b 0.5\n9.b 9.c 1\n9.c 9.d 1\n9.d 9.e 1\n9.e 9.f 1\n"
	// The name of c is shared with d, e gets two, and that of f is what b goes by.
	r := input.Request{Names: file(t, "ZZ1\ta\nBB2\tb\nCD\tc\nCD\td\nE1\te\nE2\te\n9.b\tf\n"), Inputs: input.Paths{interfaces.Known: {file(t, "a 9.b c\nZZ1 9.e f\n")}}}
	got, err := networkOf(t, network, r)
	equal(t, err, nil)
	equal(t, got, "9.c 9.d 1; 9.c BB2 1; 9.d 9.e 1; 9.e 9.f 1; BB2 ZZ1 0.5")

	r.Networks = []string{file(t, network)}
	loaded := load(t, r)
	equal(t, members(loaded.Dataset, loaded.Dataset.Complexes), "9.c BB2 ZZ1; 9.e 9.f ZZ1")
	mentions(t, loaded.Notes, "new names for 2 of 6 proteins", "or a shared one (4)")

	_, err = input.Load(t.Context(), input.Request{Networks: []string{sample("string.links.txt")}, Names: sample("string.aliases.tsv")})
	refused(t, err, "protein.info")
}
