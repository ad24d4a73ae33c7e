// Package predict runs one method on a dataset and makes the table that users get.
package predict

import (
	"context"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict/model"
	"github.com/ppilab/ppilab/interfaces"
)

// A Method is a resolved plugin, with all that it takes to run it.
type Method struct {
	Spec     *catalog.Spec
	Builder  assemble.Builder
	Run      assemble.Run
	Listener assemble.Listener
	// Model, if set, is what it has learned. It then predicts without training.
	Model *model.Model
	// Calibrates has the host calibrate its links, where it gives no probabilities itself.
	Calibrates bool
}

// Env returns the environment for the host's own work on the method's results.
func (m Method) Env() interfaces.Env { return m.Run.Env(m.Spec.Name, m.Listener) }

// Predict returns the method's prediction. The caller closes its Links.
func (m Method) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	prediction, err := m.predict(ctx, data)
	if err != nil || prediction.Links == nil || m.IsCoComplex() {
		return prediction, err
	}
	// On another network, a saved model's probabilities can be out by a factor of two.
	if m.Model != nil && prediction.Calibration != nil && !m.Model.Seen.IsAbout(data) {
		if prediction.Calibration = nil; !m.Calibrates {
			m.Env().Notef("the model's probabilities hold only for the network that it was fitted on; --calibrate fits them to this one")
		}
	}
	if !m.Calibrates || prediction.Calibration != nil {
		return prediction, nil
	}
	if prediction.Calibration, err = m.calibrate(ctx, data, prediction.Links); err != nil {
		_ = prediction.Links.Close()
		return nil, err
	}
	return prediction, nil
}

func (m Method) predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	predictor, err := m.predictor()
	if err != nil {
		return nil, err
	}
	return predictor.Predict(ctx, data)
}

func (m Method) predictor() (interfaces.Predictor, error) {
	if m.Model == nil {
		return m.Builder.Predictor(m.Spec, m.Run, m.Listener)
	}
	m.Run.Seed = m.Model.Seed
	return m.Builder.Fitted(m.Spec, m.Model.State, m.Run, m.Listener)
}

// quiet returns the method for a run on the side, of which only the progress is told.
func (m Method) quiet() Method {
	listener := m.Listener
	m.Run.WantsExamples, m.Calibrates = false, false
	m.Listener = func(event assemble.Event) {
		if event.Note == "" && event.Record == nil {
			listener.Tell(event)
		}
	}
	return m
}

// CheckSaves refuses a method that cannot hand over what it learns.
func (m Method) CheckSaves() error {
	if !slices.Contains(m.Spec.Abilities, interfaces.Saves) {
		return interfaces.Invalidf("%s does not offer to save what it learns, as %s does", m.Spec.Name, Job(m.Spec.Task()).Default())
	}
	for _, param := range slices.Sorted(maps.Keys(m.Spec.Parts)) {
		for _, part := range m.Spec.Parts[param] {
			if part.Kind == interfaces.KindClassifier && !slices.Contains(part.Abilities, interfaces.Saves) {
				return interfaces.Invalidf("%s cannot be saved, since its classifier %s does not offer to save itself; every built-in one does", m.Spec.Name, part.Name)
			}
		}
	}
	return nil
}

// Fit returns the method with the model that it learns from the data.
func (m Method) Fit(ctx context.Context, data *interfaces.Dataset) (Method, error) {
	journaled, journal := m.Journaled()
	learner, err := assemble.As[interfaces.Learner](m.Builder, m.Spec, m.Run, journaled.Listener)
	if err != nil {
		return m, err
	}
	m.Model = &model.Model{Spec: m.Spec.Portable(), Seed: m.Run.Seed, Seen: model.NewSeen(m.Spec.Shown(data))}
	m.Model.State, err = learner.Learn(ctx, data)
	for _, record := range journal.Records() {
		features, _ := record.Table.Values("feature").([]string)
		importances, _ := record.Table.Values("importance").([]float64)
		if record.Name == interfaces.Importances && record.Plugin == m.Spec.Name && len(features) == len(importances) {
			m.Model.Importances = interfaces.Array{Texts: features, Numbers: importances}
		}
	}
	return m, err
}

// RecordImportances records those of a loaded model, as its training did.
func (m Method) RecordImportances() {
	if saved := m.Model.Importances; len(saved.Texts) > 0 {
		m.Env().Record(interfaces.Importances, interfaces.Table{{Name: "feature", Values: saved.Texts}, {Name: "importance", Values: saved.Numbers}})
	}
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
