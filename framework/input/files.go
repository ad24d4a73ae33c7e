package input

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A File is one input, as a result records it.
type File struct {
	// Role is the flag that named the file, or "network".
	Role   string `json:"role"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// A Record is the account of all files read so far.
type Record struct {
	// Notes are lines for the user: what each file held, and what was dropped.
	Notes []string
	Files []File

	choices      choices
	namesSpecies bool // one of the files does
}

// read opens a file for use, and records it once that has succeeded.
func (rec *Record) read(ctx context.Context, role, path string, use func(*source.Source) error) error {
	src, err := source.Open(ctx, path)
	if err != nil {
		return err
	}
	defer src.Close()
	src.Choices = rec.choices.of(role, path)
	if err := use(src); err != nil {
		return err
	}
	digest, err := src.SHA256()
	rec.Files = append(rec.Files, File{role, path, digest})
	return err
}

// readTable is read for a table. It refuses one that is plainly of another kind.
func (rec *Record) readTable(ctx context.Context, role, path string, want kind, use func(*table.Reader) error) error {
	return rec.read(ctx, role, path, func(src *source.Source) error {
		r, err := openAs(src, want)
		if err != nil {
			return err
		}
		return use(r)
	})
}

// readList is readTable for a list of proteins, which may stand under one of the headings.
func (rec *Record) readList(ctx context.Context, role, path string, headings []string, use func(r *table.Reader, listed []string) error) error {
	return rec.readTable(ctx, role, path, anyKind, func(r *table.Reader) error {
		listed, err := names.ReadList(r, headings...)
		if err != nil {
			return err
		}
		if len(listed) == 0 {
			return r.Invalidf("no proteins")
		}
		return use(r, listed)
	})
}

// note adds a file's summary, losses and remarks to the notes.
func (rec *Record) note(name string, sheet *tally.Sheet, format string, args ...any) {
	rec.namesSpecies = rec.namesSpecies || sheet.NamesSpecies
	rec.Notes = append(rec.Notes, fmt.Sprintf("%s (%s): %s", name, sheet.Format, fmt.Sprintf(format, args...)))
	if losses := sheet.Losses(); losses != "" {
		rec.Notes = append(rec.Notes, "  "+losses)
	}
	for _, remark := range sheet.Remarks {
		rec.Notes = append(rec.Notes, "  "+remark)
	}
}

// checkTaxon refuses a choice of species among files that name none.
func (rec *Record) checkTaxon(taxon string) error {
	if taxon == "" || species.Parse(taxon) == species.All || rec.namesSpecies {
		return nil
	}
	return interfaces.Invalidf("--taxon %s cannot apply, since no file says which species a row is of; "+
		"leave it out, or head such columns taxid_a and taxid_b", taxon)
}

// notef adds a note that is about no one file.
func (rec *Record) notef(format string, args ...any) {
	rec.Notes = append(rec.Notes, fmt.Sprintf(format, args...))
}

// shortNames returns a distinct name for each file: its own, without folder and ending.
func shortNames(paths []string) []string {
	short := make([]string, len(paths))
	for i, path := range paths {
		stem := strings.TrimSuffix(filepath.Base(path), ".gz")
		stem = cmp.Or(strings.TrimSuffix(stem, filepath.Ext(stem)), stem)
		if path == source.Stdin {
			stem = "stdin"
		}
		short[i] = pairtable.DistinctFrom(short[:i], stem)
	}
	return short
}

// covering words how many proteins pass the test.
func (l *Loaded) covering(has func(protein int32) bool) string {
	covered := 0
	for p := range l.Dataset.Proteins {
		if has(int32(p)) {
			covered++
		}
	}
	return coverage(covered, len(l.Dataset.Proteins))
}

// coverage words how many of all proteins have some data.
func coverage(covered, proteins int) string {
	percent := 100 * float64(covered) / float64(proteins)
	if covered < proteins {
		percent = min(percent, 99)
	}
	return fmt.Sprintf("%s of %s proteins (%.0f%%)", tally.Number(covered), tally.Number(proteins), percent)
}
