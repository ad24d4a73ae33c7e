package cell

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Bar joins the names of a list. Commas occur inside yeast's names.
const Bar = "|"

// Join puts names into one cell, between bars. Where [Split] would not give them
// back, as when a name holds a bar, it writes a JSON array instead.
func Join(names []string) string {
	joined := strings.Join(names, Bar)
	if joined == "" || slices.Equal(Split(joined), names) {
		return joined
	}
	var array strings.Builder
	encoder := json.NewEncoder(&array)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(names) // strings always encode
	return strings.TrimSpace(array.String())
}

var (
	// barredItem is one item of a list that is joined by bars, which FASTA names hold too.
	barredItem = regexp.MustCompile(`(?:sp|tr)\|[^|]+\|[^|,; ]+|[^|]+`)
	// printed captures the items of a list, set or tuple as Python or R prints it.
	printed  = regexp.MustCompile(`^(?:\[(.*)\]|\{(.*)\}|frozenset\(\{(.*)\}\)|c?\((['"].*)\))$`)
	unquoted = strings.NewReplacer("'", "", `"`, "")
)

// Split splits a list of names at the first kind of separator that it has.
func Split(list string) []string {
	var items []string
	if strings.HasPrefix(list, `["`) && json.Unmarshal([]byte(list), &items) == nil {
		return items
	}
	if match := printed.FindStringSubmatch(list); match != nil {
		list = unquoted.Replace(strings.Join(match[1:], ""))
	}
	if strings.Contains(list, Bar) {
		items = barredItem.FindAllString(list, -1)
	}
	isFASTA := strings.HasPrefix(list, "sp|") || strings.HasPrefix(list, "tr|")
	switch {
	case len(items) > 1 && (!isFASTA || !strings.ContainsAny(list, ",; ")):
		return items
	case strings.Contains(list, ";"):
		return strings.Split(list, ";")
	case strings.Contains(list, ", "):
		return strings.Split(list, ", ")
	case strings.ContainsFunc(list, unicode.IsSpace):
		return strings.Fields(list)
	}
	return MendCommas(strings.Split(list, ","))
}

var (
	yeastSymbol = regexp.MustCompile(`^[A-Z]{3}\d$`)
	digit       = regexp.MustCompile(`^\d$`)
)

// MendCommas puts together the yeast names, such as ARG5,6, that hold a comma.
func MendCommas(items []string) []string {
	var mended []string
	for _, item := range items {
		if last := len(mended) - 1; last >= 0 && digit.MatchString(item) && yeastSymbol.MatchString(mended[last]) {
			mended[last] += "," + item
		} else {
			mended = append(mended, item)
		}
	}
	return mended
}
