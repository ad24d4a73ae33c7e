package cocomplex

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The features of a pair. Low and high are the two proteins' values in order.
const (
	pairConfidence = iota // 0 for a pair that is no edge
	pairLowDegree
	pairHighDegree
	pairCommon     // neighbours
	pairCosine     // of the closed neighbourhoods
	pairContained  // the share of the smaller one that lies in the other
	pairAllocation // common neighbours, each divided by its degree
	pairSpecificP  // the most specific shared term, by aspect
	pairSpecificF
	pairSpecificC
	pairSharedP // the share of the terms that both have, by aspect and overall
	pairSharedF
	pairSharedC
	pairShared
	pairRare
	pairLowTerms // how much is known about the proteins
	pairHighTerms
	byNetwork                                // the features of a guess from the network alone
	byBoth       = byNetwork + guessFeatures // and those of a guess that also uses GO
	pairFeatures = byBoth + guessFeatures
)

// The features that set a rough guess about a pair beside those about its proteins.
const (
	guessItself      = iota
	guessLowRelative // to a protein's best
	guessHighRelative
	guessLowStrength
	guessHighStrength
	guessCrowding
	guessCommon // over the two-step paths
	guessCosine
	guessFeatures
)

// describePairs returns a row for each pair, with room for the kernels, and the
// ties of the best guess.
func (p *Predictor) describePairs(
	ctx context.Context, in *interactome, pool *interfaces.Sparse, pairs []interfaces.Edge,
) (*interfaces.Vectors, *ties, error) {
	x := interfaces.NewVectors(len(pairs), pairFeatures+len(p.Kernels))
	eachPair := func(stage string, g *interfaces.Sparse, do func(i int, a, b int32)) error {
		return p.eachRow(ctx, stage, len(pairs), func(i int) {
			if i == 0 || pairs[i].A != pairs[i-1].A {
				graph.Warm(g, paths.From(pool.Neighbors(pairs[i].A), pairs[i].B))
			}
			do(i, pairs[i].A, pairs[i].B)
		})
	}
	if err := eachPair("describing pairs", in.network, func(i int, a, b int32) { in.describePair(x.Row(i), a, b) }); err != nil {
		return nil, nil, err
	}
	compare := func(first int, guess func(row []float32) float32) (*ties, error) {
		guesses := make([]float64, len(pairs))
		for i := range guesses {
			guesses[i] = float64(guess(x.Row(i)))
		}
		t := newTies(pool, guesses)
		return t, eachPair("comparing pairs", t.Sparse, func(i int, a, b int32) { t.describeGuess(x.Row(i)[first:], guesses[i], a, b) })
	}
	near := func(row []float32) float32 { return (row[pairCosine] + 0.02) * (0.5 + row[pairConfidence]) / 1.5 }
	t, err := compare(byNetwork, func(row []float32) float32 { return near(row) * (row[pairCosine] + 0.02) })
	if err == nil && len(in.terms) > 0 {
		t, err = compare(byBoth, func(row []float32) float32 { return near(row) * (row[pairShared] + 0.1) })
	}
	return x, t, err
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
	row[pairConfidence] = float32(confidence)
	row[pairLowDegree], row[pairHighDegree] = ordered(math.Log1p(in.strengths[a]), math.Log1p(in.strengths[b]))
	row[pairCommon], row[pairAllocation] = float32(common), float32(allocation)
	row[pairCosine] = float32(cosine(closed, in.squares[a]+1, in.squares[b]+1))
	row[pairContained] = float32(closed / (min(in.squares[a], in.squares[b]) + 1))

	terms := in.compare(a, b)
	for k := range aspects {
		row[pairSpecificP+k], row[pairSharedP+k] = float32(terms.specific[k]), float32(terms.shared[k])
	}
	row[pairShared], row[pairRare] = float32(terms.overall), float32(terms.rare)
	row[pairLowTerms], row[pairHighTerms] = ordered(math.Log1p(in.information(a)), math.Log1p(in.information(b)))
}

func (t *ties) describeGuess(row []float32, guess float64, a, b int32) {
	common := 0.0
	sets.Match(t.Neighbors(a), t.Neighbors(b), func(i, j int) { common += t.Weights(a)[i] * t.Weights(b)[j] })
	crowding := math.Log1p(max(t.strengths[a], t.strengths[b]))
	row[guessItself], row[guessCrowding] = float32(guess), float32(crowding*crowding)
	row[guessLowRelative], row[guessHighRelative] = ordered(guess/max(guess, t.best[a]), guess/max(guess, t.best[b]))
	row[guessLowStrength], row[guessHighStrength] = ordered(softLog(t.strengths[a]), softLog(t.strengths[b]))
	row[guessCommon] = float32(softLog(math.Sqrt(common)))
	// Each protein is tied to itself as strongly as to its best partner.
	closed := common + guess*(t.best[a]+t.best[b])
	row[guessCosine] = float32(min(1, cosine(closed, t.squares[a]+t.best[a]*t.best[a], t.squares[b]+t.best[b]*t.best[b])))
}

func ordered(a, b float64) (low, high float32) { return float32(min(a, b)), float32(max(a, b)) }

// softLog is a logarithm that stays finite at 0.
func softLog(x float64) float64 { return math.Log(x + 0.02) }
