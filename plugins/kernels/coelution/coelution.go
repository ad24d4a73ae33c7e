// Package coelution compares proteins by their profiles in co-fractionation.
// The members of a complex travel together, and so peak in the same fractions.
package coelution

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel coelution.
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "coelution",
	Summary: "Likeness of two proteins' co-fractionation profiles",
	Details: "A protein has a profile in each run where three fractions hold it. Similarity is Fisher's z of the correlation of " +
		"smoothed square roots. Excess is that less the two proteins' mean with their 20 nearest neighbours, since in a " +
		"crowded part of the gradient everything correlates. The columns summarise these over the runs that hold both, with " +
		"the plain correlation, shared nearest neighbours, shared fractions, and the peaks' places, widths and abundances. " +
		"Others give the correlation of the slopes, the shared area, and the place of the greatest shared peak, with its " +
		"height in each profile and the log ratio of its amounts. " +
		"Each run also has its own similarity, excess, apex and low_abundance, all 0 unless it holds both. " +
		"The score is a rough probability from similarity, excess and abundance, for each protein's nearest neighbours over all runs, and else 0.",
	Requires:       []interfaces.Input{interfaces.Elution},
	IgnoresNetwork: true,
})

// Kernel is coelution.
type Kernel struct {
	interfaces.Env
	Neighbors int `param:"neighbors" default:"30" range:"[1,1000]" help:"nearest neighbours of each protein over all runs; the single runs add up to twice as many"`
}

// The columns. Those before sharedRuns are means over the runs that hold both proteins.
const (
	meanSimilarity = iota
	meanExcess
	lowExcess // over the usual similarity of the protein in the more crowded place
	plainCorrelation
	sharedNeighbors
	sharedFractions
	apexDistance
	apex
	lowWidth
	highWidth
	lowAbundance
	highAbundance
	abundanceDifference
	slopeCorrelation
	sharedArea
	sharedPeak
	lowHeight
	highHeight
	peakRatio
	sharedRuns
	loneRuns // those that hold only one
	leastSimilarity
	mostSimilarity
	leastExcess
	mostExcess
	summedExcess
	overallNeighbors
	lowRelative
	highRelative
	columns
)

var names = [columns]string{
	"similarity", "excess", "low_excess", "correlation", "shared_neighbors", "shared_fractions", "apex_distance", "apex",
	"low_width", "high_width", "low_abundance", "high_abundance", "abundance_difference",
	"slope_correlation", "shared_area", "shared_peak", "low_height", "high_height", "peak_ratio", "runs", "lone_runs",
	"least_similarity", "most_similarity", "least_excess", "most_excess", "summed_excess",
	"overall_neighbors", "low_relative", "high_relative",
}

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	runs, pool, err := k.prepare(ctx, "coelution", data)
	if err != nil {
		return nil, err
	}
	n, all := len(data.Proteins), slices.Clone(names[:])
	for _, r := range runs {
		all = append(all, r.columns("similarity", "excess", "apex", "low_abundance")...)
	}
	rough, err := scoreEdges(ctx, k.Env, pool, func(a, b int32) float64 { return probability(runs, a, b) })
	if err != nil {
		return nil, err
	}
	scored := graph.Summarize(rough)
	return paths.Describe(pool, linalg.FromSparse(scored.Sparse), interfaces.Features{Pair: all}, func() paths.Describer {
		d := &describer{runs: runs, scored: scored, partners: paths.NewReach(n)}
		for _, r := range runs {
			d.nearest = append(d.nearest, paths.NewReach(len(r.proteins)))
		}
		return d
	}), nil
}

func (r *run) columns(measures ...string) (names []string) {
	for _, measure := range measures {
		names = append(names, r.name+"."+measure)
	}
	return names
}

// scoreEdges returns the edges of the pool that have a positive score, with it as their weight.
func scoreEdges(ctx context.Context, env interfaces.Env, pool *interfaces.Sparse, score func(a, b int32) float64) (*interfaces.Sparse, error) {
	pairs := graph.Pairs(pool)
	scores, err := graph.Map(ctx, env, "scoring profiles", len(pairs), func() []interfaces.Pair { return pairs },
		func(pairs []interfaces.Pair, i int) float64 { return score(pairs[i].A, pairs[i].B) })
	if err != nil {
		return nil, err
	}
	return graph.WithWeights(pool, graph.BothWays(pool, scores)), nil
}

// prepare returns the runs, and the pairs of nearest neighbours.
func (k Kernel) prepare(ctx context.Context, kernel string, data *interfaces.Dataset) ([]*run, *interfaces.Sparse, error) {
	elution, n := data.Vectors[interfaces.Elution], len(data.Proteins)
	const bytesPerValue = 4 * 8 // each profile is kept in four forms
	if err := k.CheckMemory(bytesPerValue*float64(len(elution.Data)), "comparing elution profiles", "give fewer runs"); err != nil {
		return nil, nil, err
	}
	runs, covered := readRuns(elution), make([]bool, n)
	for _, r := range runs {
		for _, v := range r.proteins {
			covered[v] = true
		}
	}
	evidence.Report(k.Env, kernel, covered)
	pool, err := findNearest(ctx, k.Env, runs, n, k.Neighbors)
	return runs, pool, err
}

