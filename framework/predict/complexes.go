package predict

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// SupervisedMark ends the name of a complex that was learned from known ones. Every
// format keeps the names, so an evaluation can refuse to judge it by those.
const SupervisedMark = "_supervised"

// Complexes returns the method's distinct complexes of at least minSize, best first.
func (m Method) Complexes(ctx context.Context, data *interfaces.Dataset, minSize int) (*interfaces.Prediction, error) {
	found, err := m.predict(ctx, data)
	if err != nil {
		return nil, err
	}
	found = Distinct(m.Env(), found, minSize)
	if m.Spec.Supervised() || m.Model != nil && m.Model.Spec.Supervised() {
		for i := range found.Complexes {
			found.Complexes[i].Name += SupervisedMark
		}
	}
	return found, nil
}

// Distinct returns the distinct complexes of at least minSize, best first, and counts the others.
func Distinct(env interfaces.Env, found *interfaces.Prediction, minSize int) *interfaces.Prediction {
	rows := bestDistinct(found.Complexes, minSize)
	if dropped := len(found.Complexes) - len(rows); dropped > 0 {
		env.Notef("dropped %d predicted complexes that were repeated or had fewer than %d members", dropped, minSize)
	}
	kept := &interfaces.Prediction{Evidence: found.Evidence.Take(rows), Complexes: make([]interfaces.Complex, len(rows))}
	for i, row := range rows {
		kept.Complexes[i] = found.Complexes[row]
		kept.Complexes[i].Name = cmp.Or(kept.Complexes[i].Name, fmt.Sprintf("complex_%d", i+1))
	}
	return kept
}

func bestDistinct(complexes []interfaces.Complex, minSize int) []int {
	var rows []int
	for row, c := range complexes {
		if len(c.Members) >= minSize {
			rows = append(rows, row)
		}
	}
	byMembers := func(a, b int) int { return slices.Compare(complexes[a].Members, complexes[b].Members) }
	byScore := func(a, b int) int { return cmp.Compare(complexes[b].Score, complexes[a].Score) }
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Or(byMembers(a, b), byScore(a, b)) })
	rows = slices.CompactFunc(rows, func(a, b int) bool { return byMembers(a, b) == 0 })
	slices.SortStableFunc(rows, byScore)
	return rows
}

// ComplexTable returns the table of predicted complexes, with their evidence.
func ComplexTable(data *interfaces.Dataset, found *interfaces.Prediction) interfaces.Table {
	table := interfaces.Table{
		interfaces.ColumnOf("complex", found.Complexes, func(c interfaces.Complex) string { return c.Name }),
		interfaces.ColumnOf("score", found.Complexes, func(c interfaces.Complex) float64 { return c.Score }),
	}
	if probabilities := found.Evidence.Values(probabilityColumn); probabilities != nil {
		table = append(table, interfaces.Column{Name: probabilityColumn, Values: probabilities})
	}
	return withEvidence(append(table,
		interfaces.ColumnOf("size", found.Complexes, func(c interfaces.Complex) int64 { return int64(len(c.Members)) }),
		interfaces.ColumnOf("members", found.Complexes, func(c interfaces.Complex) []string { return data.Names(c.Members) }),
	), without(found.Evidence, probabilityColumn))
}
