package stack

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// A partial feature has gaps, which its column [features.Given] marks.
type partial struct {
	name string
	// places are where a row has that column, and then the value if there is one.
	places []int
}

func (p partial) hasValue() bool { return len(p.places) > 1 }

func partialsOf(names []string) (partials []partial) {
	for given, name := range names {
		if name, ok := strings.CutSuffix(name, features.Given); ok {
			feature := partial{name, []int{given}}
			if value := slices.Index(names, name); value >= 0 {
				feature.places = append(feature.places, value)
			}
			partials = append(partials, feature)
		}
	}
	return partials
}

// listedBy returns the rows in which one of the features is given.
func listedBy(x *interfaces.Vectors, partials ...partial) (rows []int) {
	for i := range x.Rows {
		if slices.ContainsFunc(partials, func(p partial) bool { return x.Row(i)[p.places[0]] != 0 }) {
			rows = append(rows, i)
		}
	}
	return rows
}

// blank turns the features into gaps.
func blank(x *interfaces.Vectors, partials []partial) {
	for _, feature := range partials {
		for i := range x.Rows {
			for _, place := range feature.places {
				x.Row(i)[place] = 0
			}
		}
	}
}

// withoutFeatures returns the examples less the features' columns.
func withoutFeatures(e interfaces.Examples, partials []partial) interfaces.Examples {
	if len(partials) == 0 {
		return e
	}
	var kept []int
	var names []string
	for place, name := range e.Names {
		if !slices.ContainsFunc(partials, func(p partial) bool { return slices.Contains(p.places, place) }) {
			kept, names = append(kept, place), append(names, name)
		}
	}
	x := interfaces.NewVectors(e.X.Rows, len(kept))
	for i := range x.Rows {
		to, from := x.Row(i), e.X.Row(i)
		for j, place := range kept {
			to[j] = from[place]
		}
	}
	e.X, e.Names = x, names
	return e
}
