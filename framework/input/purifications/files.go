// Package purifications reads unscored pull-downs: lists of baits and preys as
// CompPASS and the CRAPome take them, SAINT's three files, and a search engine's
// table with a column for each purification.
package purifications

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/abundance"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// The formats. A SAINT bait or prey file only describes the others.
const (
	List        = "purifications"
	SAINTInter  = "saint-inter"
	SAINTBaits  = "saint-bait"
	SAINTPreys  = "saint-prey"
	unknownPart = ""
)

// A Purification is one pull-down.
type Purification struct {
	// Name tells it from the file's others, and is empty if the bait does.
	Name, Bait string
	Control    bool
}

// A Hit is a prey in a purification. Its count is NaN if the file has none.
type Hit struct {
	Purification, Prey int32
	Count              float32
}

// A File is what one file held.
type File struct {
	Name  string
	Tally *tally.Sheet
	// Roster holds the preys, and after [File.Complete] the baits too.
	names.Roster
	Purifications []Purification
	Hits          []Hit
}

// Describes reports whether the file is SAINT's bait or prey file.
func (f *File) Describes() bool { return f.Tally.Format == SAINTBaits || f.Tally.Format == SAINTPreys }

// columns are the positions of a list's roles.
type columns map[table.Role]int

func (at columns) text(r *table.Reader, role table.Role) string {
	if column, found := at[role]; found {
		return r.Text(column)
	}
	return ""
}

// Read reads one file.
func Read(r *table.Reader) (*File, error) {
	f := &File{Name: r.Source.Name, Tally: r.Tally}
	if abundance.FromProgram(r) {
		return f, f.readMatrix(r)
	}
	if len(r.Source.Choices.Columns) > 0 {
		return f, f.readChosen(r)
	}
	if r.Tally.Format = saintPart(r); r.Tally.Format != SAINTBaits && r.Match(list) {
		at := columns{}
		for _, c := range list.Columns {
			if column := r.Column(c.Role); column != table.None {
				at[c.Role] = column
			}
		}
		return f, f.readList(r, at)
	}
	if err := r.Plain(); err != nil {
		return nil, err
	}
	switch headed := r.Header() != nil; {
	case r.Tally.Format == SAINTBaits:
		return f, f.readBaits(r)
	case r.Tally.Format == SAINTPreys:
		return f, f.readPreys(r)
	case r.Tally.Format == SAINTInter:
		return f, f.readList(r, columns{run: 0, bait: 1, prey: 2, count: 3})
	case !headed && r.Columns() == 2:
		return f, f.readList(r, columns{bait: 0, prey: 1})
	case !headed && r.Columns() == 3 && r.Sample().MostIn(2, table.IsNumber):
		return f, f.readList(r, columns{bait: 0, prey: 1, count: 2})
	case headed && r.Columns() > 2 && r.Sample().MostIn(r.Columns()-1, table.IsNumberOrMissing) && r.Sample().MostIn(r.Columns()-2, table.IsNumberOrMissing):
		return f, f.readMatrix(r)
	}
	return nil, unclear(r)
}

func unclear(r *table.Reader) error {
	return r.Ask("it is unclear which columns hold what; choose with %s, of which the first two are needed", r.ColumnsFlag("BAIT,PREY,COUNT,PURIFICATION,CONTROL"))
}

func (f *File) readChosen(r *table.Reader) error {
	if err := r.Plain(); err != nil {
		return err
	}
	chosen, err := r.Chosen()
	if err != nil {
		return err
	}
	roles, at := []table.Role{bait, prey, count, run, control}, columns{}
	if len(chosen) < 2 || len(chosen) > len(roles) {
		return unclear(r)
	}
	for i, column := range chosen {
		at[roles[i]] = column
	}
	r.Tally.Format = List
	return f.readList(r, at)
}

func (f *File) readList(r *table.Reader, at columns) error {
	r.Tally.Format = cmp.Or(r.Tally.Format, List)
	for _, c := range list.Columns {
		if column, found := at[c.Role]; found {
			r.Uses("the "+string(c.Role), column)
		}
	}
	r.Need(at[prey], at[bait], at[count])
	numbers := map[Purification]int32{}
	return r.Each(func() (err error) {
		p := Purification{Name: strings.Trim(at.text(r, run)+"_"+at.text(r, replicate), "_"), Bait: at.text(r, bait)}
		if p.Control, err = isControl(r, at.text(r, control)); err != nil {
			return err
		}
		if names.IsPlaceholder(p.Bait) && !p.Control {
			r.Tally.Drop("rows without a bait", 1)
			return nil
		}
		n, known := numbers[p]
		if !known {
			for _, text := range []string{p.Bait, p.Name} {
				if _, err := names.Clean(text); err != nil {
					return r.Errorf("%w", err)
				}
			}
			p.Name, p.Bait, n = strings.Clone(p.Name), strings.Clone(p.Bait), int32(len(numbers))
			numbers[p], f.Purifications = n, append(f.Purifications, p)
		}
		return f.addHit(r, at, n)
	})
}

func (f *File) addHit(r *table.Reader, at columns, purification int32) (err error) {
	spectra := math.NaN()
	if column, counted := at[count]; counted {
		switch spectra, err = r.Number(column); {
		case err != nil:
			return err
		case spectra < 0 || spectra > math.MaxFloat32:
			return r.Errorf("%s holds %s, which is no count; give the values as they were measured", r.Label(column), tally.Quote(r.Text(column)))
		case !(spectra > 0):
			r.Tally.Drop("rows with a count of 0 or none", 1)
			return nil
		}
	}
	n, err := f.Number(at.text(r, prey), r.Tally)
	if err != nil {
		return r.Errorf("%w", err)
	}
	if n != names.None {
		f.Gene(n, at.text(r, gene))
		f.Hits = append(f.Hits, Hit{purification, n, float32(spectra)})
	}
	return nil
}

func isControl(r *table.Reader, cell string) (bool, error) {
	switch text := strings.ToLower(cell); {
	case slices.Contains([]string{"c", "control", "ctrl", "1", "1.0", "true", "yes", "y", "+"}, text):
		return true, nil
	case slices.Contains([]string{"t", "test", "bait", "0", "0.0", "false", "no", "n"}, text) || table.IsMissing(text):
		return false, nil
	}
	return false, r.Errorf("%s says neither that a purification is a control nor that it is none; write C or T, or 1 or 0", tally.Quote(cell))
}

// readMatrix reads a table with a column for each purification, whose bait is not known yet.
func (f *File) readMatrix(r *table.Reader) error {
	read, err := abundance.Read(r)
	if err != nil {
		return err
	}
	f.Roster = read.Roster
	for _, replicate := range read.Replicates {
		for _, sample := range read.Samples {
			f.Purifications = append(f.Purifications, Purification{Name: strings.TrimSuffix(sample+"_"+replicate, "_")})
		}
	}
	for _, row := range read.Rows {
		for sample, value := range row.Values {
			if value > 0 {
				f.Hits = append(f.Hits, Hit{row.Replicate*int32(len(read.Samples)) + int32(sample), row.Protein, value})
			}
		}
	}
	return nil
}
