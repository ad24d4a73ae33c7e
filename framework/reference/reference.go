// Package reference presents plugins' descriptions: as a list, as help, and as
// the reference page of the manual.
package reference

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// Table has a row for each listing.
func Table(listings []catalog.Listing) interfaces.Table {
	names, kinds, versions, summaries := []string{}, []string{}, []string{}, []string{}
	for _, l := range listings {
		names, kinds = append(names, l.Name), append(kinds, string(l.Kind))
		versions, summaries = append(versions, l.Version), append(summaries, l.Summary)
	}
	return interfaces.Table{
		{Name: "name", Values: names}, {Name: "kind", Values: kinds},
		{Name: "version", Values: versions}, {Name: "summary", Values: summaries},
	}
}

// WriteText writes the help of one plugin or preset.
func WriteText(w io.Writer, l catalog.Listing) error {
	paragraphs := []string{fmt.Sprintf("%s (%s, version %s)\n%s", l.Name, role(l), l.Version, l.Summary), presetOf(l), l.Details, reads(l), citation(l)}
	text := strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	if _, err := fmt.Fprintln(w, text); err != nil || len(l.Params) == 0 {
		return err
	}
	var names, types, defaults, helps []string
	for _, p := range l.Params {
		names, types = append(names, "  "+p.Name), append(types, allowed(p))
		defaults, helps = append(defaults, p.Default), append(helps, p.Help)
	}
	if _, err := fmt.Fprintf(w, "\nParameters, set with --set %s.NAME=VALUE:\n", l.Name); err != nil {
		return err
	}
	return output.WriteAligned(w, interfaces.Table{
		{Name: "  name", Values: names}, {Name: "type", Values: types},
		{Name: "default", Values: defaults}, {Name: "meaning", Values: helps},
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
	var sentences []string
	for i, inputs := range [][]interfaces.Input{l.Requires, l.Optional} {
		var flags []string
		for _, in := range inputs {
			flags = append(flags, "`--"+string(in)+"`")
		}
		if len(flags) > 0 {
			sentences = append(sentences, fmt.Sprintf([]string{"Needs %s.", "Uses %s if given."}[i], strings.Join(flags, ", ")))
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
