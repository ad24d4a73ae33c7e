package assemble

import (
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A Library returns plugins and their presets, as plugins.Builtin does.
type Library func() ([]interfaces.Plugin, []interfaces.Preset)

// Local builds the named plugin and its parts inside this process, for the role
// T, with settings such as "rf.n_estimators=50". It is meant for tests. It takes
// every input as given; [LocalFor] looks at the data.
func Local[T any](library Library, name string, env interfaces.Env, settings ...string) (T, error) {
	return local[T](library, name, env, interfaces.Inputs(), settings)
}

// LocalFor is [Local] with only those optional parts whose inputs data holds.
func LocalFor[T any](data *interfaces.Dataset, library Library, name string, env interfaces.Env, settings ...string) (T, error) {
	return local[T](library, name, env, data.Inputs(), settings)
}

func local[T any](library Library, name string, env interfaces.Env, given []interfaces.Input, assignments []string) (role T, err error) {
	plugins, presets := library()
	var known catalog.Catalog
	if err := known.Add(catalog.Origin{}, Descriptions(plugins), presets); err != nil {
		return role, err
	}
	settings, err := catalog.ParseSettings(assignments...)
	if err != nil {
		return role, err
	}
	resolver, err := known.With(settings)
	if err != nil {
		return role, err
	}
	spec, err := resolver.Resolve(name, given)
	if err != nil {
		return role, err
	}
	run := Run{Seed: env.Seed, Threads: env.Threads, Memory: env.Memory, WantsExamples: env.WantsExamples}
	return As[T](Builder{Plugins: plugins}, spec, run, func(event Event) {
		switch {
		case event.Progress != nil:
			env.Progress(event.Progress.Stage, event.Progress.Done, event.Progress.Total)
		case event.Record != nil:
			env.Record(event.Record.Name, event.Record.Table)
		default:
			env.Notef("%s", event.Note)
		}
	})
}
