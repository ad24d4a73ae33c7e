package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
)

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// find returns the item of a name, whatever its case, or an error that suggests another.
func find[T any](items []T, nameOf func(T) string, name, what string) (found T, err error) {
	var names []string
	for _, item := range items {
		if strings.EqualFold(nameOf(item), name) {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	return found, fmt.Errorf("no %s is called %q; %s", what, name, suggest.Hint(name, names, "the first is "+names[0]))
}

// repeated returns a name that two items share, whatever its case, or "".
func repeated[T any](items []T, nameOf func(T) string) string {
	seen := map[string]bool{}
	for _, item := range items {
		name := strings.ToLower(nameOf(item))
		if seen[name] {
			return nameOf(item)
		}
		seen[name] = true
	}
	return ""
}
