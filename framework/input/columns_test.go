package input_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

func TestTheProteinsColumnsAreFound(t *testing.T) {
	const star, path = "P1 P2 1; P1 P3 1", "P1 P2 1; P2 P3 1"
	for text, want := range map[string]string{
		"pmid,bait,interactor\n1001,P1,P2\n1002,P1,P3\n":              star,
		"Experiment,Gene,Interactor\nexp1,P1,P2\nexp2,P1,P3\n":        star,
		"id,batch,gene,partner\nx1,b1,P1,P2\nx2,b2,P1,P3\n":           star,
		"source,geneA,geneB,target\ndb,P1,P2,yeast\ndb,P1,P3,yeast\n": star,
		"Virus,Host,Method\nP1,P2,Y2H\nP1,P3,Y2H\n":                   star,
		"Virus,Host,Seen,Tried\nP1,P2,2,3\nP1,P3,3,2\n":               star,
		"bait,interactor,Here,There\nP1,P2,gut,eye\nP1,P3,eye,gut\n":  star,
		"Screen,One,Other\nS1,P1,P2\nS2,P2,P3\n":                      path,
		"gene,partner,gene_id,partner_id\nP1,P2,11,12\nP2,P3,12,13\n": path,
		",0,1\n0,P1,P2\n1,P1,P3\n":                                    star,
		",0,1,2\n0,P1,P2,0.5\n1,P1,P3,2\n":                            "P1 P2 0.5; P1 P3 2",
		"gene,partner,score,Lab\nP1,P2,0.5,ours\nP1,P3,2,theirs\n":    "P1 P2 0.5; P1 P3 2",
		"1 2 3\n2 3 1\n3 1 2\n":                                       "1 2 3; 1 3 2; 2 3 1",
		"protein_a,protein_b\nP1;Q1,P2;Q2\nP1;Q1,P3;Q3\n":             star,
		"protein_a;protein_b\nP1,Q1;P2,Q2\nP1,Q1;P3,Q3\n":             "P1,Q1 P2,Q2 1; P1,Q1 P3,Q3 1",
	} {
		if got, err := networkOf(t, text, input.Request{}); got != want {
			t.Errorf("%q:\ngot  %s %v\nwant %s", text, got, err, want)
		}
	}
}

func TestUnclearColumnsAreRefused(t *testing.T) {
	for text, says := range map[string]string{
		"Round,One,Other\nS1,P1,P2\nS2,P1,P3\n":       "choose with --columns",
		"gene,symbol,binder\nP1,S1,P2\nP3,S3,P4\n":    "choose with --columns",
		"bait,Q1,Q2,Q3\nP1,0,3,2\nP2,3,2,0\n":         "choose with --columns",
		"gene,P1,P2,P3\nP1,0,1,1\nP2,1,0,0\nP3,1,0,0": "adjacency matrix",
		",A,B,C\nA,0,0.5,1\nB,0.5,0,0\nC,1,0,0\n":     "adjacency matrix",
		"0 1 0.5\n1 0 0\n0.5 0 0\n":                   "adjacency matrix",
		"P1 P2 P3 P4\nP5 P6 P7 P8\n":                  "--format lines",
	} {
		t.Run(text, func(t *testing.T) {
			_, err := networkOf(t, text, input.Request{})
			refused(t, err, says)
		})
	}
}

func TestLabelledNegatives(t *testing.T) {
	network := file(t, "P1 P2\nP2 P3\nP3 P4\n")
	for _, c := range [][3]string{{"label", "1", "0"}, {"Class", "1", "-1"}, {"interacts", "Yes", "No"}, {"negative", "false", "true"}, {"negative", "-", "1"}} {
		path := file(t, fmt.Sprintf("gene\tpartner\t%s\nP1\tP3\t%s\nP1\tP4\t%s\n", c[0], c[1], c[2]))
		loaded := withTest(t, input.Request{Networks: []string{network}}, path)
		equal(t, fmt.Sprint(loaded.Test), "{[{0 2}] [{{0 3} {0 0}}]}")
		listed, err := loaded.Pairs(t.Context(), path)
		equal(t, fmt.Sprint(listed.Pairs, err), "[{0 2} {0 3}] <nil>")
	}
	got, err := networkOf(t, "bait,prey,class\nP1,P2,0\nP1,P3,2\n", input.Request{})
	equal(t, fmt.Sprint(got, " ", err), "P1 P2 1; P1 P3 1 <nil>")
	_, err = networkOf(t, "bait,prey,class\n"+strings.Repeat("P1,P2,0\n", 300)+"P1,P3,2\n", input.Request{})
	refused(t, err, "line 302", "rename")
}

func TestColumnsReachFurtherPairsWhereTheyFit(t *testing.T) {
	for _, c := range []struct{ network, columns, pairs string }{
		{"x1 y1 P1 P2\nx2 y2 P2 P3\n", "3,4", "x3 y3 P1 P3\n"},
		{"x1 y1 P1 P2\nx2 y2 P2 P3\n", "3,4", "P1 P3\n"},
		{"x1 y1 P1 P2\nx2 y2 P2 P3\n", "3,4", "bait prey score rank\nP1 P3 0.5 1\n"},
		{"77 1 2\n78 2 3\n", "2,3", "79 1 3\n"},
		{"77 1 2\n78 2 3\n", "2,3", "1 3 2\n"},
		{"source target u v\nx y P1 P2\nx y P2 P3\n", "u,v", "source target u v\nx y P1 P3\n"},
		{"source target u v\nx y P1 P2\nx y P2 P3\n", "u,v", "bait prey\nP1 P3\n"},
	} {
		loaded := withTest(t, input.Request{Networks: []string{file(t, c.network)}, Columns: strings.Split(c.columns, ",")}, file(t, c.pairs))
		listed, err := loaded.Pairs(t.Context(), file(t, c.pairs))
		equal(t, fmt.Sprint(listed.Pairs, err), "[{0 2}] <nil>")
		equal(t, fmt.Sprint(loaded.Test.Interactions), "[{0 2}]")
	}
}

func TestProteinGroupsInOwnCSV(t *testing.T) {
	data := load(t, input.Request{
		Networks: []string{file(t, "A;Q\tB;R\nB;R\tC;S\nC;S\tD;T\n")},
		Inputs:   input.Paths{interfaces.Known: {file(t, "complex,score,size,members\ncomplex_1,0.5,4,A;Q|B;R|C;S|D;T\n")}},
	}).Dataset
	equal(t, members(data, data.Complexes), "A;Q B;R C;S D;T")
}

func TestNotesWithoutANetwork(t *testing.T) {
	complexes := file(t, "A B C\nX Y Z\n")
	loaded := load(t, input.Request{Proteins: file(t, "A\nB\nC\n"), Inputs: input.Paths{interfaces.Known: {complexes}}})
	if _, err := loaded.Complexes(t.Context(), complexes); err != nil {
		t.Fatal(err)
	}
	mentions(t, loaded.Notes, "names outside the background", "members in the background", "complexes outside the background")
	_, err := loaded.Complexes(t.Context(), file(t, "X Y Z\n"))
	refused(t, err, "hardly meet the background's")
}
