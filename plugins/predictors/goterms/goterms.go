// Package goterms is the baseline that takes Gene Ontology terms for complexes.
package goterms

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor go-terms.
var Plugin = interfaces.Define[Predictor](interfaces.Description{
	Name:    "go-terms",
	Summary: "Baseline: the proteins of each visible GO term, taken as a complex",
	Details: "It reads no interaction, so its recall shows how much of the answer the annotations give away. " +
		"A term's proteins include those of its descendants. The score is 1/size.",
	Predicts: interfaces.Complexes,
	Requires: []interfaces.Input{interfaces.GO},
})

// Predictor lists the terms.
type Predictor struct {
	MinSize int `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins of a term"`
	MaxSize int `param:"max_size" default:"100" range:"[2,inf)" help:"most proteins of a term"`
}

// Predict gives each distinct set once, with the first term that has it.
func (p *Predictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	annotations := data.Terms[interfaces.GO]
	var complexes []interfaces.Complex
	var ids, names []string
	seen := map[string]bool{}
	for t, members := range sets.Holders(annotations.Propagated, len(annotations.Terms)) {
		if key := sets.Key(members); len(members) >= p.MinSize && len(members) <= p.MaxSize && !seen[key] {
			seen[key] = true
			complexes = append(complexes, interfaces.Complex{Members: members, Score: 1 / float64(len(members))})
			ids, names = append(ids, annotations.Terms[t].ID), append(names, annotations.Terms[t].Name)
		}
	}
	evidence := interfaces.Table{{Name: "term", Values: ids}, {Name: "term_name", Values: names}}
	return &interfaces.Prediction{Complexes: complexes, Evidence: evidence}, ctx.Err()
}
