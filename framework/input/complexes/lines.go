package complexes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/table"
)

// readLines reads one complex a line. A first word that ends in a colon or
// numbers the lines is its name, and a fraction is its score.
func readLines(r *table.Reader, o Options) ([]Complex, error) {
	r.Ragged()
	r.Tally.Format = Lines
	isNamed := startWithNames(r.Sample(), o.Knows)
	if isNamed {
		r.Uses("the complexes' names", 0)
	}
	var complexes []Complex
	err := r.Each(func() error {
		c := Complex{Line: r.Line()}
		cells := cell.MendCommas(r.Cells())
		if line := strings.Join(cells, ", "); isPrinted(line) && len(cells) > 1 {
			cells = cell.Split(line)
		}
		if title, isName := strings.CutSuffix(cells[0], ":"); isName || isNamed {
			c.Name, cells = strings.Clone(title), cells[1:]
		}
		for _, text := range cells {
			value, isScore := table.ParseNumber(text)
			switch {
			case o.Knows(text):
				c.Members = append(c.Members, text)
			case isScore && table.WithoutPointZero(text) != text && value > 1: // an id that pandas padded to a float
				c.Members = append(c.Members, text)
			case isScore && table.IsFraction(text):
				c.Score = value
			default:
				c.Members = append(c.Members, cell.Split(text)...)
			}
		}
		complexes = append(complexes, c)
		return nil
	})
	if len(complexes) > 1 && !slices.ContainsFunc(complexes, func(c Complex) bool { return len(c.Members) != 1 }) {
		r.Tally.Remarkf("each line has one protein, so they were read as one set")
		set := Complex{}
		for _, c := range complexes {
			set.Members = append(set.Members, c.Members...)
		}
		complexes = []Complex{set}
	}
	return complexes, err
}

// isPrinted knows a line that is a list, a set or a tuple as Python prints it.
var isPrinted = regexp.MustCompile(`^(frozenset\()?[[{(]['\d].*[]})]$`).MatchString

// startWithNames reports whether each line starts with something that no member is:
// a running number, which must not pass for an Entrez id, or a name of several words.
func startWithNames(sample table.Rows, knows func(string) bool) bool {
	every := func(test func(table.Row) bool) bool { return sample.Count(test) == len(sample) }
	hasSpace := func(text string) bool { return strings.Contains(text, " ") }
	if !every(func(row table.Row) bool { return row.Width() > 1 }) || len(sample.Values(0)) < len(sample) {
		return false
	}
	return every(func(row table.Row) bool {
		return table.IsNumber(row.Cell(0)) && !table.IsFraction(row.Cell(0)) && !slices.ContainsFunc(row.Cells[1:], table.IsNumber)
	}) || sample.MostIn(0, hasSpace) && !sample.AnyIn(1, hasSpace) && !sample.AnyIn(0, knows)
}

func readGMT(r *table.Reader, o Options) ([]Complex, error) {
	var complexes []Complex
	err := r.EachSet(o.Knows, func(name, description string, members []string) error {
		value, _ := table.ParseNumber(description) // ppilab writes it there
		complexes = append(complexes, Complex{Name: strings.Clone(name), Members: slices.Clone(members), Score: value})
		return nil
	})
	return complexes, err
}
