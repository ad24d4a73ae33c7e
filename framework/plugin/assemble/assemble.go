// Package assemble turns a resolved spec into a working plugin with its parts.
// Each one is shown only what it reads, and its results are checked.
package assemble

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Run is what all parts of one run share.
type Run struct {
	Seed    uint64 `json:"seed"`
	Threads int    `json:"threads"`
	Memory  int64  `json:"memory,omitempty"`
	// CacheDir, if set, keeps embeddings for other runs.
	CacheDir string `json:"cache_dir,omitempty"`
	// WantsExamples asks learners to record their training tables.
	WantsExamples bool `json:"wants_examples,omitempty"`
}

// Env returns the environment of the named plugin.
func (r Run) Env(plugin string, listener Listener) interfaces.Env {
	return interfaces.Env{Seed: r.Seed, Threads: r.Threads, Memory: r.Memory, Sink: listener.Sink(plugin), WantsExamples: r.WantsExamples}
}

// A Builder makes the plugins of one process, and reaches those of others.
type Builder struct {
	// Socket is where this process serves Plugins.
	Socket  string
	Plugins []interfaces.Plugin
	// Remote returns a stand-in for a plugin on another socket.
	Remote func(*catalog.Spec, Run, Listener) (any, error)
	// Cached, if set, wraps each embedder in a cache.
	Cached func(interfaces.Embedder, *catalog.Spec, Run, Listener) interfaces.Embedder
}

// build returns a value with the interface of the spec's kind.
func (b Builder) build(spec *catalog.Spec, run Run, listener Listener) (any, error) {
	method, err := b.construct(spec, run, listener)
	if err != nil {
		return nil, Blame(spec.Name, err)
	}
	g := guarded{spec, spec.Socket != b.Socket}
	switch method := method.(type) {
	case interfaces.Kernel:
		return guardedKernel{g, method}, nil
	case interfaces.Classifier:
		return guardedClassifier{g, method}, nil
	case interfaces.Embedder:
		if b.Cached != nil {
			// The outer guard checks what comes from the cache, and the inner one what goes into it.
			method = b.Cached(guardedEmbedder{g, method}, spec, run, listener)
		}
		return guardedEmbedder{g, method}, nil
	default:
		return guardedPredictor{g, method.(interfaces.Predictor)}, nil
	}
}

func (b Builder) construct(spec *catalog.Spec, run Run, listener Listener) (any, error) {
	if spec.Socket != b.Socket {
		return b.Remote(spec, run, listener)
	}
	i := slices.IndexFunc(b.Plugins, func(p interfaces.Plugin) bool { return p.Name == spec.Plugin })
	if i < 0 {
		return nil, fmt.Errorf("this process serves no plugin %q", spec.Plugin)
	}
	parts := map[string][]interfaces.Named[any]{}
	for param, specs := range spec.Parts {
		for _, partSpec := range specs {
			part, err := b.build(partSpec, run, listener)
			if err != nil {
				return nil, err
			}
			parts[param] = append(parts[param], interfaces.Named[any]{Name: partSpec.Name, Part: part})
		}
	}
	return b.Plugins[i].New(run.Env(spec.Name, listener), spec.Params, parts)
}

// Validate has the plugin and its parts in this process check their parameters.
func (b Builder) Validate(spec *catalog.Spec, run Run) error {
	_, err := b.build(spec, run, nil)
	return err
}

// As builds the spec for the role T.
func As[T any](b Builder, spec *catalog.Spec, run Run, listener Listener) (T, error) {
	built, err := b.build(spec, run, listener)
	role, fits := built.(T)
	if err == nil && !fits {
		err = interfaces.Invalidf("%s is of the kind %s, which cannot do this", spec.Name, spec.Kind)
	}
	return role, err
}

// Predictor builds a predictor, or a kernel as the link predictor that it also is.
func (b Builder) Predictor(spec *catalog.Spec, run Run, listener Listener) (interfaces.Predictor, error) {
	if spec.Kind != interfaces.KindKernel {
		return As[interfaces.Predictor](b, spec, run, listener)
	}
	kernel, err := As[interfaces.Kernel](b, spec, run, listener)
	return kernelPredictor{kernel}, err
}

// Fitted builds a predictor that applies what it has learned, without training.
func (b Builder) Fitted(spec *catalog.Spec, state interfaces.State, run Run, listener Listener) (interfaces.Predictor, error) {
	learner, err := As[interfaces.Learner](b, spec, run, listener)
	return fittedPredictor{learner, state}, err
}

type fittedPredictor struct {
	learner interfaces.Learner
	state   interfaces.State
}

func (p fittedPredictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	return p.learner.Apply(ctx, data, p.state)
}

type kernelPredictor struct{ kernel interfaces.Kernel }

func (p kernelPredictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	links, err := p.kernel.Similarity(ctx, data)
	return &interfaces.Prediction{Links: links}, err
}

// Descriptions returns the description of each plugin.
func Descriptions(plugins []interfaces.Plugin) []interfaces.Description {
	descriptions := make([]interfaces.Description, len(plugins))
	for i, plugin := range plugins {
		descriptions[i] = plugin.Description
	}
	return descriptions
}
