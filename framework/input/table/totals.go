package table

import (
	"slices"
	"strings"
)

var totalLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "mean", "average"}

// isTotals reports whether the cells are a spreadsheet's summary of the rows
// above: a word such as Total, and nothing after it but numbers.
func isTotals(cells []string) bool {
	label := strings.TrimSuffix(cells[0], ":")
	// Every row comes this way, and most names end in a digit or a strand.
	if label == "" || !strings.ContainsRune("lsmne", rune(label[len(label)-1]|0x20)) ||
		!slices.ContainsFunc(totalLabels, func(word string) bool { return strings.EqualFold(word, label) }) {
		return false
	}
	return slices.ContainsFunc(cells[1:], IsNumber) &&
		!slices.ContainsFunc(cells[1:], func(cell string) bool { return !IsNumber(cell) && !IsMissing(cell) })
}
