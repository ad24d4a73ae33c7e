package metrics

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Curves are what is drawn of a ranking.
type Curves struct {
	Curve        []CurvePoint        `json:"-"`
	PrecisionAt  []PrecisionPoint    `json:",omitempty"`
	Reconnection []ReconnectionPoint `json:",omitempty"` // only where all pairs were ranked
	Reliability  []ReliabilityPoint  `json:",omitempty"` // only there, and for a calibrated method
}

// A CurvePoint lies on both the ROC and the precision-recall curve.
type CurvePoint struct{ FalsePositiveRate, Recall, Precision float64 }

// A PrecisionPoint is the share of test edges among the best K pairs.
type PrecisionPoint struct {
	K         int64
	Precision float64
}

// A ReconnectionPoint is the number of components that the candidate proteins
// form once the test edges among the best Share of pairs join the training
// network (Huang, Liao and Wu 2018, Figs. 5 and 8). Every ranking is read at the
// same shares, so curves can be averaged.
type ReconnectionPoint struct {
	Share      float64
	Components int
}

// curve returns a few hundred points from (0, 0) to (1, 1), with every long step's two ends.
func (r ranking) curve() []CurvePoint {
	const longestStep = 0.005
	total := r.total()
	points := []CurvePoint{{}}
	var seen level
	var previous CurvePoint
	for _, l := range r {
		if l.size() == 0 {
			continue
		}
		seen.add(l)
		point := CurvePoint{
			FalsePositiveRate: float64(seen.negatives) / float64(total.negatives),
			Recall:            float64(seen.positives) / float64(total.positives),
			Precision:         float64(seen.positives) / float64(seen.size()),
		}
		last := points[len(points)-1]
		if previous != last && point.FalsePositiveRate-last.FalsePositiveRate+point.Recall-last.Recall > longestStep {
			points = append(points, previous)
		}
		previous = point
	}
	points = append(points, previous)
	points[0].Precision = points[1].Precision
	return points
}

// precisionCurve reads precision at 10, 20, 50, 100 and so on, as far as there are pairs.
func (r ranking) precisionCurve() []PrecisionPoint {
	var points []PrecisionPoint
	for decade := int64(10); decade <= 10_000; decade *= 10 {
		for _, k := range []int64{decade, 2 * decade, 5 * decade} {
			if precision := r.precisionAt(k); !math.IsNaN(precision) {
				points = append(points, PrecisionPoint{k, precision})
			}
		}
	}
	return points
}

// reconnectionShares are 0, then 1, 2, 5 a decade up to 1%, then every 1%.
func reconnectionShares() []float64 {
	shares := []float64{0, 1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 5e-4, 1e-3, 2e-3, 5e-3}
	for percent := 1; percent <= 100; percent++ {
		shares = append(shares, float64(percent)/100)
	}
	return shares
}

// reconnect spreads tied test edges evenly over their level, in a random order.
func reconnect(held HeldOut, ranked ranking, steps *ladder, positives []interfaces.Edge, rng *rand.Rand) []ReconnectionPoint {
	onLevel := make([][]interfaces.Pair, len(ranked))
	for _, i := range rng.Perm(len(positives)) {
		at := steps.level(positives[i].Weight)
		onLevel[at] = append(onLevel[at], positives[i].Pair)
	}
	parts := newForest(held.Candidate)
	for e := range held.Train.Edges() {
		parts.join(e.Pair)
	}
	var points []ReconnectionPoint
	shares, pairs := reconnectionShares(), float64(ranked.total().size())
	readUpTo := func(rank float64) {
		for ; len(shares) > 0 && shares[0]*pairs < rank; shares = shares[1:] {
			points = append(points, ReconnectionPoint{shares[0], parts.trees})
		}
	}
	var above float64
	for at, tied := range onLevel {
		size := float64(ranked[at].size())
		for i, pair := range tied {
			readUpTo(above + (size+1)*float64(i+1)/float64(len(tied)+1))
			parts.join(pair)
		}
		above += size
	}
	readUpTo(math.Inf(1))
	return points
}

// A forest is a union-find over proteins, which counts the candidates' components.
type forest struct {
	parent []int32 // negative at a root
	trees  int
}

func newForest(candidate []bool) *forest {
	f := &forest{parent: slices.Repeat([]int32{-1}, len(candidate))}
	for _, counts := range candidate {
		if counts {
			f.trees++
		}
	}
	return f
}

func (f *forest) root(p int32) int32 {
	if f.parent[p] < 0 {
		return p
	}
	f.parent[p] = f.root(f.parent[p])
	return f.parent[p]
}

func (f *forest) join(pair interfaces.Pair) {
	if a, b := f.root(pair.A), f.root(pair.B); a != b {
		f.parent[max(a, b)] = min(a, b)
		f.trees--
	}
}
