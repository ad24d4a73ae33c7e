package names

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// identifier is a name that can stand in a list: no word of a longer name.
	identifier = regexp.MustCompile(`^[\w.:|()/-]{2,}$`)
	otherGroup = regexp.MustCompile(`^[A-Z][A-Z\d_-]{2,}((, ?| /// )[A-Z][A-Z\d_-]{2,})+$`)
	wordOnly   = regexp.MustCompile(`^([a-z]+|\d{1,2})$`)
)

// IsWord reports whether a text is a plain word or a small number, which longer names are made of.
func IsWord(text string) bool { return wordOnly.MatchString(text) }

// AreListed reports whether there are several items, and each is an identifier.
func AreListed(items []string) bool {
	return len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool {
		return !identifier.MatchString(strings.TrimSpace(item))
	}) && slices.ContainsFunc(items, func(item string) bool { return !IsWord(item) })
}

// Group returns the members of a protein group, or nil for any other name, such as the
// genes PIP1;2 and ARG5,6. Search engines put semicolons or commas between them, and Affymetrix slashes.
func Group(name string) []string {
	if strings.ContainsAny(name, ",/") && otherGroup.MatchString(name) {
		name = strings.NewReplacer(",", ";", "///", ";").Replace(name)
	}
	if !strings.Contains(name, ";") {
		return nil
	}
	members := strings.Split(strings.TrimSuffix(name, ";"), ";")
	if !AreListed(members) {
		return nil
	}
	for i, member := range members {
		members[i] = strings.TrimSpace(member)
	}
	return members
}
