package cocomplex

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const (
	// nearCopy is the Jaccard overlap above which only one of two sets is wanted.
	nearCopy = 0.7
	// The classifier rescores this many sets for each protein, and the next step
	// takes the best of them, still several times as many as the longest list has.
	rescoredPerProtein, rankedPerProtein = 3, 2
)

// rank returns the candidates that are worth choosing among, best first. The fixed model
// picks among near copies: the classifier ranks them no better, and differently for each seed.
func (s *search) rank(ctx context.Context, candidates []candidate) ([]interfaces.Complex, error) {
	x, err := s.describeSets(ctx, candidates)
	if err != nil {
		return nil, err
	}
	ranked, row := make([]interfaces.Complex, len(candidates)), make(map[*int32]int, len(candidates))
	for i, score := range probabilities(s.start.sets.logOdds(x, setFeatureNames[:])) {
		ranked[i], row[&candidates[i].members[0]] = interfaces.Complex{Members: candidates[i].members, Score: score}, i
	}
	alike := sets.Redundancy{Proteins: s.network.Size(), Overlap: sets.Jaccard, Above: max(nearCopy, s.options.MaxOverlap)}
	ranked, err = alike.Thin(ctx, ranked)
	if ranked = ranked[:min(len(ranked), rescoredPerProtein*s.connected)]; err != nil || !s.known.enough() {
		return ranked, err
	}
	t, rows := s.newTask("sets", setFeatureNames[:]), []int(nil)
	for _, c := range ranked {
		rows, t.odds, t.examples = append(rows, row[&c.Members[0]]), append(t.odds, logOdds(c.Score)), append(t.examples, s.known.setExample(c.Members))
	}
	t.x = x.Take(rows)
	if err := s.crossFit(ctx, t); err != nil {
		return nil, err
	}
	for i, score := range probabilities(t.odds) {
		ranked[i].Score = score
	}
	slices.SortFunc(ranked, sets.BestFirst)
	return ranked[:min(len(ranked), rankedPerProtein*s.connected)], nil
}
