package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

func TestAViewCarriesAnyTextAsData(t *testing.T) {
	for _, copies := range []int{1, packedFrom / 10} {
		names := slices.Repeat([]string{"</script><!--<script>"}, copies)
		element, err := (&View{content: names}).Data()
		opening, rest, _ := strings.Cut(string(element), ">")
		text, closing, _ := strings.Cut(rest, "<")
		if err != nil || closing != "/script>" {
			t.Fatalf("the element ends early: %v", err)
		}
		var content io.Reader = strings.NewReader(text)
		if strings.Contains(opening, "gzip") != (copies > 1) {
			t.Fatalf("%d names came as %s", copies, opening)
		} else if copies > 1 {
			if content, err = gzip.NewReader(base64.NewDecoder(base64.StdEncoding, content)); err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		if err := json.NewDecoder(content).Decode(&got); err != nil || !slices.Equal(got, names) {
			t.Errorf("%d names came back as %d: %v", copies, len(got), err)
		}
	}
}

func TestOnlyDistinctNewPairsAreExpectedToBeConfirmed(t *testing.T) {
	data := &interfaces.Dataset{Proteins: []string{"A", "B", "C"}, Network: interfaces.NewSparse(3, []interfaces.Edge{{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 1}})}
	section := Links{Method: &catalog.Spec{Name: "mine"}, Proteins: Proteins{Data: data}, Table: interfaces.Table{
		{Name: "protein_a", Values: []string{"A", "A", "C", "B", "stranger"}},
		{Name: "protein_b", Values: []string{"B", "C", "A", "C", "A"}},
		{Name: "score", Values: []float64{3, 2, 2, 1, math.NaN()}},
		{Name: "probability", Values: []float64{0.9, 0.5, 0.5, 0.25, math.NaN()}},
	}}.Section(nil)
	if want := "mine lists 1 known interaction, and 2 pairs that the network lacks. Of those, about 0.75 are"; !strings.HasPrefix(section.Summary, want) {
		t.Errorf("got %q", section.Summary)
	}
}

func TestAHugeWeightCanBeViewed(t *testing.T) {
	data := &interfaces.Dataset{Proteins: []string{"A", "B"}, Network: interfaces.NewSparse(2, []interfaces.Edge{{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 1e50}})}
	if _, err := (&View{content: Proteins{Data: data}.view(func(_, _ int32) bool { return true })}).Data(); err != nil {
		t.Error(err)
	}
}

func TestTheLongestListsOfPartnersAreCutFirst(t *testing.T) {
	long := make([]int32, viewedPartners)
	if got, want := mostPartners([][]int32{long, make([]int32, 10), long}), (viewedPartners-10)/2; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestAProfileIsScaledToItsPeakInEachRun(t *testing.T) {
	gap := float32(math.NaN())
	elution := &interfaces.Vectors{Rows: 2, Dim: 7, Groups: []interfaces.Group{{Dim: 3}, {Dim: 2}, {Dim: 2}}, Data: []float32{1, gap, 4, 30, 60, 0, 0, 1, 1, 1, 1, 1, 1, 1}}
	got := viewElution(elution, []interfaces.Complex{{Members: []int32{0}}}).Profiles
	if want := []byte{25, gapHeight, 100, 50, 100, gapHeight, gapHeight}; len(got) != 1 || !bytes.Equal(got[0], want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAShellReadsTheCommandsWordsBack(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ab-=~#*?$`'\"\\ \n;|&(){}[]!α")), 0, 40, -1)
	rapid.Check(t, func(t *rapid.T) {
		command, want := Command{Parts: [][]string{{"printf", "%s,"}}}, ""
		for _, value := range rapid.SliceOfN(word, 1, 8).Draw(t, "words") {
			command.Parts, want = append(command.Parts, []string{value}), want+value+","
		}
		if got, err := exec.Command("sh", "-c", command.String()).Output(); err != nil || string(got) != want {
			t.Fatalf("%s gave %q, %v", command, got, err)
		}
	})
}
