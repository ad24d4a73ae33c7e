package coelution

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// CorrelationsPlugin is the kernel correlations.
var CorrelationsPlugin = interfaces.Define[Correlations](interfaces.Description{
	Name:    "correlations",
	Summary: "The usual measures of co-elution, after EPIC and PrInCE",
	Details: "For each run that holds both proteins: Pearson's r, the Euclidean distance of the profiles scaled to sum to 1, " +
		"the distance of the apexes, and the Jaccard overlap of the fractions that hold them. A run that lacks one gives no " +
		"correlation, no overlap and the greatest distances. The score is the mean of the positive correlations, for the " +
		"same nearest neighbours as in `coelution`, and else 0.",
	Requires:       []interfaces.Input{interfaces.Elution},
	IgnoresNetwork: true,
})

// Correlations has the parameters of coelution.
type Correlations Kernel

// Similarity implements [interfaces.Kernel].
func (k Correlations) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	runs, pool, err := Kernel(k).prepare(ctx, "correlations", data)
	if err != nil {
		return nil, err
	}
	names := []string{"mean"}
	for _, r := range runs {
		names = append(names, r.columns("pearson", "euclidean", "apex", "jaccard")...)
	}
	scored, err := scoreEdges(ctx, k.Env, pool, standard{runs: runs}.mean)
	if err != nil {
		return nil, err
	}
	return paths.Describe(pool, linalg.FromSparse(scored), interfaces.Features{Pair: names}, func() paths.Describer { return &standard{runs: runs} }), nil
}

// standard describes pairs by the measures of EPIC and PrInCE.
type standard struct {
	runs []*run
	a    int32
}

func (d standard) mean(a, b int32) (mean float64) {
	for _, r := range d.runs {
		if i, j := r.row[a], r.row[b]; i >= 0 && j >= 0 {
			mean += max(0, correlation(r.raw, i, j)) / float64(len(d.runs))
		}
	}
	return mean
}

func (d *standard) From(a int32) { d.a = a }

func (d *standard) To(b int32, row []float64) {
	row[0] = d.mean(d.a, b)
	for k, r := range d.runs {
		measures := [...]float64{0, math.Sqrt2, 1, 0}
		if i, j := r.row[d.a], r.row[b]; i >= 0 && j >= 0 {
			p, q, pearson := &r.profiles[i], &r.profiles[j], correlation(r.raw, i, j)
			// Profiles that sum to 1 have the same mean, so the law of cosines gives their distance.
			distance := math.Sqrt(max(0, p.spread*p.spread+q.spread*q.spread-2*p.spread*q.spread*pearson))
			measures = [...]float64{pearson, distance, math.Abs(p.apex - q.apex), jaccard(p, q)}
		}
		copy(row[1+len(measures)*k:], measures[:])
	}
}

// spreadOf returns the length of a profile that is scaled to sum to 1, and centred.
func spreadOf(amounts []float64) float64 {
	sum := floats.Sum(amounts)
	return math.Sqrt(max(0, floats.Dot(amounts, amounts)/(sum*sum)-1/float64(len(amounts))))
}
