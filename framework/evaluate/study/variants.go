package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/config"
)

// A variant is a method at one point of its grid.
type variant struct {
	name, use string
	settings  []string // as --set takes them
}

func (m method) variants() ([]*variant, error) {
	name, use := cmp.Or(m.Name, m.Use), cmp.Or(m.Use, m.Name)
	if name == "" {
		return nil, errors.New("a method needs a name")
	}
	points := [][]string{nil}
	for _, axis := range axes("", m.Grid) {
		if len(axis) == 0 || len(axis)*len(points) > maxCells {
			return nil, fmt.Errorf("the grid of %s needs a value for each key, and at most %d points", name, maxCells)
		}
		var crossed [][]string
		for _, point := range points {
			for _, assignment := range axis {
				crossed = append(crossed, append(slices.Clip(point), assignment))
			}
		}
		points = crossed
	}
	variants := make([]*variant, len(points))
	for i, point := range points {
		variants[i] = &variant{name: name, use: use}
		if len(point) > 0 {
			variants[i].name += " (" + strings.Join(point, ", ") + ")"
		}
		for _, assignment := range append(config.Assignments(m.Set), point...) {
			// A key that names no plugin is the method's own.
			if key, _, _ := strings.Cut(assignment, "="); !strings.Contains(key, ".") {
				assignment = use + "." + assignment
			}
			variants[i].settings = append(variants[i].settings, assignment)
		}
	}
	return variants, nil
}

// axes returns, for each key of a grid of any depth, the assignments of its values.
func axes(prefix string, grid map[string]any) (all [][]string) {
	for _, key := range slices.Sorted(maps.Keys(grid)) {
		if nested, isNested := grid[key].(map[string]any); isNested {
			all = append(all, axes(prefix+key+".", nested)...)
			continue
		}
		values, isList := grid[key].([]any)
		if !isList {
			values = []any{grid[key]}
		}
		var axis []string
		for _, value := range values {
			axis = append(axis, config.Assignments(map[string]any{prefix + key: value})...)
		}
		all = append(all, axis)
	}
	return all
}
