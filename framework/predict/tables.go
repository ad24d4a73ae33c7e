package predict

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/rank"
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

// Links returns the table of the pairs asked for, with the method's evidence.
func (m Method) Links(ctx context.Context, data *interfaces.Dataset, query Query) (interfaces.Table, error) {
	matrix, err := m.Scores(ctx, data)
	if err != nil {
		return nil, err
	}
	defer matrix.Close()
	pairs, scores, err := m.choose(ctx, matrix, data.Network, query)
	if err != nil {
		return nil, assemble.Blame(m.Spec.Name, err)
	}
	a, b := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		a[i], b[i] = data.Proteins[pair.A], data.Proteins[pair.B]
	}
	evidence, err := interfaces.Explain(ctx, matrix, pairs)
	return withEvidence(interfaces.Table{
		{Name: "protein_a", Values: a}, {Name: "protein_b", Values: b}, {Name: "score", Values: scores},
	}, evidence), err
}

func (m Method) choose(ctx context.Context, matrix interfaces.Matrix, known *interfaces.Sparse, query Query) (pairs []interfaces.Pair, scores []float64, err error) {
	var top []interfaces.Edge
	switch {
	case query.Pairs != nil:
		scores = make([]float64, len(query.Pairs))
		return query.Pairs, scores, matrix.Entries(ctx, query.Pairs, scores)
	case len(query.Proteins) > 0:
		top, err = rank.TopOf(ctx, m.Env(), matrix, known, query.Top, query.Proteins)
	default:
		top, err = rank.Top(ctx, m.Env(), matrix, known, query.Top)
	}
	pairs, scores = rank.Unzip(top)
	if len(scores) > 0 {
		// A tie of a few pairs is no news.
		if tied := len(scores) - slices.Index(scores, scores[len(scores)-1]); tied > max(1, len(scores)/100) {
			m.Env().Notef("the last %d pairs all score %.4g, so only their names put them on the list and in that order", tied, scores[len(scores)-1])
		}
	}
	return pairs, scores, err
}

// ComplexTable returns the table of predicted complexes, with their evidence.
func ComplexTable(data *interfaces.Dataset, found *interfaces.Prediction) interfaces.Table {
	n := len(found.Complexes)
	names, scores, sizes, members := make([]string, n), make([]float64, n), make([]int64, n), make([][]string, n)
	for i, c := range found.Complexes {
		names[i], scores[i], sizes[i], members[i] = c.Name, c.Score, int64(len(c.Members)), data.Names(c.Members)
	}
	return withEvidence(interfaces.Table{
		{Name: "complex", Values: names}, {Name: "score", Values: scores},
		{Name: "size", Values: sizes}, {Name: "members", Values: members},
	}, found.Evidence)
}

// withEvidence appends a plugin's columns, renaming any that would hide one of the table's.
func withEvidence(table, evidence interfaces.Table) interfaces.Table {
	for _, column := range evidence {
		for table.Values(column.Name) != nil {
			column.Name = "evidence_" + column.Name
		}
		table = append(table, column)
	}
	return table
}
