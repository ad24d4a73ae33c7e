package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/interfaces"
)

// datasetMark stands for the data set's name in the path of another tool's results, or of a saved model.
const datasetMark = "{dataset}"

// A variant is one row of a leaderboard: a method at one point of its grid, a
// method that chooses among its points, or another tool's results.
type variant struct {
	name, use        string
	points           []point
	choose           string
	predicted, model string // paths
	// isDefault marks the method that nobody named, which depends on what the files hold.
	isDefault bool
}

type point struct {
	label    string
	settings []string // as --set takes them
}

func (m method) asksToChoose() bool {
	return m.Choose != "" && !strings.EqualFold(m.Choose, interfaces.None) && len(m.Grid) > 0
}

// variants returns one that chooses if there is a validation set, and otherwise one for each point.
func (m method) variants(dataset string, validates bool) (variants []*variant, err error) {
	name, use := cmp.Or(m.Name, m.Use), cmp.Or(m.Use, m.Name)
	switch {
	case name == "":
		return nil, errors.New("a method needs a name")
	case m.Predicted+m.Model != "" && (m.Use != "" || m.Set != nil || m.Grid != nil):
		return nil, fmt.Errorf("%s is a file, so it takes no use, set or grid", name)
	case m.Predicted != "":
		return []*variant{{name: name, predicted: strings.ReplaceAll(m.Predicted, datasetMark, dataset)}}, nil
	case m.Model != "":
		return []*variant{{name: name, model: strings.ReplaceAll(m.Model, datasetMark, dataset), points: []point{{}}}}, nil
	}
	points, err := m.points(use)
	if err != nil {
		return nil, fmt.Errorf("the grid of %s %w", name, err)
	}
	if validates && len(m.Grid) > 0 && !strings.EqualFold(m.Choose, interfaces.None) {
		return []*variant{{name: name, use: use, points: points, choose: cmp.Or(strings.ToLower(m.Choose), evaluate.LinkQuality)}}, nil
	}
	for _, p := range points {
		v := &variant{name: name, use: use, points: []point{p}}
		if p.label != "" {
			v.name += " (" + p.label + ")"
		}
		variants = append(variants, v)
	}
	return variants, nil
}

func (m method) points(use string) ([]point, error) {
	combinations := [][]string{nil}
	for _, axis := range axes("", m.Grid) {
		if len(axis) == 0 || len(axis)*len(combinations) > maxCells {
			return nil, fmt.Errorf("needs a value for each key, and at most %d points", maxCells)
		}
		var crossed [][]string
		for _, combination := range combinations {
			for _, assignment := range axis {
				crossed = append(crossed, append(slices.Clip(combination), assignment))
			}
		}
		combinations = crossed
	}
	points := make([]point, len(combinations))
	for i, combination := range combinations {
		points[i].label = strings.Join(combination, ", ")
		for _, assignment := range append(config.Assignments(m.Set), combination...) {
			// A key that names no plugin is the method's own.
			if key, _, _ := strings.Cut(assignment, "="); !strings.Contains(key, ".") {
				assignment = use + "." + assignment
			}
			points[i].settings = append(points[i].settings, assignment)
		}
	}
	return points, nil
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
