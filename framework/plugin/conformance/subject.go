package conformance

import (
	"context"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// A subject is a plugin in processes that were started for it alone.
type subject struct {
	host     *host.Host
	spec     *catalog.Spec
	run      assemble.Run
	listener assemble.Listener
	// state, if set, is applied in place of fitting.
	state interfaces.State
}

func (s Suite) start(ctx context.Context, name string) (subject, error) {
	h, err := host.Start(ctx, s.Host)
	if err != nil {
		return subject{}, err
	}
	started := subject{host: h, run: s.Run}
	started.run.Threads = 1
	resolver, err := h.Catalog.With(s.Settings)
	if err == nil {
		// This finds an entry point, which may declare inputs of its own.
		_, err = resolver.Describe(name)
	}
	if err == nil {
		given := interfaces.Inputs()
		for _, own := range h.Catalog.Inputs() {
			given = append(given, own.Name)
		}
		started.spec, err = resolver.Resolve(name, given)
	}
	if err == nil {
		err = h.Validate(ctx, started.spec, started.run)
	}
	if err != nil {
		defer h.Close()
		return subject{}, h.Explain(err)
	}
	return started, nil
}

// observe has the plugin play its role on the data, and gathers all of its result.
func (s subject) observe(ctx context.Context, data *interfaces.Dataset) (observation, error) {
	data = withOwnInputs(data, s.host.Catalog.Inputs())
	switch s.spec.Kind {
	case interfaces.KindEmbedder:
		return s.observeEmbedder(ctx, data)
	case interfaces.KindClassifier:
		return s.observeClassifier(ctx, data)
	default:
		return s.observePredictor(ctx, data)
	}
}

func (s subject) observeEmbedder(ctx context.Context, data *interfaces.Dataset) (o observation, err error) {
	embedder, err := assemble.As[interfaces.Embedder](s.host.Builder(), s.spec, s.run, s.listener)
	if err != nil {
		return o, err
	}
	vectors, err := embedder.Embed(ctx, data)
	if err != nil {
		return o, err
	}
	o.width = vectors.Dim
	for _, value := range vectors.Data {
		o.values = append(o.values, float64(value))
	}
	return o, nil
}

func (s subject) observeClassifier(ctx context.Context, data *interfaces.Dataset) (o observation, err error) {
	if o.model, err = s.fit(ctx, examples(data)); err != nil {
		return observation{}, err
	}
	o.asked, o.width = data.Vectors[interfaces.Expression], o.model.Classes()
	o.values, err = o.model.Probabilities(ctx, o.asked)
	return o, err
}

func (s subject) fit(ctx context.Context, examples interfaces.Examples) (interfaces.Model, error) {
	classifier, err := assemble.As[interface {
		interfaces.ExampleFitter
		interfaces.Loader
	}](s.host.Builder(), s.spec, s.run, s.listener)
	if err != nil {
		return nil, err
	}
	if s.state != nil {
		return classifier.Load(ctx, s.state)
	}
	return classifier.FitExamples(ctx, examples)
}

func (s subject) observePredictor(ctx context.Context, data *interfaces.Dataset) (o observation, err error) {
	predictor, err := s.host.Builder().Predictor(s.spec, s.run, s.listener)
	if s.state != nil {
		predictor, err = s.host.Builder().Fitted(s.spec, s.state, s.run, s.listener)
	}
	if err != nil {
		return o, err
	}
	prediction, err := predictor.Predict(ctx, data)
	if err != nil {
		return o, err
	}
	if prediction.Links != nil {
		return observeMatrix(ctx, prediction.Links)
	}
	o.width = 1
	for _, found := range prediction.Complexes {
		o.values, o.members = append(o.values, found.Score), append(o.members, found.Members)
	}
	return o, nil
}

func observeMatrix(ctx context.Context, m interfaces.Matrix) (observation, error) {
	n := m.Size()
	o := observation{matrix: m, width: n, values: make([]float64, n*n)}
	for _, block := range interfaces.Blocks(n, false) {
		if err := m.Rows(ctx, block, o.values[block.Start*n:block.End*n]); err != nil {
			return o, err
		}
	}
	return o, nil
}
