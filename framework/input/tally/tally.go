// Package tally keeps the account of reading one file, so that nothing is
// dropped without a count.
package tally

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A Sheet is the account of one file.
type Sheet struct {
	// Format is the name under which --format knows the file's format.
	Format string
	// Rows counts the records read, kept or not.
	Rows int
	// Dropped counts what was left out, under plural nouns such as "self-pairs".
	Dropped map[string]int
	// Remarks are whatever else the user should know.
	Remarks []string
	// NamesSpecies says that the file gave --taxon something to choose from.
	NamesSpecies bool
}

// Drop counts n things as left out.
func (s *Sheet) Drop(what string, n int) {
	if n == 0 {
		return
	}
	if s.Dropped == nil {
		s.Dropped = map[string]int{}
	}
	s.Dropped[what] += n
}

// DropFunc is [slices.DeleteFunc] that counts what it deletes as left out.
func DropFunc[T any](s *Sheet, what string, items []T, drop func(T) bool) []T {
	kept := slices.DeleteFunc(items, drop)
	s.Drop(what, len(items)-len(kept))
	return kept
}

// RemarkOn adds a remark with the number of the names and the first few, unless there are none.
func (s *Sheet) RemarkOn(what string, names []string) {
	if len(names) > 0 {
		s.Remarkf("%s (%s): %s", what, Number(len(names)), Examples(names))
	}
}

// Remarkf adds a remark.
func (s *Sheet) Remarkf(format string, args ...any) {
	s.Remarks = append(s.Remarks, fmt.Sprintf(format, args...))
}

// Kinds returns the keys of Dropped in order.
func (s *Sheet) Kinds() []string { return slices.Sorted(maps.Keys(s.Dropped)) }

// Losses words what was dropped, or returns "" if nothing was.
func (s *Sheet) Losses() string {
	if len(s.Dropped) == 0 {
		return ""
	}
	var parts []string
	for _, kind := range s.Kinds() {
		parts = append(parts, fmt.Sprintf("%s (%s)", kind, Number(s.Dropped[kind])))
	}
	return "dropped " + strings.Join(parts, ", ")
}

// Number writes n with its thousands apart.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Roughly writes an expected count: to two digits if it is small, and otherwise whole.
func Roughly(count float64) string {
	if count < 10 {
		return fmt.Sprintf("%.2g", count)
	}
	return Number(int(math.Round(count)))
}

// Quote quotes users' text for a message, and shortens it if it is long.
func Quote(text string) string {
	const most = 60
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strconv.Quote(text)
}

// Examples quotes the first few of the texts.
func Examples(texts []string) string { return List(texts, 3) }

// List quotes at most the given number of texts.
func List(texts []string, most int) string {
	var shown []string
	for _, text := range texts[:min(len(texts), most)] {
		shown = append(shown, Quote(text))
	}
	if len(texts) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}
