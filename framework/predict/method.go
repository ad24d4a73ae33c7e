// Package predict runs one method on a dataset and makes the table that users get.
package predict

import (
	"context"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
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

func (m Method) predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	predictor, err := m.Builder.Predictor(m.Spec, m.Run, m.Listener)
	if err != nil {
		return nil, err
	}
	return predictor.Predict(ctx, data)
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
