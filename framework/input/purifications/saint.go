package purifications

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

var testOrControl = regexp.MustCompile(`^[TCtc]$`)

// saintPart recognises SAINT's files, which have no header, by their shapes.
func saintPart(r *table.Reader) string {
	if r.Plain() != nil {
		return unknownPart
	}
	rows := r.Sample()
	distinct := len(rows.Values(0)) == len(rows)
	isNumber := func(column int) bool { return rows.MostIn(column, table.IsNumber) }
	switch width := r.Columns(); {
	case width == 3 && distinct && rows.MostIn(2, testOrControl.MatchString):
		return SAINTBaits
	case width == 4 && r.Header() == nil && isNumber(3) && (isNumber(2) || !isNumber(1)) && !rows.AnyIn(1, table.IsFraction) && !rows.AnyIn(2, table.IsFraction) && oneBaitEach(rows):
		return SAINTInter
	case (width == 2 || width == 3 && !isNumber(2)) && distinct && isNumber(1) && (width == 3 || !isNumber(0)):
		return SAINTPreys
	}
	return unknownPart
}

// oneBaitEach reports whether the first column repeats, and settles the second.
func oneBaitEach(rows table.Rows) bool {
	baits := map[string]string{}
	for _, row := range rows {
		if held, known := baits[row.Cell(0)]; known && held != row.Cell(1) || row.Width() < 3 {
			return false
		}
		baits[row.Cell(0)] = row.Cell(1)
	}
	return 2*len(baits) <= len(rows) && len(rows.Values(2)) > 1
}

func (f *File) readBaits(r *table.Reader) error {
	r.Need(2)
	return r.Each(func() error {
		control, err := isControl(r, r.Text(2))
		f.Purifications = append(f.Purifications, Purification{strings.Clone(r.Text(0)), strings.Clone(r.Text(1)), control})
		return err
	})
}

func (f *File) readPreys(r *table.Reader) error {
	return r.Each(func() error {
		n, err := f.Number(r.Text(0), r.Tally)
		if err != nil {
			return r.Errorf("%w", err)
		}
		if n != names.None {
			f.Gene(n, r.Text(2))
		}
		return nil
	})
}

var saintFile = regexp.MustCompile(`(?i)^(.*?)(inter(?:actions?)?|baits?|preys?)(.*\.(?:dat|txt|tsv|csv)(?:\.gz)?)$`)

// InFolder returns SAINT's files in a folder, or the path itself if it is none.
func InFolder(path string) []string {
	entries, _ := os.ReadDir(path)
	var found []string
	for _, entry := range entries {
		if saintFile.MatchString(entry.Name()) {
			found = append(found, filepath.Join(path, entry.Name()))
		}
	}
	if found == nil {
		return []string{path}
	}
	return found
}

// Beside returns the bait and prey files that are named like an interaction file, and lie beside it.
func Beside(inter string) (found []string) {
	own := saintFile.FindStringSubmatch(filepath.Base(inter))
	for _, path := range InFolder(filepath.Dir(inter)) {
		if parts := saintFile.FindStringSubmatch(filepath.Base(path)); own != nil && parts != nil &&
			parts[1] == own[1] && parts[3] == own[3] && !strings.HasPrefix(strings.ToLower(parts[2]), "inter") {
			found = append(found, path)
		}
	}
	return found
}
