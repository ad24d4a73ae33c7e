package domains

import (
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

func withDomains(sets ...[]int32) *interfaces.Dataset {
	return &interfaces.Dataset{
		Network: interfaces.NewSparse(len(sets), nil),
		Terms:   map[interfaces.Input]*interfaces.TermSets{interfaces.Domains: {Direct: sets}},
	}
}

func TestIsJaccardOrTheMean(t *testing.T) {
	const mean = (0.25 + 0 + 0.5) / 3
	want := [][]float64{
		{1, 0.25, 0, mean},
		{0.25, 1, 0.5, mean},
		{0, 0.5, 1, mean},
	}
	log := kerneltest.NewLog()
	data := withDomains([]int32{0, 1, 2}, []int32{2, 4}, []int32{4}, nil)
	kerneltest.Expect(t, Domains{interfaces.Env{Sink: log}}, data, func(a, b int32) float64 { return want[min(a, b)][max(a, b)] })
	if log.Covered() != 3 {
		t.Errorf("covered %d, want 3", log.Covered())
	}
}

func TestWithoutAPairToCompareAllScoreZero(t *testing.T) {
	for _, data := range []*interfaces.Dataset{withDomains(nil, nil), withDomains(nil, []int32{1}, nil)} {
		kerneltest.Expect(t, Domains{}, data, func(_, _ int32) float64 { return 0 })
	}
}
