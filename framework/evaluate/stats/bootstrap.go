package stats

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// The bootstrap is "double or nothing" (Owen and Eckles 2012): in each draw a unit
// counts twice or not at all. The draws only have to give a variance, so a few
// hundred are enough. Units are dealt into as many lots, which are drawn whole.
const draws, lots = 256, 256

// signs holds +1 where a lot is doubled in a draw, and -1 where it is left out.
var signs = sync.OnceValue(func() (signs [lots][]float64) {
	rng := interfaces.Env{}.Rand(0)
	for lot := range signs {
		for range draws {
			signs[lot] = append(signs[lot], float64(2*rng.IntN(2)-1))
		}
	}
	return signs
})

// drawProteins gives the edge (a, b) the weight w_a + w_b - 1, so that each of its
// proteins has its whole effect on the mean of the parts.
func (m *Measure) drawProteins(edges []metrics.EdgeScores, parts []float64) {
	var effect [lots]float64
	var used [lots]bool
	mean := stat.Mean(parts, nil)
	for i, edge := range edges {
		for _, lot := range [2]int32{edge.A % lots, edge.B % lots} {
			effect[lot] += (parts[i] - mean) / float64(len(edges))
			used[lot] = true
		}
	}
	m.Draws = slices.Repeat([]float64{m.Value}, draws)
	for lot, sign := range signs() {
		if used[lot] {
			floats.AddScaled(m.Draws, effect[lot], sign)
			m.Units++
		}
	}
	m.Units = min(m.Units, len(edges))
}

// edgeParts returns, for edges that are ranked best first, values whose mean
// changes with the edges' weights as each metric does.
func edgeParts(edges []metrics.EdgeScores, negatives float64) map[string][]float64 {
	const top = 500
	n, count := len(edges), float64(len(edges))
	auroc, byDegree, auprc, atTop, ndcg := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	var ideal, lift float64
	for rank := range n {
		ideal += 1 / math.Log2(float64(rank+2))
	}
	// Each round takes the worst edges that are left, which are tied.
	for start, end := n, n; end > 0; end = start {
		edge := edges[end-1]
		for start > 0 && edges[start-1].AUROC == edge.AUROC {
			start--
		}
		middle, last := (1-edge.AUROC)*negatives+float64(start+end)/2, float64(end)/edge.Precision
		first := 2*middle - last
		// An edge also lifts the precision of all that rank no better.
		lift += float64(end-start) * (1 - edge.Precision) / last
		for i := start; i < end; i++ {
			auroc[i], byDegree[i], auprc[i] = edge.AUROC, edge.AUROCDegree, edge.Precision+lift
			atTop[i] = count / top * min(max((top-first)/(last-first), 0), 1)
			ndcg[i] = count / ideal / math.Log2(middle+1.5)
		}
	}
	return map[string][]float64{"auroc": auroc, "auroc_degree": byDegree, "auprc": auprc, "p_at_500": atTop, "ndcg": ndcg}
}

// drawGroups returns the scores under each draw of the groups of references.
func drawGroups(tallies metrics.GroupedTallies) []metrics.ComplexScores {
	var doubled [lots]metrics.ComplexTally
	for group, tally := range tallies.Groups {
		doubled[group%lots].Add(tally)
		doubled[group%lots].Add(tally)
	}
	// A prediction that matches nothing is a unit of its own, which other methods do not share.
	wrong := tallies.Unmatched.Wrong
	rng := interfaces.Env{Seed: math.Float64bits(wrong)}.Rand(1)
	drawn := make([]metrics.ComplexScores, draws)
	for d := range drawn {
		total := metrics.ComplexTally{Wrong: max(0, wrong+math.Sqrt(wrong)*rng.NormFloat64())}
		for lot := range min(lots, len(tallies.Groups)) {
			if signs()[lot][d] > 0 {
				total.Add(doubled[lot])
			}
		}
		drawn[d] = total.Scores()
	}
	return drawn
}
