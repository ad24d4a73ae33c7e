package coach

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		// The best core is abcd. Of it, e is linked to a half and f to a quarter.
		{Why: "attachments need more than half of the core", Network: "abcd abe cf", Want: "abcd:4"},
		{Why: "a lower closeness lets them in", Network: "abcd abe cf", Set: "closeness=0.4", Want: "abcde:4"},
		{Why: "cores that share one protein both stay", Network: "abcd aefg", Want: "abcd:4 aefg:4"},
		{Why: "a low affinity makes them redundant", Network: "abcde afgh", Set: "affinity=0.05", Want: "abcde:5"},
		{Why: "a tree has no core", Network: "ab ac ad", Want: ""},
	})
}

func TestASparseCoreGraphIsSplitTrimmedAndExtended(t *testing.T) {
	m, s := &COACH{Density: 0.7}, graph.NewScanner(graphtest.Data("abcd aefg ah").Network)
	var pieces []string
	for _, piece := range m.coreRemoval(s, graphtest.Set("abcdefg")) {
		pieces = append(pieces, graphtest.Word(piece))
	}
	if !slices.Equal(pieces, []string{"abcd", "aefg"}) {
		t.Errorf("split into %v", pieces)
	}
	// Losing h leaves 9 of 15 pairs, and losing e or f then leaves 7 of 10.
	members := graphtest.Set("abcdefh")
	if got := graphtest.Word(m.trim(s.Induced(members), members)); got != "abcde" && got != "abcdf" {
		t.Errorf("trimmed to %s", got)
	}
	if got := graphtest.Word(m.extend(s, graphtest.Set("bc"))); got != "abcde" {
		t.Errorf("extended to %s", got)
	}
}
