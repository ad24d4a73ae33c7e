package plugins

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

// A model file may set a built-in plugin's free text where that has a default, so
// none of those may be a path. See catalog.Resolver.Restore.
func TestFreeTextWithADefaultNamesNoFile(t *testing.T) {
	harmless := []string{"rf.max_features", "svc.gamma"}
	all, _ := Builtin()
	for _, plugin := range all {
		for _, param := range plugin.Params {
			name := plugin.Name + "." + param.Name
			if param.Type == interfaces.String && param.Choices == nil && param.Default != "" && !slices.Contains(harmless, name) {
				t.Errorf("%s: give it no default if it names a file, and otherwise list it here", name)
			}
		}
	}
}
