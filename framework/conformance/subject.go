package conformance

import (
	"context"

	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/framework/host"
	"github.com/ppilab/ppilab/interfaces"
)

// A subject is a plugin in processes that were started for it alone.
type subject struct {
	host     *host.Host
	spec     *catalog.Spec
	run      assemble.Run
	listener assemble.Listener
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
		started.spec, err = resolver.Resolve(name, interfaces.Inputs())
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
	method, err := s.host.Builder().Build(s.spec, s.run, s.listener)
	if err != nil {
		return observation{}, err
	}
	prediction := &interfaces.Prediction{}
	switch method := method.(type) {
	case interfaces.Embedder:
		return observeEmbedder(ctx, method, data)
	case interfaces.Classifier:
		return observeClassifier(ctx, method, data)
	case interfaces.Kernel:
		prediction.Links, err = method.Similarity(ctx, data)
	case interfaces.Predictor:
		prediction, err = method.Predict(ctx, data)
	}
	if err != nil {
		return observation{}, err
	}
	if prediction.Links != nil {
		return observeMatrix(ctx, prediction.Links)
	}
	o := observation{width: 1}
	for _, found := range prediction.Complexes {
		o.values, o.members = append(o.values, found.Score), append(o.members, found.Members)
	}
	return o, nil
}

func observeEmbedder(ctx context.Context, embedder interfaces.Embedder, data *interfaces.Dataset) (observation, error) {
	vectors, err := embedder.Embed(ctx, data)
	if err != nil {
		return observation{}, err
	}
	o := observation{width: vectors.Dim}
	for _, value := range vectors.Data {
		o.values = append(o.values, float64(value))
	}
	return o, nil
}

func observeClassifier(ctx context.Context, classifier interfaces.Classifier, data *interfaces.Dataset) (o observation, err error) {
	x, y := examples(data)
	if o.model, err = classifier.Fit(ctx, x, y); err != nil {
		return observation{}, err
	}
	o.asked, o.width = data.Vectors[interfaces.Expression], o.model.Classes()
	o.values, err = o.model.Probabilities(ctx, o.asked)
	return o, err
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