// probability is the kernel's score, which is not learned. Its weights are round numbers that suit size-exclusion
// profiles of human cells: similarity counts most where it stands out, and scarce proteins are noisy.
func probability(runs []*run, a, b int32) float64 {
	const intercept, forSimilarity, forExcess, forAbundance = -4.2, 1.5, 2.5, 2.5
	var shared, likeness, abundance float64
	for _, r := range runs {
		if i, j := r.row[a], r.row[b]; i >= 0 && j >= 0 {
			p, q, alike := &r.profiles[i], &r.profiles[j], similarity(correlation(r.smooth, i, j))
			shared++
			likeness += forSimilarity*alike + forExcess*(alike-(p.usual+q.usual)/2)
			abundance += forAbundance * min(p.abundance, q.abundance)
		}
	}
	// One imagined run that says nothing keeps a single real one from being sure.
	return classify.Sigmoid(intercept + likeness/math.Sqrt((shared+1)*float64(len(runs)+1)) + abundance/(shared+1))
}

type describer struct {
	runs   []*run
	scored *graph.Summary
	a      int32
	// What is kept of a: its partners in scored, and its nearest neighbours in each run.
	partners *paths.Reach
	nearest  []*paths.Reach
}

func (d *describer) From(a int32) {
	d.a = a
	d.partners.SetRow(d.scored.Sparse, a)
	for k, r := range d.runs {
		if d.nearest[k].Clear(); r.row[a] >= 0 {
			d.nearest[k].Add(r.profiles[r.row[a]].nearest, 1)
		}
	}
}

func (d *describer) To(b int32, row []float64) {
	for k, r := range d.runs {
		i, j := r.row[d.a], r.row[b]
		if i < 0 || j < 0 {
			if i >= 0 || j >= 0 {
				row[loneRuns]++
			}
			continue
		}
		p, q, alike := &r.profiles[i], &r.profiles[j], similarity(correlation(r.smooth, i, j))
		excess := alike - (p.usual+q.usual)/2
		p.curve.addTo(row, &q.curve)
		for column, value := range [sharedRuns]float64{
			meanSimilarity: alike, meanExcess: excess, lowExcess: alike - max(p.usual, q.usual),
			plainCorrelation: correlation(r.raw, i, j), sharedNeighbors: d.nearest[k].Sum(q.nearest) / nearInRun, sharedFractions: jaccard(p, q),
			apexDistance: math.Abs(p.apex - q.apex), apex: (p.apex + q.apex) / 2,
			lowWidth: min(p.width, q.width), highWidth: max(p.width, q.width),
			lowAbundance: min(p.abundance, q.abundance), highAbundance: max(p.abundance, q.abundance), abundanceDifference: math.Abs(p.abundance - q.abundance),
		} {
			row[column] += value
		}
		ofRun := [...]float64{alike, excess, (p.apex + q.apex) / 2, min(p.abundance, q.abundance)}
		copy(row[columns+len(ofRun)*k:], ofRun[:])
		if row[sharedRuns]++; row[sharedRuns] == 1 {
			row[leastSimilarity], row[mostSimilarity], row[leastExcess], row[mostExcess] = alike, alike, excess, excess
		}
		row[leastSimilarity], row[mostSimilarity] = min(row[leastSimilarity], alike), max(row[mostSimilarity], alike)
		row[leastExcess], row[mostExcess] = min(row[leastExcess], excess), max(row[mostExcess], excess)
	}
	row[summedExcess] = row[meanExcess]
	for column := range sharedRuns {
		row[column] /= max(row[sharedRuns], 1)
	}
	g, own := d.scored, d.partners.Value[b]
	row[overallNeighbors] = graph.Cosine(d.partners.Dot(g.Sparse, b)+own*(g.Best[d.a]+g.Best[b]), g.Squares[d.a]+g.Best[d.a]*g.Best[d.a], g.Squares[b]+g.Best[b]*g.Best[b])
	row[lowRelative], row[highRelative] = graph.Ratio(own, max(g.Best[d.a], g.Best[b])), graph.Ratio(own, min(g.Best[d.a], g.Best[b]))
}

// jaccard compares the fractions that hold two proteins.
func jaccard(p, q *profile) float64 {
	both, either := 0, 0
	for k, word := range p.present {
		both, either = both+bits.OnesCount64(word&q.present[k]), either+bits.OnesCount64(word|q.present[k])
	}
	return float64(both) / float64(either)
}
