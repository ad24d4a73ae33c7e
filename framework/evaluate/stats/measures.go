package stats

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
)

// LinkMetrics says what is measured of a ranking.
type LinkMetrics struct {
	// Hits are the K of Hits@K. With any, MRR is measured too.
	Hits         []int
	OwnNegatives bool
	// Bootstrap adds the draws over proteins.
	Bootstrap bool
}

// Of returns the metrics of one class of pairs, under their columns' names.
func (l LinkMetrics) Of(scores metrics.LinkScores) []Measure {
	edges := slices.Clone(scores.Edges)
	slices.SortFunc(edges, func(a, b metrics.EdgeScores) int { return cmp.Compare(b.AUROC, a.AUROC) })
	parts := edgeParts(edges, float64(scores.Negatives))
	measures := []Measure{
		{Metric: "auroc", Value: scores.AUROC}, {Metric: "auprc", Value: scores.AUPRC}, {Metric: "p_at_500", Value: scores.PrecisionAt500},
		{Metric: "ndcg", Value: scores.NDCG}, {Metric: "auroc_degree", Value: scores.AUROCDegree},
	}
	addMean := func(metric string, part func(metrics.EdgeScores) float64) {
		for _, edge := range edges {
			parts[metric] = append(parts[metric], part(edge))
		}
		measures = append(measures, Measure{Metric: metric, Value: stat.Mean(parts[metric], nil)})
	}
	for _, k := range l.Hits {
		addMean(fmt.Sprintf("hits_at_%d", k), func(e metrics.EdgeScores) float64 {
			if e.Hit(k, l.OwnNegatives) {
				return 1
			}
			return 0
		})
	}
	if len(l.Hits) > 0 {
		addMean("mrr", func(e metrics.EdgeScores) float64 { return 1 / e.NegativeRank() })
	}
	for i := range measures {
		if l.Bootstrap && len(edges) > 0 {
			measures[i].drawProteins(edges, parts[measures[i].Metric])
		}
		measures[i].Metric += scores.Class.Suffix()
	}
	return measures
}

func complexMeasures(s metrics.ComplexScores, seconds float64) []Measure {
	return []Measure{
		{Metric: "predictions", Value: s.Predictions}, {Metric: "precision", Value: s.Precision}, {Metric: "recall", Value: s.Recall},
		{Metric: "f", Value: s.F}, {Metric: "f_matched", Value: s.FMatched}, {Metric: "mmr", Value: s.MMR}, {Metric: "seconds", Value: seconds},
		{Metric: "sn", Value: s.Sn}, {Metric: "ppv", Value: s.PPV}, {Metric: "accuracy", Value: s.Accuracy},
	}
}

// OfComplexes returns a trial's metrics, with their bootstrap over groups of references.
func OfComplexes(tallies metrics.GroupedTallies, seconds float64) []Measure {
	measures := complexMeasures(tallies.Scores(), seconds)
	for _, drawn := range drawGroups(tallies) {
		for i, measure := range complexMeasures(drawn, seconds) {
			if !IsAmount(measure.Metric) {
				measures[i].Draws, measures[i].Units = append(measures[i].Draws, measure.Value), len(tallies.Groups)
			}
		}
	}
	return measures
}
