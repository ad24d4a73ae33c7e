// Package predict runs one method on a dataset and makes the table that users get.
package predict

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A Method is a resolved plugin, with all that it takes to run it.
type Method struct {
	Spec     *catalog.Spec
	Builder  assemble.Builder
	Run      assemble.Run
	Listener assemble.Listener
}

// Env returns the environment for the host's own work on the method's results.
func (m Method) Env() interfaces.Env { return m.Run.Env(m.Spec.Name, m.Listener) }

// Scores returns the method's score of every pair. The caller closes it.
func (m Method) Scores(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	if m.Spec.Kind == interfaces.KindKernel {
		kernel, err := assemble.As[interfaces.Kernel](m.Builder, m.Spec, m.Run, m.Listener)
		if err != nil {
			return nil, err
		}
		return kernel.Similarity(ctx, data)
	}
	prediction, err := m.predict(ctx, data)
	if err != nil {
		return nil, err
	}
	return prediction.Links, nil
}

func (m Method) predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	predictor, err := assemble.As[interfaces.Predictor](m.Builder, m.Spec, m.Run, m.Listener)
	if err != nil {
		return nil, err
	}
	return predictor.Predict(ctx, data)
}

// Complexes returns the method's distinct complexes of at least minSize, best first.
func (m Method) Complexes(ctx context.Context, data *interfaces.Dataset, minSize int) (*interfaces.Prediction, error) {
	found, err := m.predict(ctx, data)
	if err != nil {
		return nil, err
	}
	return Distinct(m.Env(), found, minSize), nil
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

// Embedding returns the table of every protein's vector.
func (m Method) Embedding(ctx context.Context, data *interfaces.Dataset) (interfaces.Table, error) {
	embedder, err := assemble.As[interfaces.Embedder](m.Builder, m.Spec, m.Run, m.Listener)
	if err != nil {
		return nil, err
	}
	vectors, err := embedder.Embed(ctx, data)
	return interfaces.Table{{Name: "protein", Values: data.Proteins}, {Name: "vector", Values: vectors}}, err
}
