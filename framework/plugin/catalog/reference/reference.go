// Package reference presents plugins' descriptions: as a list, as help, and as
// the reference page of the manual.
package reference

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Table has a row for each listing.
func Table(listings []catalog.Listing) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("name", listings, func(l catalog.Listing) string { return l.Name }),
		interfaces.ColumnOf("kind", listings, func(l catalog.Listing) string { return string(l.Kind) }),
		interfaces.ColumnOf("version", listings, func(l catalog.Listing) string { return l.Version }),
		interfaces.ColumnOf("summary", listings, func(l catalog.Listing) string { return l.Summary }),
	}
}

// WriteText writes the help of one plugin or preset.
func WriteText(w io.Writer, l catalog.Listing) error {
	paragraphs := []string{fmt.Sprintf("%s (%s, version %s)\n%s", l.Name, role(l), l.Version, l.Summary), presetOf(l), l.Details, reads(l), citation(l)}
	text := strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	if _, err := fmt.Fprintln(w, text); err != nil || len(l.Params) == 0 {
		return err
	}
	if _, err := fmt.Fprintf(w, "\nParameters, set with --set %s.NAME=VALUE:\n", l.Name); err != nil {
		return err
	}
	return output.WriteAligned(w, interfaces.Table{
		interfaces.ColumnOf("  name", l.Params, func(p interfaces.Param) string { return "  " + p.Name }),
		interfaces.ColumnOf("type", l.Params, allowed),
		interfaces.ColumnOf("default", l.Params, func(p interfaces.Param) string { return p.Default }),
		interfaces.ColumnOf("meaning", l.Params, func(p interfaces.Param) string { return p.Help }),
	})
}

func role(l catalog.Listing) string {
	if l.Kind == interfaces.KindPredictor {
		return "predictor of " + string(l.Predicts)
	}
	return string(l.Kind)
}

func presetOf(l catalog.Listing) string {
	if l.Preset == nil {
		return ""
	}
	var fixed []string
	for _, key := range slices.Sorted(maps.Keys(l.Preset.Set)) {
		fixed = append(fixed, "`"+key+"="+l.Preset.Set[key]+"`")
	}
	return strings.TrimSuffix(fmt.Sprintf("A preset: `%s` with %s", l.Preset.Use, strings.Join(fixed, ", ")), " with ") + "."
}

func reads(l catalog.Listing) string {
	return strings.TrimSpace(inputSentence("Needs %s.", l.Requires) + " " + inputSentence("Uses %s if given.", l.Optional))
}

func inputSentence(format string, inputs []interfaces.Input) string {
	if len(inputs) == 0 {
		return ""
	}
	var flags []string
	for _, in := range inputs {
		flags = append(flags, "`--"+string(in)+"`")
	}
	return fmt.Sprintf(format, strings.Join(flags, ", "))
}

func citation(l catalog.Listing) string {
	if l.Citation == "" {
		return ""
	}
	return "Cite: " + l.Citation
}

// allowed says which values a parameter takes.
func allowed(p interfaces.Param) string {
	text := strings.TrimSpace(string(p.Type) + " " + p.Range)
	if len(p.Choices) > 0 {
		text = strings.Join(p.Choices, ", ")
	}
	if p.List {
		return "list of " + text
	}
	if p.Nullable {
		return text + " or none"
	}
	return text
}
