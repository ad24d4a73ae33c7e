// Package config reads config files, a command's and a study's alike. It fills the
// flags that the user did not type from PPILAB_* variables, and then from such a file.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/viper"

	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// Parse reads a config: TOML or JSON if its path ends so, and otherwise YAML.
func Parse(text []byte, path string) (*viper.Viper, error) {
	file := viper.New()
	if err := checkLimits(text); err != nil {
		return file, err
	}
	file.SetConfigType("yaml")
	if ending := strings.ToLower(filepath.Ext(path)); ending == ".toml" || ending == ".json" {
		file.SetConfigType(ending[1:])
	}
	err := file.ReadConfig(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	return file, cmp.Or(errors.Unwrap(err), err)
}

// Limits far above any study. TOML's parser has none, and recurses until the stack overflows.
const maxSize, maxDepth = 1 << 20, 100

var longKey = regexp.MustCompile(fmt.Sprintf(`(\.[\w"' -]+){%d}`, maxDepth))

func checkLimits(text []byte) error {
	depth := 0
	for _, c := range text {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		}
		if depth > maxDepth {
			break
		}
	}
	switch {
	case depth <= maxDepth && len(text) > maxSize:
		return fmt.Errorf("it is larger than the limit of %d MiB for a config file", maxSize>>20)
	case depth > maxDepth || longKey.Match(text):
		return fmt.Errorf("it nests deeper than the limit of %d", maxDepth)
	}
	return nil
}

// Within returns a path from a config file as seen from the working directory.
func Within(folder, path string) string {
	if path == "" || path == "-" || filepath.IsAbs(path) || strings.HasPrefix(path, host.AttachPrefix) {
		return path
	}
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	return filepath.Join(folder, path)
}

// Assignments returns a config's settings, a list of "rf.max_depth=3" or a
// mapping of any depth, in the form of --set.
func Assignments(settings any) []string {
	mapping, isMapping := settings.(map[string]any)
	if !isMapping {
		return texts(settings)
	}
	var assignments []string
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		if _, nested := mapping[key].(map[string]any); nested {
			for _, below := range Assignments(mapping[key]) {
				assignments = append(assignments, key+"."+below)
			}
		} else if values := texts(mapping[key]); len(values) > 0 {
			assignments = append(assignments, key+"="+strings.Join(values, ","))
		} else {
			assignments = append(assignments, key+"="+interfaces.None)
		}
	}
	return assignments
}

func texts(value any) []string {
	switch value := value.(type) {
	case nil:
		return nil
	case float64: // as JSON's whole numbers are
		return []string{strconv.FormatFloat(value, 'f', -1, 64)}
	case []any:
		var all []string
		for _, item := range value {
			all = append(all, texts(item)...)
		}
		return all
	default:
		return []string{fmt.Sprint(value)}
	}
}
