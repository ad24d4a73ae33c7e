package input

import (
	"cmp"
	"context"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// scoreHeadings are what tools call a score of which more is better, in the order of preference.
var scoreHeadings = []string{"score", "prediction", "predicted", "pred", "ypred", "yscore", "probability", "prob", "proba", "logit", "confidence", "weight"}

// PairScores reads another tool's scores, by the value of the column repeat, or under 0
// if there is none. Of a pair that is listed twice, the higher score counts.
func (l *Loaded) PairScores(ctx context.Context, path string) (byRepeat map[int]*interfaces.Sparse, err error) {
	err = l.readTable(ctx, "predicted", path, anyKind, func(r *table.Reader) error {
		ends, err := l.plainEnds(r)
		if err != nil {
			return err
		}
		column, err := scoreColumn(r, ends)
		if err != nil {
			return err
		}
		edges, repeatColumn := map[int][]interfaces.Edge{}, r.Find("repeat")
		r.Uses("scores", column)
		var tool string
		toolColumn := r.Find("predictor")
		err = l.eachPair(r, ends, func(pair interfaces.Pair) (err error) {
			if tool = cmp.Or(tool, r.Text(toolColumn)); tool != r.Text(toolColumn) {
				return r.Errorf("%s names a second method; keep the rows of one", r.Label(toolColumn))
			}
			score, repeat := 0.0, 0.0
			if table.IsMissing(r.Text(column)) {
				r.Tally.Drop("rows without a score", 1)
				return nil
			}
			if score, err = r.Number(column); err == nil && repeatColumn != table.None {
				repeat, err = r.Number(repeatColumn)
			}
			edges[int(repeat)] = append(edges[int(repeat)], interfaces.Edge{Pair: pair, Weight: score})
			return err
		})
		if err != nil {
			return err
		}
		distinct := 0
		byRepeat = map[int]*interfaces.Sparse{}
		for repeat, listed := range edges {
			byRepeat[repeat] = interfaces.NewSparse(len(l.Dataset.Proteins), listed)
			distinct += byRepeat[repeat].EdgeCount()
			r.Tally.Drop("repeated or reversed pairs (the higher score counts)", len(listed)-byRepeat[repeat].EdgeCount())
		}
		if distinct == 0 {
			return r.Invalidf("no pair of the network's proteins has a score; %s", r.Tally.Losses())
		}
		l.note(r.Source.Name, r.Tally, "scores of %s pairs", tally.Number(distinct))
		return nil
	})
	return byRepeat, err
}

// scoreColumn knows the scores by their heading, or as the only other column.
func scoreColumn(r *table.Reader, ends [2]int) (int, error) {
	for _, heading := range scoreHeadings {
		if column := r.Find(heading); column != table.None {
			return column, nil
		}
	}
	var others []int
	for column := range r.Columns() {
		if column != ends[0] && column != ends[1] && !r.CountsRows(column) && column != r.Find("repeat") {
			others = append(others, column)
		}
	}
	if len(others) != 1 || others[0] == r.Find("label", "rank", "p", "pvalue", "evalue", "fdr", "distance") {
		return table.None, r.Ask("no column is known to hold scores of which more is better; head that column score")
	}
	return others[0], nil
}
