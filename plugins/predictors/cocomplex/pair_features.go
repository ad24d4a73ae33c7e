package cocomplex

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The features of a pair.
const (
	pairIsEdge = iota
	pairConfidence
	pairLowDegree
	pairHighDegree
	pairCommon
	pairCosine
	pairContained
	pairAllocation
	pairSpecificP
	pairSpecificF
	pairSpecificC
	pairSharedP
	pairSharedF
	pairSharedC
	pairShared
	pairFewTerms
	pairManyTerms
	pairGuess
	pairLogGuess
	pairLowRelative
	pairHighRelative
	pairLowStrength
	pairHighStrength
	pairCrowding
	pairContext
	pairContextCosine
	pairFeatures
)

// describePairs returns a row for each pair, with room for the kernels, and the
// ties of a first guess.
func (p *Predictor) describePairs(
	ctx context.Context, in *interactome, pool *interfaces.Sparse, pairs []interfaces.Edge,
) (*interfaces.Vectors, *ties, error) {
	x, guesses := interfaces.NewVectors(len(pairs), pairFeatures+len(p.Kernels)), make([]float64, len(pairs))
	if err := p.eachRow(ctx, "describing pairs", len(pairs), func(i int) {
		in.describePair(x.Row(i), pairs[i].A, pairs[i].B)
		guesses[i] = float64(x.Row(i)[pairGuess])
	}); err != nil {
		return nil, nil, err
	}
	t := newTies(pool, guesses)
	return x, t, p.eachRow(ctx, "comparing pairs", len(pairs), func(i int) { t.describePair(x.Row(i), pairs[i].A, pairs[i].B) })
}

func (p *Predictor) addKernels(ctx context.Context, data *interfaces.Dataset, pool *interfaces.Sparse, x *interfaces.Vectors) error {
	for k, kernel := range p.Kernels {
		// A kernel that read the known complexes would give the trees their answers.
		scores, err := graph.EdgeScores(ctx, p.Env, data.WithComplexes(nil), kernel.Part, pool)
		if err != nil {
			return err
		}
		for i, score := range scores {
			x.Row(i)[pairFeatures+k] = float32(max(-math.MaxFloat32, min(score, math.MaxFloat32)))
		}
	}
	return nil
}

func (in *interactome) describePair(row []float32, a, b int32) {
	g := in.network
	var common, allocation float64
	sets.Match(g.Neighbors(a), g.Neighbors(b), func(i, j int) {
		both := g.Weights(a)[i] * g.Weights(b)[j]
		common += both
		allocation += both / in.strengths[g.Neighbors(a)[i]]
	})
	confidence := g.At(a, b)
	closed := common + 2*confidence // as if each protein were its own neighbour
	neighbors := cosine(closed, in.squares[a]+1, in.squares[b]+1)
	specific, shared, overall := in.likeness(a, b)
	row[pairIsEdge], row[pairConfidence] = float32(math.Ceil(confidence)), float32(confidence)
	row[pairLowDegree], row[pairHighDegree] = ordered(math.Log1p(in.strengths[a]), math.Log1p(in.strengths[b]))
	row[pairCommon], row[pairAllocation] = float32(math.Log1p(common)), float32(math.Log1p(allocation))
	row[pairCosine], row[pairContained] = float32(neighbors), float32(closed/(min(in.squares[a], in.squares[b])+1))
	for k := range aspects {
		row[pairSpecificP+k], row[pairSharedP+k] = float32(specific[k]), float32(shared[k])
	}
	row[pairShared] = float32(overall)
	row[pairFewTerms], row[pairManyTerms] = ordered(math.Log1p(sum(in.total[a][:])), math.Log1p(sum(in.total[b][:])))
	row[pairGuess] = float32((neighbors + 0.02) * (0.5 + confidence) / 1.5 * (0.1 + overall))
	if len(in.terms) == 0 {
		row[pairGuess] *= 10 * float32(neighbors+0.02)
	}
}

// ties are a weighted graph of each protein's strongest pairs.
type ties struct {
	*interfaces.Sparse
	strengths, squares, best []float64
	partner                  []int32 // the protein of the best tie; itself if it has none
}

func newTies(pool *interfaces.Sparse, weights []float64) *ties {
	g := strongest(&interfaces.Sparse{Start: pool.Start, Index: pool.Index, Value: graph.BothWays(pool, weights)}, fewTies, mostTies)
	t := &ties{g, graph.Strengths(g), squaredWeights(g), make([]float64, g.Size()), make([]int32, g.Size())}
	for v := range int32(g.Size()) {
		if t.partner[v] = v; g.Degree(v) > 0 {
			at := floats.MaxIdx(g.Weights(v))
			t.best[v], t.partner[v] = g.Weights(v)[at], g.Neighbors(v)[at]
		}
	}
	return t
}

// describePair sets a pair's first guess beside the other guesses about its proteins.
func (t *ties) describePair(row []float32, a, b int32) {
	guess, common := float64(row[pairGuess]), 0.0
	sets.Match(t.Neighbors(a), t.Neighbors(b), func(i, j int) { common += t.Weights(a)[i] * t.Weights(b)[j] })
	row[pairLowRelative], row[pairHighRelative] = ordered(ratio(guess, max(guess, t.best[a])), ratio(guess, max(guess, t.best[b])))
	row[pairLowStrength], row[pairHighStrength] = ordered(softLog(t.strengths[a]), softLog(t.strengths[b]))
	crowding := math.Log1p(max(t.strengths[a], t.strengths[b]))
	row[pairLogGuess], row[pairCrowding] = float32(softLog(guess)), float32(crowding*crowding)
	row[pairContext] = float32(softLog(math.Sqrt(common)))
	row[pairContextCosine] = float32(min(1, cosine(common+guess*(t.best[a]+t.best[b]),
		t.squares[a]+t.best[a]*t.best[a], t.squares[b]+t.best[b]*t.best[b])))
}

func ordered(a, b float64) (low, high float32) { return float32(min(a, b)), float32(max(a, b)) }

// softLog is a logarithm that stays finite at 0.
func softLog(x float64) float64 { return math.Log(x + 0.02) }
