// Command outside serves a copy of every built-in as "outside-NAME", for sweep.py.
package main

import (
	"github.com/ppilab/ppilab/framework/sdk"
	"github.com/ppilab/ppilab/plugins"
)

func main() {
	served, presets := plugins.Builtin()
	for i := range served {
		served[i].Name = "outside-" + served[i].Name
	}
	for i := range presets {
		presets[i].Name, presets[i].Use = "outside-"+presets[i].Name, "outside-"+presets[i].Use
	}
	sdk.ServeWithPresets(served, presets)
}
