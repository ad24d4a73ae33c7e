package cocomplex

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const (
	// components of an embedding give columns. Few known complexes cannot teach the use of more.
	components = 4
	// pairRepeats are enough for one network, where sets seldom grow on what is learned about pairs.
	pairRepeats = 8
)

// scoredPairs are the pairs that may share a complex.
type scoredPairs struct {
	pool *interfaces.Sparse
	// The others go with its edges.
	pairs    []interfaces.Pair
	odds     []float64 // log odds of sharing a complex
	examples []example
	// steady are the odds on which sets grow; see [run.steadyOdds].
	steady []float64
	// calibration turns the [score] of odds into a probability.
	calibration *interfaces.Calibration
}

func newScoredPairs(pool *interfaces.Sparse) *scoredPairs {
	return &scoredPairs{pool: pool, pairs: graph.Pairs(pool), calibration: evenCalibration}
}

func (s *scoredPairs) probability(i int) float64 {
	return s.calibration.Probability(score(s.odds[i]))
}

// network returns the co-complex network, whose weights are probabilities.
func (s *scoredPairs) network() *interfaces.Sparse {
	chances := make([]float64, len(s.odds))
	for i := range chances {
		chances[i] = s.probability(i)
	}
	return graph.WithWeights(s.pool, graph.BothWays(s.pool, chances))
}

// backbone returns each protein's likeliest partners under the given odds, with their probabilities.
func (s *scoredPairs) backbone(odds []float64) *graph.Summary {
	return graph.Backbone(s.pool, graph.BothWays(s.pool, probabilities(odds)))
}

// scorePairs scores the interactions, and each protein's likeliest missing ones.
func (r *run) scorePairs(ctx context.Context) (*scoredPairs, error) {
	set, err := features.Prepare(ctx, r.data, r.kernels()...)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	combined, err := r.combineExperiments(ctx, set)
	if err != nil {
		return nil, err
	}
	pool, err := candidates.Around(ctx, r.Env, r.network.Sparse, r.terms, r.Gaps)
	if err != nil {
		return nil, err
	}
	table, err := set.Describe(ctx, r.data)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	scored := newScoredPairs(pool)
	t, err := r.startPairs(ctx, table, scored, combined)
	if err != nil {
		return nil, err
	}
	scored.steady = slices.Clone(scored.odds)
	if err := r.learnPairs(ctx, t, scored); err != nil {
		return nil, err
	}
	// Only of two proteins in known complexes can it be said that they share none.
	bothKnown := func(_ example, pair interfaces.Pair) float64 {
		return float64(min(len(r.known.holding[pair.A]), len(r.known.holding[pair.B]), 1))
	}
	return scored, cmp.Or(r.steadyOdds(t, scored), r.calibratePairs(t.name, scored, bothKnown))
}

// startPairs describes the pairs, and gives them the fixed model's odds. Where
// experiments were combined, it meets their odds half way: one sees the pair, the other its surroundings.
func (r *run) startPairs(ctx context.Context, table *features.Table, scored *scoredPairs, combined *interfaces.Sparse) (task, error) {
	var further []string
	if combined != nil {
		further = []string{"experiments"}
	}
	t, err := r.describePairs(ctx, "pairs", table, scored, further...)
	if err != nil {
		return t, err
	}
	if scored.odds = r.start.pairs.logOdds(t.x, t.columns); combined == nil {
		t.repeats = pairRepeats
		return t, nil
	}
	for i, pair := range scored.pairs {
		odds := logOdds(max(chance, min(combined.At(pair.A, pair.B), 1-chance)))
		t.x.Row(i)[t.x.Dim-1], scored.odds[i] = float32(odds), (scored.odds[i]+odds)/2
	}
	return t, nil
}

// steadyOdds moves the fixed model's odds towards the learned ones as far as those
// rest on kernels that it does not read. What is learned from the same kernels
// grows no better sets, and would make their members depend on the seed.
func (r *run) steadyOdds(t task, scored *scoredPairs) error {
	share, err := r.remember("pairs/news", 1, func() ([]float64, error) {
		// Kernels with half of the importance are followed all the way.
		const enough = 0.5
		unread := 0.0
		for j, importance := range r.importances {
			if !r.start.pairs.reads(t.columns[j], t.columns) {
				unread += importance
			}
		}
		return []float64{min(1, unread/enough)}, nil
	})
	if err != nil {
		return err
	}
	for i, odds := range scored.odds {
		scored.steady[i] += share[0] * (odds - scored.steady[i])
	}
	return nil
}

// kernels returns those that will be read: without known complexes, only the features.
func (r *run) kernels() []features.Kernel {
	if !r.known.enough() {
		return r.Features
	}
	return slices.Concat(r.Features, r.Kernels, features.OfEmbedders(r.Env, r.Embedders, components))
}

// describePairs returns a task with a row for each pair. It leaves further columns for the caller to fill.
func (r *run) describePairs(ctx context.Context, name string, table *features.Table, scored *scoredPairs, further ...string) (t task, err error) {
	if saved := r.State[name+"/columns"].Texts; r.recalls && r.known.enough() {
		if err := table.Select(saved[:max(0, len(saved)-len(further))]); err != nil {
			return t, err
		}
	}
	t = r.newTask(name, append(table.Names(), further...))
	if len(t.columns) == 0 {
		return t, interfaces.Invalidf("features: name at least one kernel, such as overlap")
	}
	const bytesBeside = 150 // a pair's row: its edges, odds and example
	if err := r.CheckMemory(float64(len(scored.pairs)*(4*len(t.columns)+bytesBeside)), "scoring pairs", "raise --min-score, or set cocomplex.gaps=0"); err != nil {
		return t, err
	}
	t.x = interfaces.NewVectors(len(scored.pairs), len(t.columns))
	return t, table.Fill(ctx, r.Env, scored.pairs, t.x)
}

// learnPairs corrects the pairs' odds, if there are enough known complexes. The first task
// of a run sees the inputs as they were given, so its table and importances are recorded.
func (r *run) learnPairs(ctx context.Context, t task, scored *scoredPairs) error {
	if !r.known.enough() {
		return nil
	}
	first := r.known.home == nil
	if first {
		r.known.settle(scored.backbone(scored.odds).Partner)
	}
	scored.examples = make([]example, len(scored.pairs))
	for i, pair := range scored.pairs {
		scored.examples[i] = r.known.pairExample(pair)
	}
	t.odds, t.examples = scored.odds, scored.examples
	if first && r.WantsExamples && !r.recalls {
		all := interfaces.Examples{X: t.x, Names: t.columns}
		for i, e := range t.examples {
			all.Y, all.Weights, all.Offsets = append(all.Y, int(e.target)), append(all.Weights, e.weight), append(all.Offsets, float32(t.odds[i]))
		}
		r.Record(interfaces.TrainingTable, features.TrainingTable(r.data, scored.pairs, all))
	}
	err := r.crossFit(ctx, t)
	if err == nil && first && !r.recalls {
		r.Record(interfaces.Importances, features.ImportanceTable(t.columns, r.importances))
	}
	return err
}
