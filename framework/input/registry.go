package input

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/interfaces"
)

// A loader reads all the files of one input into the data set.
type loader func(l *Loaded, ctx context.Context, in interfaces.Input, paths []string) error

// An input is read by its shape, so a new one needs only its entry in [interfaces.BuiltinInputs].
var loadersByShape = map[interfaces.Shape]loader{
	interfaces.ShapeComplexes:  (*Loaded).loadKnown,
	interfaces.ShapeTerms:      (*Loaded).loadTerms,
	interfaces.ShapeVectors:    (*Loaded).loadVectors,
	interfaces.ShapeSimilarity: (*Loaded).loadSimilarity,
	interfaces.ShapePairs:      (*Loaded).loadPairs,
	interfaces.ShapeSequences:  (*Loaded).loadSequences,
}

// ownLoaders read the inputs whose files do not look like their shape.
var ownLoaders = map[interfaces.Input]loader{
	interfaces.Baits:      (*Loaded).loadBaits,
	interfaces.Elution:    (*Loaded).joinProfiles,
	interfaces.Interologs: (*Loaded).loadInterologs,
}

// Paths holds the files of each input.
type Paths map[interfaces.Input][]string

// Kinds returns the built-in inputs that users name files for. Each has a flag,
// and a key in config files and studies, under its name.
func Kinds() []interfaces.InputKind {
	return slices.DeleteFunc(interfaces.BuiltinInputs(), func(kind interfaces.InputKind) bool { return kind.Derived })
}

// Add names further files for an input.
func (r *Request) Add(in interfaces.Input, paths ...string) {
	if r.Inputs == nil {
		r.Inputs = Paths{}
	}
	r.Inputs[in] = append(slices.Clip(r.Inputs[in]), paths...)
}

// Has reports whether the request names a file for the input.
func (r Request) Has(in interfaces.Input) bool { return len(r.Inputs[in]) > 0 }

// Given returns the inputs that the request names a file for.
func (r Request) Given() []interfaces.Input {
	return slices.DeleteFunc(interfaces.SortInputs(slices.Collect(maps.Keys(r.Inputs))), func(in interfaces.Input) bool { return !r.Has(in) })
}

// ForMethods returns the given inputs that have no use unless a method reads them.
// Purifications that make the network are not among them.
func (r Request) ForMethods() []interfaces.Input {
	if len(r.Networks) == 0 {
		r = r.Without(interfaces.Purifications)
	}
	return r.Given()
}

// Possible returns the inputs that the data set may hold. Some are known only
// once the files are read, such as the baits in a network's columns.
func (r Request) Possible() []interfaces.Input {
	possible := append(r.Given(), interfaces.Baits, interfaces.Studies, interfaces.Purifications)
	if len(r.Networks) > 1 {
		possible = append(possible, interfaces.Sources)
	}
	if r.Searches() {
		possible = append(possible, interfaces.BLAST)
	}
	return interfaces.SortInputs(possible)
}

// Without returns the request without the files of some inputs.
func (r Request) Without(inputs ...interfaces.Input) Request {
	carries := func() bool { return r.Has(interfaces.Known) || r.Has(interfaces.Interologs) }
	carried := carries()
	r.Inputs = maps.Clone(r.Inputs)
	maps.DeleteFunc(r.Inputs, func(in interfaces.Input, _ []string) bool { return slices.Contains(inputs, in) })
	if carried && !carries() {
		r.Orthologs = nil
	}
	return r
}

// Flag returns the option that names an input's file, for a message.
func Flag(in interfaces.Input) string {
	if _, builtin := in.Builtin(); builtin {
		return "--" + string(in)
	}
	return "--data " + string(in)
}

// DependsOnPlugins reports whether reading must wait until Declared and NoSearch are known.
func (r Request) DependsOnPlugins() bool {
	return slices.ContainsFunc(r.Given(), func(in interfaces.Input) bool {
		_, builtin := in.Builtin()
		return !builtin || in == interfaces.Sequences
	})
}

// loaderOf returns what reads the input.
func (r Request) loaderOf(in interfaces.Input) (loader, error) {
	if load := ownLoaders[in]; load != nil {
		return load, nil
	}
	var shapes []interfaces.Shape
	var known []string
	for _, kind := range slices.Concat(Kinds(), r.Declared) {
		if known = append(known, string(kind.Name)); kind.Name == in && !slices.Contains(shapes, kind.Shape) {
			shapes = append(shapes, kind.Shape)
		}
	}
	switch {
	case len(shapes) == 0:
		return nil, interfaces.Invalidf("--data: no plugin declares an input called %q; %s", in,
			suggest.Hint(string(in), known, "add the plugin that reads it with --plugin"))
	case len(shapes) > 1:
		return nil, interfaces.Invalidf("--data: plugins declare the input %q in different shapes, %v; rename one of them", in, shapes)
	}
	return loadersByShape[shapes[0]], nil
}

// ParseData splits a value of --data.
func ParseData(value string) (in interfaces.Input, path string, err error) {
	name, path, _ := strings.Cut(value, "=")
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" || path == "" {
		return "", "", interfaces.Invalidf("data is given as NAME=FILE, not as %q", value)
	}
	return interfaces.Input(name), path, nil
}

// GatherKeys prepares a config's keys for decoding into a [Request]. It moves those
// of the built-in inputs under data, and makes a list of each single file.
func GatherKeys(keys map[string]any) (map[string]any, error) {
	keys, data := maps.Clone(keys), map[string]any{}
	add := func(name string, files any) { data[name] = append(listOf(data[name]), listOf(files)...) }
	if own, isMapping := keys["data"].(map[string]any); isMapping {
		for name, files := range own {
			add(strings.ToLower(name), files)
		}
	} else {
		for _, item := range listOf(keys["data"]) {
			text, _ := item.(string)
			in, path, err := ParseData(text)
			if err != nil {
				return nil, err
			}
			add(string(in), path)
		}
	}
	for _, kind := range Kinds() {
		add(string(kind.Name), keys[string(kind.Name)])
		delete(keys, string(kind.Name))
	}
	keys["data"], keys["network"], keys["orthologs"] = data, listOf(keys["network"]), listOf(keys["orthologs"])
	return keys, nil
}

func listOf(value any) []any {
	if list, isList := value.([]any); isList || value == nil || value == "" {
		return list
	}
	return []any{value}
}
