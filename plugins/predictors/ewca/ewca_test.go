package ewca

import (
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		// J = 2/4, so HOCN = (1/2 + 2/4)/3, and each member has three such edges.
		{Why: "a clique is its own core", Network: "abcd", Want: "abcd:1"},
		// J = 1/3 on ab and 1/4 on ac and bc. HOCN is 19/96 on ab and 1/6 on the others.
		{Why: "edges in no triangle are dropped", Network: "abc cd de", Want: "abc:0.354"},
		// The cores are ab and cd. HOCN is 0.24 on ab, 0.273 on cd, 0.28 from a or b to c
		// or d, and 0.16 to e. So c and d bring 0.56 into ab, and e only 0.32.
		{Why: "peripherals below their mean stay out", Network: "abcd abe", Set: "similarity=0.95", Want: "abcd:0.817"},
	})
}
