package study

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-viper/mapstructure/v2"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
)

// A file is a config as it is written; docs/studies.md describes the keys.
type file struct {
	Title     string       `mapstructure:"title"`
	Seed      *uint64      `mapstructure:"seed"`
	Repeats   *int         `mapstructure:"repeats"`
	Timeout   string       `mapstructure:"timeout"`
	Plugins   []string     `mapstructure:"plugins"`
	Set       any          `mapstructure:"set"`
	Datasets  []dataset    `mapstructure:"datasets"`
	Links     []experiment `mapstructure:"links"`
	Complexes []experiment `mapstructure:"complexes"`
}

type dataset struct {
	Name           string `mapstructure:"name"`
	evaluate.Files `mapstructure:",squash"`
	input.Request  `mapstructure:",squash"`
}

type experiment struct {
	Name             string   `mapstructure:"name"`
	Datasets         []string `mapstructure:"datasets"`
	Splits           []string `mapstructure:"splits"`
	Protocols        []string `mapstructure:"protocols"`
	Repeats          *int     `mapstructure:"repeats"`
	Baseline         string   `mapstructure:"baseline"`
	Methods          []method `mapstructure:"methods"`
	evaluate.Options `mapstructure:",squash"`
}

type method struct {
	Name      string         `mapstructure:"name"`
	Use       string         `mapstructure:"use"`
	Set       any            `mapstructure:"set"`
	Grid      map[string]any `mapstructure:"grid"`
	Choose    string         `mapstructure:"choose"`
	Predicted string         `mapstructure:"predicted"`
	Model     string         `mapstructure:"model"`
}

func decode(text []byte, path string) (f file, err error) {
	reader, err := config.Parse(text, path)
	if err != nil {
		return f, err
	}
	var found mapstructure.Metadata
	err = reader.Unmarshal(&f, func(c *mapstructure.DecoderConfig) { c.Metadata, c.DecodeHook = &found, shortForms })
	if err != nil {
		return f, cmp.Or(errors.Unwrap(err), err)
	}
	if len(found.Unused) > 0 {
		key := slices.Min(found.Unused)
		known := keysAt(reflect.TypeFor[file](), strings.Split(key, "."))
		return f, fmt.Errorf("unknown key %q; %s", key, suggest.Hint(key[strings.LastIndex(key, ".")+1:], known, "the keys there are "+strings.Join(known, ", ")))
	}
	// Unmarshal would lose a setting whose value is an empty list.
	f.Set = reader.Get("set")
	return f, nil
}

// shortForms lets a name stand for a method, and "a, b" for a list. It also reads
// "random: 0.1", which the space makes a mapping, as the text that was meant.
func shortForms(from, to reflect.Value) (any, error) {
	switch value := from.Interface().(type) {
	case string:
		if to.Type() == reflect.TypeFor[method]() {
			return map[string]any{"name": strings.TrimSpace(value)}, nil
		}
		if to.Kind() == reflect.Slice {
			return regexp.MustCompile(`\s*,\s*`).Split(value, -1), nil
		}
	case map[string]any:
		if to.Type() == reflect.TypeFor[dataset]() {
			return input.GatherKeys(value)
		}
		if to.Kind() == reflect.String && len(value) == 1 {
			return strings.Replace(strings.Join(config.Assignments(value), ""), "=", ":", 1), nil
		}
	case float64:
		if to.CanInt() && value != float64(int64(value)) {
			return nil, fmt.Errorf("must be a whole number, not %v", value)
		}
	}
	return from.Interface(), nil
}

// keysAt returns the keys that may stand in the last place of a path like links[0].metods.
func keysAt(t reflect.Type, path []string) (keys []string) {
	parent, _, _ := strings.Cut(path[0], "[")
	for _, field := range reflect.VisibleFields(t) {
		key := field.Tag.Get("mapstructure")
		if key == parent && len(path) > 1 && field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct {
			return keysAt(field.Type.Elem(), path[1:])
		}
		if key != "-" && !field.Anonymous {
			keys = append(keys, key)
		}
	}
	if t == reflect.TypeFor[dataset]() {
		for _, kind := range input.Kinds() {
			keys = append(keys, string(kind.Name))
		}
	}
	return keys
}

// locate makes every path one that can be opened from the working directory.
func (f *file) locate(folder string) (err error) {
	var paths []*string
	for i := range f.Plugins {
		paths = append(paths, &f.Plugins[i])
	}
	for i := range f.Datasets {
		d := &f.Datasets[i]
		paths = append(append(paths, &d.Test, &d.Valid, &d.Families), d.PathFields()...)
	}
	for _, e := range slices.Concat(f.Links, f.Complexes) {
		for i := range e.Methods {
			m := &e.Methods[i]
			m.Name, paths = cmp.Or(m.Name, m.Predicted, m.Model), append(paths, &m.Predicted, &m.Model)
		}
	}
	for _, path := range paths {
		if *path == "-" {
			return errors.New("a study cannot read standard input (-); name a file")
		}
		if *path, err = expand(*path); err != nil {
			return err
		}
		*path = config.Within(folder, *path)
	}
	return nil
}

var variable = regexp.MustCompile(`^~/|^\$\w+|\$\{\w+\}`)

// expand replaces variables of the environment, whose values are paths as a shell sees them.
func expand(path string) (expanded string, err error) {
	expanded = variable.ReplaceAllStringFunc(path, func(match string) string {
		name, rest := strings.Trim(match, "${}"), ""
		if match == "~/" {
			name, rest = "HOME", "/"
		}
		if os.Getenv(name) == "" {
			err = fmt.Errorf("the path %s needs the environment variable %s; set it", path, name)
		}
		return os.Getenv(name) + rest
	})
	if at := variable.FindStringIndex(path); err == nil && at != nil && at[0] == 0 {
		return filepath.Abs(expanded)
	}
	return expanded, err
}
