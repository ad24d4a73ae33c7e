package cmc

import (
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		// Round 1 gives 4/6 inside and 0 to ef. Round 2 gives 4w/6w.
		{Why: "AdjustCD drops edges in no triangle", Network: "abcd ef", Set: "min_size=2", Want: "abcd:0.667"},
		// The mean degree is 18/7, above that of efg: 2 / (2·18/7).
		{Why: "low degrees are raised to the mean", Network: "abcd efg", Set: "iterations=1", Want: "abcd:0.667 efg:0.389"},
		// √(2·0.8/4 · 4/6) = 0.516, and the union has 7.6 on 10 pairs.
		{Why: "a well connected clique is merged", Network: "abcd cde:0.8", Set: "iterations=0 merge=0.51", Want: "abcde:0.76"},
		{Why: "a poorly connected one is dropped", Network: "abcd cde:0.8", Set: "iterations=0 merge=0.52", Want: "abcd:1"},
		{Why: "an overlap of just a half counts", Network: "abcd cdef:0.1", Set: "iterations=0", Want: "abcd:1"},
		{Why: "a smaller overlap leaves both", Network: "abcd def:0.5", Set: "iterations=0", Want: "abcd:1 def:0.5"},
	})
}
