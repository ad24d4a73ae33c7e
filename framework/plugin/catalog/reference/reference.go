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
	paragraphs := []string{fmt.Sprintf("%s (%s, version %s)\n%s", l.Name, role(l), l.Version, l.Summary), presetOf(l), l.Details, reads(l), abilities(l), citation(l)}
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
	sentences := []string{inputSentence("Needs %s.", l.Requires), inputSentence("Uses %s if given.", l.Optional)}
	for _, own := range l.Inputs {
		sentences = append(sentences, strings.TrimSuffix(fmt.Sprintf("`%s` holds %s: %s", own.Name, own.Shape, own.Help), ": ")+".")
	}
	if l.IgnoresNetwork {
		sentences = append(sentences, "Does not itself read the network.")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func inputSentence(format string, inputs []interfaces.Input) string {
	if len(inputs) == 0 {
		return ""
	}
	var named []string
	for _, in := range inputs {
		named = append(named, source(in))
	}
	return fmt.Sprintf(format, strings.Join(named, ", "))
}

// source says how a user supplies an input.
func source(in interfaces.Input) string {
	switch _, builtin := in.Builtin(); {
	case in == interfaces.Sources:
		return "several networks"
	case in == interfaces.Studies:
		return "a network that names its studies"
	case builtin:
		return "`--" + string(in) + "`"
	default:
		return "`--data " + string(in) + "=FILE`"
	}
}

var abilitySentences = map[interfaces.Ability]string{
	interfaces.Weights: "Takes row weights.",
	interfaces.Offsets: "Takes offsets.",
	interfaces.Linear:  "Its log odds are linear.",
	interfaces.Saves:   "Can be saved in a model file.",
}

func abilities(l catalog.Listing) string {
	var sentences []string
	for _, ability := range interfaces.Abilities() {
		if slices.Contains(l.Abilities, ability) {
			sentences = append(sentences, abilitySentences[ability])
		}
	}
	return strings.Join(sentences, " ")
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
	if p.Predicts != "" {
		text += " of " + string(p.Predicts)
	}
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
