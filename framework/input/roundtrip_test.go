package input_test

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

var awkwardName = rapid.OneOf(
	rapid.SampledFrom([]string{
		"=cmd()", "'=x", "+1", "-y", "@z", "#1", "!a", "```", "a|b", "sp|P90001|AAA1_YEAST", "sp", "ARG5,6", "a;b", "heat shock 70", `"q"`, `5"`, "[x]",
		"007", "7", "1e5", "0.5", "NA", "nan", "None", "TRUE", "Total", "protein", "gene", "protein_c", "weight", "members", "GO:0000001", "pp", "é", "<&>", "n1", "_x0041_",
	}),
	rapid.StringMatching(`[aB1#'"=|,;:{\[\\]([aB1'"|,; .\]]{0,3}[aB"|,\]])?`),
)

// TestWhatIsWrittenIsReadBack starts from JSON, in which any name can stand.
func TestWhatIsWrittenIsReadBack(t *testing.T) {
	folder, tables := t.TempDir(), []string{".tsv", ".csv", ".csv.gz", ".json", ".arrow", ".parquet", ".xlsx"}
	some := rapid.SliceOfNDistinct(awkwardName, 2, 5, rapid.ID)
	for name, kind := range map[string]struct {
		endings []string
		record  func(names []string) any
	}{
		"networks": {[]string{".graphml", ".cx2"}, func(names []string) any {
			return map[string]any{"protein_a": names[0], "protein_b": names[1], "weight": 0.25 * float64(len(names))}
		}},
		"complexes": {[]string{".gmt"}, func(names []string) any { return map[string]any{"complex": names[0], "members": names[1:]} }},
		"vectors": {[]string{".emb"}, func(names []string) any {
			return map[string]any{"protein": names[0], "vector": []any{0.5, len(names), -2}}
		}},
		"lists": {nil, func(names []string) any { return map[string]any{"protein": names[0]} }},
	} {
		t.Run(name, rapid.MakeCheck(func(r *rapid.T) {
			text, _ := json.Marshal(rapid.SliceOfN(rapid.Map(some, kind.record), 1, 4).Draw(r, "records"))
			first, err := inspectText(t, "first", string(text), input.Request{})
			if err != nil {
				r.Fatal(err)
			}
			path := filepath.Join(folder, "result"+rapid.SampledFrom(slices.Concat(kind.endings, tables)).Draw(r, "ending"))
			if err := output.Write(path, first.Table(), nil); err != nil || first.Empty() {
				r.Skip("the format says that it cannot hold a name")
			}
			second, err := input.Inspect(t.Context(), path, input.Request{})
			if err != nil {
				r.Fatalf("%s: %v", text, err)
			}
			if got, want := second.Table(), first.Table(); !reflect.DeepEqual(got, want) {
				r.Fatalf("%s\ngot  %s\nwant %s", text, brief(t, got), brief(t, want))
			}
		}))
	}
}

func TestAResultsGraphIsReadAsItsKnownNetwork(t *testing.T) {
	data := load(t, input.Request{Networks: []string{file(t, "A1 B1 0.5\nB1 C1 0.25\n")}}).Dataset
	links := interfaces.Table{{Name: "protein_a", Values: []string{"A1"}}, {Name: "protein_b", Values: []string{"C1"}}, {Name: "score", Values: []float64{-3}}}
	for _, ending := range []string{".graphml", ".cx2"} {
		path := filepath.Join(t.TempDir(), "links"+ending)
		equal(t, output.Result{Table: links, Data: data}.Write(path), nil)
		content, err := input.Inspect(t.Context(), path, input.Request{})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, content.Table()), "A1 B1 0.5; B1 C1 0.25")
		mentions(t, content.Notes, "predicted pairs (1)")
	}
}
