// Package cocomplex is the default predictor of complexes. It estimates which
// pairs of proteins share a complex, proposes many sets on those ties, ranks
// them, and picks a list with little overlap.
//
// Each estimate starts from a small fixed model, which is all there is without
// known complexes. With them, boosted trees learn what that model misses.
package cocomplex

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor cocomplex.
var Plugin = interfaces.Define[Predictor](interfaces.Description{
	Name:    "cocomplex",
	Summary: "Learns which pairs share a complex, then proposes, ranks and selects sets",
	Details: "Edges and likely missing edges are weighted by the chance that their proteins share a complex, from " +
		"topology, the file's weights, GO and any kernels. Candidates of up to 60 proteins come from greedy linkage " +
		"on those weights, from GO terms and from the generators. A ranker scores them. Both models " +
		"are fixed logistic models, which cross-fitted boosted trees correct when at least 20 unlike complexes are " +
		"known; the length of the list and its tolerance of overlap are then chosen by hiding known complexes in turn. " +
		"A score ranks: it is the ranker's estimate, lowered for overlap with better sets, and no probability.",
	Predicts: interfaces.Complexes,
	Optional: []interfaces.Input{interfaces.Known, interfaces.GO},
})

// Predictor is cocomplex.
type Predictor struct {
	interfaces.Env
	Kernels    []interfaces.Named[interfaces.Kernel]    `param:"kernels" default:"none" help:"further features of a pair; their worth is learned from known complexes"`
	Generators []interfaces.Named[interfaces.Predictor] `param:"generators" default:"ewca" help:"complex predictors whose sets join the candidates"`

	Gaps       int     `param:"gaps" default:"4" range:"[0,50]" help:"missing partners tried for each protein and kind of evidence"`
	MinSize    int     `param:"min_size" default:"3" range:"[2,60]" help:"least size of a complex"`
	MaxOverlap float64 `param:"max_overlap" default:"0.5" range:"[0,1]" help:"greatest Jaccard overlap of two predictions"`
	Count      *int    `param:"count" default:"none" range:"[1,inf)" help:"most complexes to give; none lets the method choose"`
}

// Predict runs the four stages.
func (p *Predictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	data = data.WithNetwork(graph.Confidences(data.Network))
	in := newInteractome(data)
	known := p.newKnowledge(data, in.connected)
	ties, err := p.weighPairs(ctx, data, in, known)
	if err != nil {
		return nil, err
	}
	candidates, err := p.propose(ctx, data, in, ties)
	if err != nil {
		return nil, err
	}
	ranked, err := p.rank(ctx, in, ties, known, candidates)
	if err != nil {
		return nil, err
	}
	chosen, err := p.choose(ctx, in, known, ranked)
	if err != nil {
		return nil, err
	}
	return &interfaces.Prediction{Complexes: chosen, Evidence: evidence(data, in, ties, chosen)}, nil
}

// weighPairs ties each protein to those with which it most likely shares a complex.
func (p *Predictor) weighPairs(ctx context.Context, data *interfaces.Dataset, in *interactome, known *knowledge) (*ties, error) {
	pool, err := p.pool(ctx, in)
	if err != nil {
		return nil, err
	}
	const bytesPerPair = 4*pairFeatures + 150 // with its ties and examples
	if err := p.CheckMemory(float64(pool.EdgeCount())*bytesPerPair, "weighing pairs", "raise --min-score, or set cocomplex.gaps=0"); err != nil {
		return nil, err
	}
	pairs := slices.Collect(pool.Edges())
	x, guesses, err := p.describePairs(ctx, in, pool, pairs)
	if err != nil {
		return nil, err
	}
	odds := pairPrior.logOdds(x)
	if known.teaches() {
		if err := p.addKernels(ctx, data, pool, x); err != nil {
			return nil, err
		}
		known.settle(guesses, p.Rand(1))
		example := func(i int) example { return known.pairExample(pairs[i].A, pairs[i].B) }
		if err := p.crossFit(ctx, "learning pairs", pairTrees, x, example, known.trust(), odds); err != nil {
			return nil, err
		}
	}
	return newTies(pool, probabilities(odds)), nil
}

// rank returns the candidates that are worth choosing among, best first.
func (p *Predictor) rank(ctx context.Context, in *interactome, t *ties, known *knowledge, candidates []candidate) ([]interfaces.Complex, error) {
	x, err := p.describeSets(ctx, in, t, candidates)
	if err != nil {
		return nil, err
	}
	odds := setPrior.logOdds(x)
	if known.teaches() {
		example := func(i int) example { return known.setExample(candidates[i].members) }
		if err := p.crossFit(ctx, "learning sets", setTrees, x, example, known.trust(), odds); err != nil {
			return nil, err
		}
	}
	ranked := make([]interfaces.Complex, len(candidates))
	for i, score := range probabilities(odds) {
		ranked[i] = interfaces.Complex{Members: candidates[i].members, Score: score}
	}
	const nearCopy, shortlistPerProtein = 0.7, 2
	alike := sets.Redundancy{Proteins: t.Size(), Overlap: sets.Jaccard, Above: max(nearCopy, p.MaxOverlap)}
	ranked, err = alike.Thin(ctx, ranked)
	return ranked[:min(len(ranked), shortlistPerProtein*in.connected)], err
}
