package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input/source"
)

func TestALoneValueAmongListsIsAListOfOne(t *testing.T) {
	src, err := source.New(t.Context(), "terms.json", strings.NewReader(`[{"terms": "x"}, {"terms": ["x", "y"]}, {"terms": null}, {"terms": "z"}]`))
	if err != nil {
		t.Fatal(err)
	}
	defer src.Close()
	columns, err := readJSON(src)
	got, _ := columns.Values("terms").([][]string)
	if err != nil || !slices.EqualFunc(got, [][]string{{"x"}, {"x", "y"}, nil, {"z"}}, slices.Equal) {
		t.Errorf("got %q, %v", got, err)
	}
}
