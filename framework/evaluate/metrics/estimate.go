package metrics

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// estimateDraws place the ends of a 95% interval to about a twentieth of its width.
const estimateDraws = 400

// topPower places the test interactions that beat every sampled negative, of which nothing
// else is known: their false positives grow as this power of their rank. It is 1 where
// precision is level at the top, and more where it falls. The interval's coverage hardly depends on it.
const topPower = 1.5

// EstimateAUPRC returns, from scores against a uniform sample of the negatives,
// the average precision among all of them, with a 95% interval.
//
// Giving each sampled negative the weight of many would be far too high, since
// the best interactions would seem to have no negative above them. So it draws
// where the others lie: the sampled ones cut them into gaps with Dirichlet shares.
func (s LinkScores) EstimateAUPRC(negatives int64, rng *rand.Rand) (median, low, high float64) {
	if len(s.Edges) == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	ties := tiesInGaps(s.Edges)
	gamma := func(shape int64) float64 { return distuv.Gamma{Alpha: float64(shape), Beta: 1, Src: rng}.Rand() }
	values, places := make([]float64, estimateDraws), make([]float64, len(ties))
	for d := range values {
		start, width, gap := 0.0, rng.ExpFloat64(), int64(0)
		for i, tie := range ties {
			if tie.gap > gap {
				if start += width; tie.gap > gap+1 {
					start += gamma(tie.gap - gap - 1)
				}
				width, gap = rng.ExpFloat64(), tie.gap
			}
			if places[i] = start + width*tie.within; gap == 0 {
				places[i] = width * math.Pow(tie.within, topPower)
			}
		}
		total := start + width
		if gap < s.Negatives {
			total += gamma(s.Negatives - gap)
		}
		for i, tie := range ties {
			above := float64(tie.gap) + float64(negatives-s.Negatives)*places[i]/total
			values[d] += tie.count * tie.found / (tie.found + above) / float64(len(s.Edges))
		}
	}
	slices.Sort(values)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, values, nil) }
	return quantile(0.5), quantile(0.025), quantile(0.975)
}

// A tie is the test interactions of one score.
type tie struct {
	count, found float64 // they, and they with all better ones
	gap          int64   // the sampled negatives that score at least as much
	within       float64 // how far they come among the interactions of that gap, from 0 to 1
}

func tiesInGaps(edges []EdgeScores) (ties []tie) {
	edges = slices.SortedFunc(slices.Values(edges), func(a, b EdgeScores) int { return cmp.Compare(b.Score, a.Score) })
	inGap, before := map[int64]float64{}, map[int64]float64{}
	for _, e := range edges {
		inGap[e.Above+e.Tied]++
	}
	for i, e := range edges {
		if i == 0 || e.Score != edges[i-1].Score {
			ties = append(ties, tie{gap: e.Above + e.Tied})
		}
		last := &ties[len(ties)-1]
		before[last.gap]++
		last.count, last.found, last.within = last.count+1, float64(i+1), before[last.gap]/(inGap[last.gap]+1)
	}
	return ties
}
