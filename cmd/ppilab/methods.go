package main

import (
	"cmp"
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

// loadFor reads the files, and resolves the named method for what they hold.
// A mistake in its name or settings is refused without waiting for the files.
func (f *files) loadFor(cmd *cobra.Command, name string, job predict.Job) (method predict.Method, data *interfaces.Dataset, err error) {
	if flag := cmd.Flag("min-size"); flag != nil && f.request.MinSize < 2 {
		return method, nil, interfaces.Invalidf("--min-size is 2 or more, not %d: a complex has at least two proteins", f.request.MinSize)
	}
	defer f.readAhead(cmd.Context())()
	resolver, err := f.resolver(cmd.Context())
	if err != nil {
		return method, nil, err
	}
	resolver.MinSize = f.request.MinSize
	possible, err := f.resolve(cmd.Context(), resolver, name, job, f.request.Possible())
	if err != nil {
		return method, nil, err
	}
	f.request.Declared, f.request.NoSearch = f.host.Catalog.Inputs(), !slices.Contains(possible.Spec.Reads, interfaces.BLAST)
	if data, err = f.load(cmd); err != nil {
		return method, nil, err
	}
	if method, err = f.resolve(cmd.Context(), resolver, name, job, data.Inputs()); err != nil {
		return method, nil, err
	}
	if data.Network.EdgeCount() == 0 && method.Model == nil && !slices.ContainsFunc(method.Spec.Reads, data.Has) {
		return method, nil, interfaces.Invalidf("%s needs interactions, and there are none; name a network file, or a method that reads what you gave", method.Spec.Name)
	}
	for _, setting := range resolver.Unused() {
		f.console().Sayf("the setting %s changes nothing: no chosen method uses that plugin, or a preset fixes the value", setting)
	}
	for _, in := range f.request.ForMethods() {
		searched := in == interfaces.Sequences && f.request.Searches()
		if !searched && !slices.Contains(f.hostReads, in) && !slices.Contains(method.Spec.Reads, in) {
			f.console().Sayf("%s was given, but no chosen method reads it", input.Flag(in))
		}
	}
	return method, data, nil
}

// resolve resolves and validates the named method.
func (f *files) resolve(ctx context.Context, resolver *catalog.Resolver, name string, job predict.Job, given []interfaces.Input) (predict.Method, error) {
	// Until the files are read, the default goes by the flags.
	standard := job.DefaultFor(f.request.Given())
	if f.loaded != nil {
		standard = job.DefaultFor(given)
	}
	method, err := f.methodOf(resolver, cmp.Or(name, standard), job, given)
	if err == nil && f.saves {
		err = method.CheckSaves()
	}
	if err == nil {
		err = f.host.Validate(ctx, method.Spec, f.run)
	}
	return method, err
}

// methodOf returns the method that a name stands for, or a saved model's.
func (a *app) methodOf(resolver *catalog.Resolver, name string, job predict.Job, given []interfaces.Input) (predict.Method, error) {
	path, isModel := strings.CutPrefix(name, predict.ModelPrefix)
	if !isModel {
		spec, err := job.Resolve(resolver, name, given)
		return a.method(spec), err
	}
	file, err := a.modelFile(path)
	if err != nil {
		return predict.Method{}, err
	}
	spec, err := job.Restore(resolver, file, given)
	method := a.method(spec)
	method.Model = file.Model
	return method, err
}

func (a *app) method(spec *catalog.Spec) predict.Method {
	return predict.Method{Spec: spec, Builder: a.host.Builder(), Run: a.run, Listener: func(event assemble.Event) {
		a.console().Hear(event.Below(spec.Name))
	}}
}

func specsOf(methods []predict.Method) []*catalog.Spec {
	specs := make([]*catalog.Spec, len(methods))
	for i, method := range methods {
		specs[i] = method.Spec.Portable()
	}
	return specs
}
