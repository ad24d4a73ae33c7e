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

// guarded is what the stand-ins of all four roles share.
type guarded struct {
	spec    *catalog.Spec
	outside bool
}

// Declaration answers [interfaces.Declared].
func (g guarded) Declaration() interfaces.Declaration {
	return interfaces.Declaration{
		Name: g.spec.Name, Abilities: g.spec.Abilities, IgnoresNetwork: !g.spec.ReadsNetwork(), Reads: g.spec.Reads, Outside: g.outside,
	}
}

// saving returns the plugin in the role T, which it has by declaring [interfaces.Saves].
func saving[T any](g guarded, plugin any) (T, error) {
	role, fits := plugin.(T)
	if !fits || !g.Declaration().Can(interfaces.Saves) {
		return role, interfaces.Invalidf("it does not offer to save what it learns")
	}
	return role, nil
}

type guardedKernel struct {
	guarded
	kernel interfaces.Kernel
}

func (g guardedKernel) Similarity(ctx context.Context, data *interfaces.Dataset) (m interfaces.Matrix, err error) {
	defer guard(g.spec, &err)
	if m, err = g.kernel.Similarity(ctx, g.spec.Shown(data)); err != nil {
		return nil, err
	}
	return m, checkMatrix(m, data)
}

type guardedEmbedder struct {
	guarded
	embedder interfaces.Embedder
}

func (g guardedEmbedder) Embed(ctx context.Context, data *interfaces.Dataset) (v *interfaces.Vectors, err error) {
	defer guard(g.spec, &err)
	if v, err = g.embedder.Embed(ctx, g.spec.Shown(data)); err != nil {
		return nil, err
	}
	return v, checkEmbedding(v, data)
}

type guardedClassifier struct {
	guarded
	classifier interfaces.Classifier
}

func (g guardedClassifier) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return g.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

func (g guardedClassifier) FitExamples(ctx context.Context, e interfaces.Examples) (m interfaces.Model, err error) {
	defer guard(g.spec, &err)
	if fitter, ok := g.classifier.(interfaces.ExampleFitter); ok {
		m, err = fitter.FitExamples(ctx, e)
	} else {
		m, err = g.classifier.Fit(ctx, e.X, e.Y)
	}
	if err != nil {
		return nil, err
	}
	return m, checkModel(m, e.Y)
}

func (g guardedClassifier) Load(ctx context.Context, state interfaces.State) (m interfaces.Model, err error) {
	defer guard(g.spec, &err)
	loader, err := saving[interfaces.Loader](g.guarded, g.classifier)
	if err != nil {
		return nil, err
	}
	if m, err = loader.Load(ctx, state); m == nil && err == nil {
		return nil, errNothing
	}
	return m, err
}

type guardedPredictor struct {
	guarded
	predictor interfaces.Predictor
}

func (g guardedPredictor) Predict(ctx context.Context, data *interfaces.Dataset) (p *interfaces.Prediction, err error) {
	defer guard(g.spec, &err)
	if p, err = g.predictor.Predict(ctx, g.spec.Shown(data)); err != nil {
		return nil, err
	}
	return p, checkPrediction(p, g.spec.Predicts, data)
}

func (g guardedPredictor) Learn(ctx context.Context, data *interfaces.Dataset) (state interfaces.State, err error) {
	defer guard(g.spec, &err)
	learner, err := saving[interfaces.Learner](g.guarded, g.predictor)
	if err != nil {
		return nil, err
	}
	return learner.Learn(ctx, g.spec.Shown(data))
}

func (g guardedPredictor) Apply(ctx context.Context, data *interfaces.Dataset, state interfaces.State) (p *interfaces.Prediction, err error) {
	defer guard(g.spec, &err)
	learner, err := saving[interfaces.Learner](g.guarded, g.predictor)
	if err != nil {
		return nil, err
	}
	if p, err = learner.Apply(ctx, g.spec.Shown(data), state); err != nil {
		return nil, err
	}
	return p, checkPrediction(p, g.spec.Predicts, data)
}
