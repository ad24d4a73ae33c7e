package predict

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

// MaxTop is the most pairs that can be asked for; their table takes about 5 GB.
const MaxTop = 50_000_000

// A Query says which pairs to return.
type Query struct {
	// Pairs, if not nil, are scored in their order, known interactions too.
	Pairs []interfaces.Pair
	// Top is otherwise the number of best new pairs, among those that hold one
	// of Proteins if there are any.
	Top      int
	Proteins []int32
}

// Scores returns the method's score of every pair. The caller closes it.
func (m Method) Scores(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	prediction, err := m.predict(ctx, data)
	if err != nil {
		return nil, err
	}
	return prediction.Links, nil
}

// Links returns the table of the pairs asked for, with the method's evidence.
func (m Method) Links(ctx context.Context, data *interfaces.Dataset, query Query) (interfaces.Table, error) {
	matrix, err := m.Scores(ctx, data)
	if err != nil {
		return nil, err
	}
	defer matrix.Close()
	pairs, scores, err := query.answer(ctx, m.Env(), matrix, data.Network)
	if err != nil {
		return nil, assemble.Blame(m.Spec.Name, err)
	}
	evidence, err := interfaces.Explain(ctx, matrix, pairs)
	return withEvidence(interfaces.Table{
		interfaces.ColumnOf("protein_a", pairs, func(p interfaces.Pair) string { return data.Proteins[p.A] }),
		interfaces.ColumnOf("protein_b", pairs, func(p interfaces.Pair) string { return data.Proteins[p.B] }),
		{Name: "score", Values: scores},
	}, evidence), err
}

func (q Query) answer(ctx context.Context, env interfaces.Env, matrix interfaces.Matrix, known *interfaces.Sparse) (pairs []interfaces.Pair, scores []float64, err error) {
	var top []interfaces.Edge
	switch {
	case q.Pairs != nil:
		scores, err = scoreListed(ctx, env, matrix, known, q.Pairs)
		return q.Pairs, scores, err
	case len(q.Proteins) > 0:
		top, err = rank.TopOf(ctx, env, matrix, known, q.Top, q.Proteins)
	default:
		top, err = rank.Top(ctx, env, matrix, known, q.Top)
	}
	if err != nil {
		return nil, nil, err
	}
	pairs, scores = rank.Unzip(top)
	noteTie(env, scores)
	return pairs, scores, nil
}

// noteTie points out a long tie at the end of the list. One of a few pairs is no news.
func noteTie(env interfaces.Env, scores []float64) {
	if len(scores) == 0 {
		return
	}
	last := scores[len(scores)-1]
	if tied := len(scores) - slices.Index(scores, last); tied > max(1, len(scores)/100) {
		env.Notef("the last %d pairs all score %.4g, so only their names put them on the list and in that order", tied, last)
	}
}
