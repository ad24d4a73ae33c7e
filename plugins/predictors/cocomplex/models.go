package cocomplex

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

func (t task) modelName(m int) string { return fmt.Sprintf("%s/model_%d", t.name, m+1) }

func (r *run) saveModels(ctx context.Context, t task, models []interfaces.Model) error {
	r.State[t.name+"/columns"] = interfaces.Array{Texts: t.columns}
	for m, model := range models {
		if !r.saves || model == nil {
			continue
		}
		saver, ok := model.(interfaces.Saver)
		if declared := interfaces.Declared(t.classifier); !ok || !declared.Can(interfaces.Saves) {
			return interfaces.Invalidf("the classifier %s does not offer to save what it learns", declared.Name)
		}
		state, err := saver.Save(ctx)
		if err != nil {
			return err
		}
		r.Nest(t.modelName(m), state)
	}
	return nil
}

func (r *run) loadModels(ctx context.Context, t task, models []interfaces.Model) (err error) {
	loader, ok := t.classifier.(interfaces.Loader)
	if !ok || !slices.Equal(r.State[t.name+"/columns"].Texts, t.columns) {
		return damaged(t.name + "/columns")
	}
	for m := range models {
		state := r.Nested(t.modelName(m))
		if len(state) == 0 {
			continue
		}
		if models[m], err = loader.Load(ctx, state); err != nil {
			return err
		}
		// Scoring in bulk does not check the length of a row, and this does.
		if _, err := models[m].Probabilities(ctx, interfaces.NewVectors(1, t.x.Dim)); err != nil || models[m].Classes() != 2 {
			return cmp.Or(ctx.Err(), damaged(t.modelName(m)))
		}
	}
	return nil
}

// meanImportances returns each column's share in what the models have learned.
func meanImportances(columns int, byModel [][]float64) []float64 {
	sums := make([]float64, columns)
	for _, shares := range byModel {
		if shares != nil {
			floats.Add(sums, shares)
		}
	}
	return classify.Shares(sums)
}
