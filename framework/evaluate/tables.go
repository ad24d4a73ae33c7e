package evaluate

import (
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// LinkTable has a row for each of the trials, which share a protocol.
func LinkTable(trials []LinkTrial) interfaces.Table {
	table := interfaces.Table{
		interfaces.ColumnOf("predictor", trials, func(t LinkTrial) string { return t.Predictor }),
		interfaces.ColumnOf("repeat", trials, func(t LinkTrial) int64 { return int64(t.Repeat) }),
	}
	table = append(table, classColumns(trials, 0, metrics.AllPairs.Suffix())...)
	table = append(table, interfaces.ColumnOf("seconds", trials, func(t LinkTrial) float64 { return t.Seconds }))
	for class := 1; len(trials) > 0 && class < len(trials[0].Scores); class++ {
		table = append(table, classColumns(trials, class, trials[0].Scores[class].Class.Suffix())...)
	}
	return append(table,
		interfaces.ColumnOf("test_edges", trials, func(t LinkTrial) int64 { return t.Scores[0].Positives }),
		interfaces.ColumnOf("candidates", trials, func(t LinkTrial) int64 { return t.Scores[0].Positives + t.Scores[0].Negatives }))
}

func classColumns(trials []LinkTrial, class int, suffix string) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("auroc"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUROC }),
		interfaces.ColumnOf("auprc"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUPRC }),
		interfaces.ColumnOf("p_at_500"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].PrecisionAt500 }),
		interfaces.ColumnOf("ndcg"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].NDCG }),
		interfaces.ColumnOf("auroc_degree"+suffix, trials, func(t LinkTrial) float64 { return t.Scores[class].AUROCDegree }),
	}
}

// ReconnectionTable has each trial's reconnection curve.
func ReconnectionTable(trials []LinkTrial) interfaces.Table {
	type point struct {
		Trial
		metrics.ReconnectionPoint
	}
	var points []point
	for _, trial := range trials {
		for _, at := range trial.Scores[0].Reconnection {
			points = append(points, point{trial.Trial, at})
		}
	}
	return interfaces.Table{
		interfaces.ColumnOf("predictor", points, func(p point) string { return p.Predictor }),
		interfaces.ColumnOf("repeat", points, func(p point) int64 { return int64(p.Repeat) }),
		interfaces.ColumnOf("share", points, func(p point) float64 { return p.Share }),
		interfaces.ColumnOf("components", points, func(p point) int64 { return int64(p.Components) }),
	}
}

// ComplexTable has a row for each trial.
func ComplexTable(trials []ComplexTrial) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("predictor", trials, func(t ComplexTrial) string { return t.Predictor }),
		interfaces.ColumnOf("repeat", trials, func(t ComplexTrial) int64 { return int64(t.Repeat) }),
		interfaces.ColumnOf("predictions", trials, func(t ComplexTrial) float64 { return t.Scores.Predictions }),
		interfaces.ColumnOf("precision", trials, func(t ComplexTrial) float64 { return t.Scores.Precision }),
		interfaces.ColumnOf("recall", trials, func(t ComplexTrial) float64 { return t.Scores.Recall }),
		interfaces.ColumnOf("f", trials, func(t ComplexTrial) float64 { return t.Scores.F }),
		interfaces.ColumnOf("f_matched", trials, func(t ComplexTrial) float64 { return t.Scores.FMatched }),
		interfaces.ColumnOf("mmr", trials, func(t ComplexTrial) float64 { return t.Scores.MMR }),
		interfaces.ColumnOf("seconds", trials, func(t ComplexTrial) float64 { return t.Seconds }),
		interfaces.ColumnOf("sn", trials, func(t ComplexTrial) float64 { return t.Scores.Sn }),
		interfaces.ColumnOf("ppv", trials, func(t ComplexTrial) float64 { return t.Scores.PPV }),
		interfaces.ColumnOf("accuracy", trials, func(t ComplexTrial) float64 { return t.Scores.Accuracy }),
	}
}
