// Package cell says how names and lists of names stand in the cells of a text
// table. Writing and reading share it, so that a result reads back unchanged.
package cell

import (
	"regexp"
	"slices"
	"strings"
)

// Guard keeps a spreadsheet from running a cell as a formula, by putting an
// apostrophe before it. A cell that already looks guarded gets one too, so that
// [Unguard] can always take exactly one away.
func Guard(text string) string {
	if startsFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard undoes [Guard].
func Unguard(text string) string {
	if text != "" && text[0] == '\'' && startsFormula(text) {
		return text[1:]
	}
	return text
}

// Keep guards only the text that [Unguard] would change, for a format that runs no formulas.
func Keep(text string) string {
	if Unguard(text) != text {
		return Guard(text)
	}
	return text
}

func startsFormula(text string) bool {
	rest := strings.TrimLeft(text, "'")
	return rest != "" && strings.IndexByte("=+-@\t\r\n", rest[0]) >= 0
}

// Quote encloses the text in quotes if it starts with one or holds a special
// character, or if it would make the line that it leads a comment or a total.
func Quote(text, special string, leads bool) string {
	if strings.ContainsAny(text, special) || strings.HasPrefix(text, `"`) || leads && (IsComment(text) || IsTotal(text)) {
		return Quoted(text)
	}
	return text
}

// Quoted encloses any text in quotes.
func Quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// Fence surrounds a table that was copied out of Markdown.
const Fence = "```"

// IsComment reports whether a line is a comment. A spreadsheet's error value
// begins like one, and is a cell.
func IsComment(line string) bool {
	if line == "" || line[0] > '#' && line[0] != '`' {
		return false
	}
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "#") && !IsError(line) || strings.HasPrefix(line, "!") || strings.HasPrefix(line, Fence)
}

var errorValue = regexp.MustCompile(`^#(N/A|NV|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!)`)

// IsError reports whether the text is what a spreadsheet leaves where a formula failed, such as #N/A.
func IsError(text string) bool { return strings.HasPrefix(text, "#") && errorValue.MatchString(text) }

var totalLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "mean", "average"}

// IsTotal reports whether the text labels a spreadsheet's summary of the rows above.
func IsTotal(text string) bool {
	label := strings.TrimSuffix(text, ":")
	// Every row comes this way, and most names end in a digit or a strand.
	return label != "" && strings.IndexByte("lsmne", label[len(label)-1]|0x20) >= 0 &&
		slices.ContainsFunc(totalLabels, func(word string) bool { return strings.EqualFold(word, label) })
}
