package features

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// Listed returns the score of each wanted kernel whose score is sparse.
// That is how a kernel suggests pairs which are no interactions.
func (t *Table) Listed(ctx context.Context, wanted func(kernel string) bool) (listed []*interfaces.Sparse, err error) {
	for _, result := range t.results {
		if !wanted(result.Name) {
			continue
		}
		factors, err := interfaces.FactorsOf(ctx, result.Part)
		if err != nil {
			return nil, err
		}
		if factors != nil && factors.Sparse != nil && factors.U == nil {
			listed = append(listed, factors.Sparse)
		}
	}
	return listed, nil
}
