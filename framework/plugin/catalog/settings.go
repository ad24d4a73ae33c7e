package catalog

import (
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/interfaces"
)

// useKey is the setting that makes a preset.
const useKey = "use"

// Settings maps "PLUGIN.PARAM" to a value, with keys in lower case. The key
// "NAME.use" makes a preset, and "PLUGIN.PART.PARAM" sets a parameter of a part
// only where it is below that plugin.
type Settings map[string]string

// ParseSettings reads assignments such as "rf.n_estimators=50". A later one wins.
func ParseSettings(assignments ...string) (Settings, error) {
	settings := Settings{}
	for _, assignment := range assignments {
		key, value, hasValue := strings.Cut(assignment, "=")
		if !hasValue || !strings.Contains(key, ".") {
			return nil, interfaces.Invalidf("the setting %q is not of the form PLUGIN.PARAM=VALUE, as in node2vec.dimensions=32", assignment)
		}
		dot := strings.LastIndex(key, ".")
		settings[strings.ToLower(strings.TrimSpace(key[:dot]+underscored(key[dot:])))] = strings.TrimSpace(value)
	}
	return settings, nil
}

// underscored lets users type walk-length for walk_length.
func underscored(param string) string { return strings.ReplaceAll(param, "-", "_") }

func sameParam(a, b string) bool { return strings.EqualFold(underscored(a), underscored(b)) }

func findParam(plugin interfaces.Description, name string) (interfaces.Param, error) {
	var names []string
	for _, param := range plugin.Params {
		if sameParam(param.Name, name) {
			return param, nil
		}
		names = append(names, param.Name)
	}
	otherwise := "it has none"
	if len(names) > 0 {
		otherwise = "it has " + strings.Join(names, ", ")
	}
	return interfaces.Param{}, interfaces.Invalidf("%s has no parameter %q; %s", plugin.Name, name, suggest.Hint(name, names, otherwise))
}
