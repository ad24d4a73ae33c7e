package rank

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A Shortcut finds the best pairs of a matrix whose scores cost more than upper bounds on them.
type Shortcut struct {
	Bounds     interfaces.Matrix // is asked only for rows
	Candidates int               // how many of the pairs with the highest bounds are scored; at least k
	Score      func(sorted []interfaces.Pair) ([]float64, error)
}

// Top returns the k best pairs that are not omitted, or false if one beyond the candidates could still beat those.
func (s Shortcut) Top(ctx context.Context, env interfaces.Env, omitted Omitted, k int) ([]interfaces.Edge, bool, error) {
	candidates, err := Top(ctx, env, s.Bounds, omitted, s.Candidates)
	if err != nil || len(candidates) == 0 {
		return nil, false, err
	}
	lowestBound := candidates[len(candidates)-1].Weight
	slices.SortFunc(candidates, func(x, y interfaces.Edge) int { return x.Compare(y.Pair) })
	pairs, _ := Unzip(candidates)
	scores, err := s.Score(pairs)
	for i, score := range scores {
		candidates[i].Weight = score
	}
	best := First(candidates, k)
	return best, len(candidates) < s.Candidates || best[k-1].Weight > lowestBound, err
}
