package assemble

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Blame puts a plugin's name before an error, once.
func Blame(plugin string, err error) error {
	if err == nil || strings.HasPrefix(err.Error(), plugin+": ") {
		return err
	}
	return fmt.Errorf("%s: %w", plugin, err)
}

// guard is deferred around a plugin's call: it names the plugin in an error or panic.
func guard(spec *catalog.Spec, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
	*err = Blame(spec.Name, *err)
}

type guardedKernel struct {
	spec   *catalog.Spec
	kernel interfaces.Kernel
}

func (g guardedKernel) Similarity(ctx context.Context, data *interfaces.Dataset) (m interfaces.Matrix, err error) {
	defer guard(g.spec, &err)
	if m, err = g.kernel.Similarity(ctx, data.Only(g.spec.Reads)); err != nil {
		return nil, err
	}
	return m, checkMatrix(m, data)
}

type guardedEmbedder struct {
	spec     *catalog.Spec
	embedder interfaces.Embedder
}

func (g guardedEmbedder) Embed(ctx context.Context, data *interfaces.Dataset) (v *interfaces.Vectors, err error) {
	defer guard(g.spec, &err)
	if v, err = g.embedder.Embed(ctx, data.Only(g.spec.Reads)); err != nil {
		return nil, err
	}
	return v, checkEmbedding(v, data)
}

type guardedClassifier struct {
	spec       *catalog.Spec
	classifier interfaces.Classifier
}

func (g guardedClassifier) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (m interfaces.Model, err error) {
	defer guard(g.spec, &err)
	if m, err = g.classifier.Fit(ctx, x, y); err != nil {
		return nil, err
	}
	return m, checkModel(m, y)
}

type guardedPredictor struct {
	spec      *catalog.Spec
	predictor interfaces.Predictor
}

func (g guardedPredictor) Predict(ctx context.Context, data *interfaces.Dataset) (p *interfaces.Prediction, err error) {
	defer guard(g.spec, &err)
	if p, err = g.predictor.Predict(ctx, data.Only(g.spec.Reads)); err != nil {
		return nil, err
	}
	switch {
	case p == nil:
		return nil, errNothing
	case g.spec.Predicts == interfaces.Links:
		return p, checkMatrix(p.Links, data)
	default:
		return p, checkComplexes(p, data)
	}
}
