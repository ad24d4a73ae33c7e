package names

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

const month = `(jan|feb|mar|mrz|apr|may|jun|jul|aug|sept?|oct|okt|nov|dec|dez)`

var date = regexp.MustCompile(`(?i)^(\d\d?(-|\. ?)` + month + `(-\d{2,4})?|` + month + `-\d\d|` +
	`\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d[.,]\d\dE\+\d\d)$`)

// RemarkOnDates points out names that a spreadsheet turned into dates or
// numbers. They cannot be repaired: 1-Mar was MARCH1 or MARC1.
func RemarkOnDates(sheet *tally.Sheet, names []string) {
	var damaged []string
	for _, name := range names {
		if strings.ContainsAny(name, "-/.+") && date.MatchString(name) {
			damaged = append(damaged, name)
		}
	}
	if damaged = append(damaged, serialDates(names)...); len(damaged) > 0 {
		sheet.Remarkf("names that a spreadsheet seems to have turned into dates or numbers (%s): %s; restore them from the original",
			tally.Number(len(damaged)), tally.Examples(damaged))
	}
}

// serial matches a date from 1999 to 2036 as a spreadsheet stores it: in days since 1900.
var serial = regexp.MustCompile(`^(3[6-9]|4\d)\d{3}$`)

// serialDates returns the numbers among names that are mostly words, if each is such a date.
func serialDates(names []string) (numbers []string) {
	for _, name := range names {
		if name == "" || strings.Trim(name, "0123456789") != "" {
			continue
		}
		if numbers = append(numbers, name); !serial.MatchString(name) || 2*len(numbers) > len(names) {
			return nil
		}
	}
	return numbers
}

// RemarkOnSpelling points out a network's names that are kept as written, though
// they may be slips. Fly genes do differ in case only, and NA is a gene.
func RemarkOnSpelling(sheet *tally.Sheet, names []string) {
	remarkOnAlike(sheet, "names that differ only in letter case (%s) stay different proteins: %s", names, strings.ToUpper, func(string) bool { return true })
	remarkOnAlike(sheet, "names that hold the same accession (%s) stay different proteins, unless --aliases pairs them: %s", names, Core, IsAccession)
	if missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !table.IsMissing(name) }); len(missing) > 0 {
		sheet.Remarkf("read %s as a protein's name; if it means \"no value\", write - instead", tally.Examples(missing))
	}
}

// remarkOnAlike gives the number of the pairs of names that share a key which counts, and the first of them.
func remarkOnAlike(sheet *tally.Sheet, format string, names []string, keyOf func(string) string, counts func(key string) bool) {
	var alike []string
	byKey := make(map[string]string, len(names))
	for _, name := range names {
		key := keyOf(name)
		if earlier, known := byKey[key]; known && counts(key) {
			alike = append(alike, earlier, name)
		}
		byKey[key] = name
	}
	if len(alike) > 0 {
		sheet.Remarkf(format, tally.Number(len(alike)/2), tally.List(alike, 4))
	}
}
