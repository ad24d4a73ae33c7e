package stack

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/association"
)

const (
	namedKernels = 3
	// worthNaming is the log odds below which a kernel's part in a score is not worth naming.
	worthNaming = 0.25
	// typicalPairs are enough for each column's mean.
	typicalPairs = 256
)

// topFeatures names, for each pair, the kernels that raise its score most: those
// whose columns, set to a typical pair's, lower it most. Whole kernels are
// replaced, since one kernel's columns can stand in for each other.
func (s *scores) topFeatures(ctx context.Context, pairs []interfaces.Pair) ([][]string, error) {
	typical, err := s.typicalRow(ctx)
	if err != nil {
		return nil, err
	}
	kernels, columns := s.columnsByKernel()
	ordered, places := features.ByHub(s.data.Network, pairs)
	top := make([][]string, len(pairs))
	for start := 0; start < len(pairs); start += pairsAtOnce {
		some := ordered[start:min(start+pairsAtOnce, len(pairs))]
		gains, err := s.gains(ctx, some, columns, typical)
		if err != nil {
			return nil, err
		}
		for i := range some {
			top[places[start+i]] = largest(kernels, func(k int) float64 { return gains[k][i] })
		}
	}
	return top, nil
}

// gains returns, for each group of columns, what each pair's score loses when those are typical.
func (s *scores) gains(ctx context.Context, pairs []interfaces.Pair, groups [][]int, typical []float32) ([][]float64, error) {
	x, changed := interfaces.NewVectors(len(pairs), len(typical)), interfaces.NewVectors(len(pairs), len(typical))
	whole, gains := make([]float64, len(pairs)), make([][]float64, len(groups))
	if err := cmp.Or(s.table.Fill(ctx, interfaces.Env{}, pairs, x), s.score(ctx, correction.bulk, pairs, x, whole)); err != nil {
		return nil, err
	}
	for k, group := range groups {
		copy(changed.Data, x.Data)
		for i := range pairs {
			for _, column := range group {
				changed.Row(i)[column] = typical[column]
			}
		}
		gains[k] = make([]float64, len(pairs))
		if err := s.score(ctx, correction.bulk, pairs, changed, gains[k]); err != nil {
			return nil, err
		}
		floats.SubTo(gains[k], whole, gains[k])
	}
	return gains, nil
}

// typicalRow is the mean row of pairs spread evenly over the proteins, both ways round.
func (s *scores) typicalRow(ctx context.Context) ([]float32, error) {
	var pairs []interfaces.Pair
	n := s.Size()
	for i := range typicalPairs {
		a := i * n / typicalPairs
		b := (a + n/2) % n
		pairs = append(pairs, interfaces.Pair{A: int32(a), B: int32(b)}, interfaces.Pair{A: int32(b), B: int32(a)})
	}
	x, mean := interfaces.NewVectors(len(pairs), s.table.Width()), make([]float32, s.table.Width())
	err := s.table.Fill(ctx, interfaces.Env{}, pairs, x)
	for i, value := range x.Data {
		mean[i%x.Dim] += value / float32(x.Rows)
	}
	return mean, err
}

func (s *scores) columnsByKernel() (kernels []string, columns [][]int) {
	for column, name := range s.table.Names() {
		kernel, feature, _ := strings.Cut(name, ".")
		// What association makes of a similarity is that similarity's doing.
		for _, similarity := range s.parts.similarities {
			if strings.HasPrefix(name, association.Plugin.Name+".") && strings.HasPrefix(feature, similarity.Name+"_") {
				kernel = similarity.Name
			}
		}
		if !slices.Contains(kernels, kernel) {
			kernels, columns = append(kernels, kernel), append(columns, nil)
		}
		k := slices.Index(kernels, kernel)
		columns[k] = append(columns[k], column)
	}
	return kernels, columns
}

func largest(kernels []string, gain func(k int) float64) (names []string) {
	var order []int
	for k := range kernels {
		if gain(k) >= worthNaming {
			order = append(order, k)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(gain(b), gain(a)) })
	for _, k := range order[:min(len(order), namedKernels)] {
		names = append(names, kernels[k])
	}
	return names
}
