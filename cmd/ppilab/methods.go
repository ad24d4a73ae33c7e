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

// ready is [files.readyAll] for one method.
func (f *files) ready(cmd *cobra.Command, name string, job predict.Job) ([]predict.Method, *interfaces.Dataset, error) {
	return f.readyAll(cmd, []string{name}, job)
}

// readyAll reads the files, and resolves the named methods for what they hold.
// A mistake in a method's name or settings is refused before any file is read.
func (f *files) readyAll(cmd *cobra.Command, names []string, job predict.Job) ([]predict.Method, *interfaces.Dataset, error) {
	if flag := cmd.Flag("min-size"); flag != nil && f.request.MinSize < 2 {
		return nil, nil, interfaces.Invalidf("--min-size is 2 or more, not %d: a complex has at least two proteins", f.request.MinSize)
	}
	resolver, err := f.resolver(cmd.Context())
	if err != nil {
		return nil, nil, err
	}
	resolver.MinSize = f.request.MinSize
	possible, err := f.resolve(cmd.Context(), resolver, names, job, f.request.Possible())
	if err != nil {
		return nil, nil, err
	}
	f.request.Declared, f.request.Threads = f.host.Catalog.Inputs(), f.run.Threads
	f.request.NoSearch = !catalog.AnyReads(specsOf(possible), interfaces.BLAST)
	data, err := f.load(cmd)
	if err != nil {
		return nil, nil, err
	}
	methods, err := f.resolve(cmd.Context(), resolver, names, job, data.Inputs())
	if err != nil {
		return nil, nil, err
	}
	for _, setting := range resolver.Unused() {
		f.console().Sayf("the setting %s changes nothing: no chosen method uses that plugin, or a preset fixes the value", setting)
	}
	for _, in := range f.request.Given() {
		judgedBy := in == interfaces.Known && f.request.ScoresComplexes
		searched := in == interfaces.Sequences && !f.request.NoSearch && !f.request.Has(interfaces.BLAST)
		if !judgedBy && !searched && !slices.Contains(f.hostReads, in) && !catalog.AnyReads(specsOf(methods), in) {
			f.console().Sayf("%s was given, but no chosen method reads it", input.Flag(in))
		}
	}
	return methods, data, nil
}

// resolve resolves and validates the named methods, each once.
func (f *files) resolve(ctx context.Context, resolver *catalog.Resolver, names []string, job predict.Job, given []interfaces.Input) ([]predict.Method, error) {
	// Until the files are read, the default goes by the flags.
	standard := job.DefaultFor(f.request.Given())
	if f.loaded != nil {
		standard = job.DefaultFor(given)
	}
	var methods []predict.Method
	for i, name := range names {
		if slices.ContainsFunc(names[:i], func(earlier string) bool { return strings.EqualFold(earlier, name) }) {
			continue
		}
		method, err := f.methodOf(resolver, cmp.Or(name, standard), job, given)
		if err == nil && f.saves {
			err = method.CheckSaves()
		}
		if err == nil {
			err = f.host.Validate(ctx, method.Spec, f.run)
		}
		if err != nil {
			return nil, err
		}
		methods = append(methods, method)
	}
	return methods, nil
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
