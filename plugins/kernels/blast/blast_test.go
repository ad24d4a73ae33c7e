package blast

import (
	"math"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

func withHits(hits ...interfaces.Edge) *interfaces.Dataset {
	return &interfaces.Dataset{Pairs: map[interfaces.Input]*interfaces.Sparse{interfaces.BLAST: interfaces.NewSparse(3, hits)}}
}

func TestScoresHitsAndCountsThem(t *testing.T) {
	log := kerneltest.NewLog()
	data := withHits(interfaces.Edge{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 99})
	kerneltest.Expect(t, BLAST{interfaces.Env{Sink: log}}, data, func(a, b int32) float64 {
		return [][]float64{{0, math.Log(100), 0}, {math.Log(100), 0, 0}, {0, 0, 0}}[a][b]
	})
	if log.Covered() != 2 || log.Notes != nil {
		t.Errorf("covered %d, with notes %q", log.Covered(), log.Notes)
	}
}

func TestNamesDataThatMeetsNoProtein(t *testing.T) {
	log := kerneltest.NewLog()
	kerneltest.Expect(t, BLAST{interfaces.Env{Sink: log}}, withHits(), func(_, _ int32) float64 { return 0 })
	if len(log.Notes) != 1 {
		t.Errorf("got the notes %q", log.Notes)
	}
}
