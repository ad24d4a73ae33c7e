// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is fewest edits from typed, ignoring case, if
// it is near enough to be a slip.
func Nearest(typed string, names []string) (string, bool) {
	typed = strings.ToLower(typed)
	best, fewest := "", max(2, len(typed)/2)+1
	for _, name := range slices.Sorted(slices.Values(names)) {
		if edits := levenshtein.ComputeDistance(typed, strings.ToLower(name)); edits < fewest {
			best, fewest = name, edits
		}
	}
	return best, best != ""
}

// Hint returns `did you mean "name"?` for the nearest name, or else otherwise.
func Hint(typed string, names []string, otherwise string) string {
	if name, found := Nearest(typed, names); found {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return otherwise
}
