package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

func (a *app) hostOptions() (host.Options, error) {
	self, err := os.Executable()
	return host.Options{
		Builtin:      []string{self, serveCommand},
		Plugins:      a.plugins,
		SearchPath:   filepath.SplitList(os.Getenv("PPILAB_PLUGIN_PATH")),
		Python:       a.python,
		Threads:      a.run.Threads,
		StartTimeout: a.startTimeout,
		Printed:      a.console().Say,
	}, err
}

// resolver starts the plugins, which stop when the command ends, and applies --set.
func (a *app) resolver(ctx context.Context) (*catalog.Resolver, error) {
	settings, err := catalog.ParseSettings(a.settings...)
	if err != nil {
		return nil, err
	}
	options, err := a.hostOptions()
	if err != nil {
		return nil, err
	}
	if a.host, err = host.Start(ctx, options); err != nil {
		return nil, err
	}
	return a.host.Catalog.With(settings)
}

// methods resolves and validates the named methods, each once, before any file is read.
func (a *app) methods(ctx context.Context, names []string, job predict.Job, request input.Request) ([]predict.Method, error) {
	resolver, err := a.resolver(ctx)
	if err != nil {
		return nil, err
	}
	resolver.MinSize = request.MinSize
	var methods []predict.Method
	given := predict.InputsOf(request)
	for _, name := range names {
		if slices.ContainsFunc(methods, func(m predict.Method) bool { return strings.EqualFold(m.Spec.Name, name) }) {
			continue
		}
		spec, err := job.Resolve(resolver, name, given)
		if err != nil {
			return nil, err
		}
		if err := a.host.Validate(ctx, spec, a.run); err != nil {
			return nil, err
		}
		methods = append(methods, a.method(spec))
	}
	for _, setting := range resolver.Unused() {
		a.console().Sayf("the setting %s changes nothing: no chosen method uses that plugin, or a preset fixes the value", setting)
	}
	for _, in := range given {
		judgedBy := in == interfaces.Known && request.ScoresComplexes
		if !judgedBy && !catalog.AnyReads(specsOf(methods), in) {
			a.console().Sayf("--%s was given, but no chosen method reads it", in)
		}
	}
	return methods, nil
}

func (a *app) method(spec *catalog.Spec) predict.Method {
	return predict.Method{Spec: spec, Builder: a.host.Builder(), Run: a.run, Listener: func(event assemble.Event) {
		// Two methods may have the same part.
		if event.Plugin != spec.Name && event.Plugin != "" {
			event.Plugin = spec.Name + ": " + event.Plugin
		}
		a.console().Hear(event)
	}}
}

func specsOf(methods []predict.Method) []*catalog.Spec {
	specs := make([]*catalog.Spec, len(methods))
	for i, method := range methods {
		specs[i] = method.Spec.Portable()
	}
	return specs
}

// ready readies one method, and then reads the files for it.
func (f *files) ready(cmd *cobra.Command, name string, job predict.Job) ([]predict.Method, *interfaces.Dataset, error) {
	methods, err := f.methods(cmd.Context(), []string{name}, job, f.request)
	if err != nil {
		return nil, nil, err
	}
	data, err := f.load(cmd)
	return methods, data, err
}
