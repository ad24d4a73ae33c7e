package clusterone

import (
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		// 6 / (6 + 1 + 2·4).
		{Why: "a bridge is not crossed", Network: "abcd efgh de", Want: "abcd:0.4 efgh:0.4"},
		// 10 / (10 + 4 + 2·5). From e all neighbours tie, and join together: 20 / (20 + 2·9).
		{Why: "complexes may overlap", Network: "abcde efghi", Want: "abcdefghi:0.526 abcde:0.417 efghi:0.417"},
		{Why: "e is the first seed and uses all others", Network: "abcde efghi", Set: "seeds=unused", Want: "abcdefghi:0.526"},
		// The affinity of a half with the whole is 5/9.
		{Why: "overlapping sets are united", Network: "abcde efghi", Set: "overlap=0.55", Want: "abcdefghi:0.526"},
		// 2.7 / (2.7 + 2·3).
		{Why: "weak sets are too sparse", Network: "abc:0.9 def:0.2", Want: "abc:0.31"},
		{Why: "weights above 1 are rescaled", Network: "abc:900 def:200", Want: "abc:0.333"},
		{Why: "equal weights are no weights", Network: "abc:0.1", Want: "abc:0.333"},
		{Why: "without triangles a density of 0.5 is too low", Network: "ab ac ad", Want: ""},
		{Why: "the density can be chosen", Network: "ab ac ad", Set: "min_density=0.5", Want: "abcd:0.273"},
	})
}
