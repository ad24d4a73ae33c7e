package mcode

import (
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		// The weights are 4 in abcde, 2 in fgh, and 0 for i.
		{Why: "spreading stops at lighter proteins", Network: "abcde ef fgh hi", Want: "abcde:5 fgh:3"},
		// 14 of 28 pairs, times 8.
		{Why: "a wide cutoff joins them, and i is cut off", Network: "abcde ef fgh hi", Set: "cutoff=1", Want: "abcdefgh:4"},
		{Why: "no haircut", Network: "abc cd", Set: "cutoff=1 haircut=false", Want: "abcd:2.67"},
		// 12 of 15 pairs, times 6.
		{Why: "fluff adds a dense neighbourhood", Network: "abcde abf", Set: "fluff=0.5", Want: "abcdef:4.8"},
		{Why: "a tree has no 2-core", Network: "ab bc cd de", Set: "haircut=false", Want: ""},
	})
}
