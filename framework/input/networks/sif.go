package networks

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// LooksLikeSIF reports whether a plain table's second column holds relations.
func LooksLikeSIF(r *table.Reader) bool {
	if r.Header() != nil {
		return r.Source.Ending() == ".sif" && r.Columns() == 1
	}
	rows := slices.DeleteFunc(r.Sample(), func(row table.Row) bool { return row.Width() < 3 })
	return r.Source.Ending() == ".sif" || rows.MostIn(1, isRelation)
}

// readSIF reads lines of a protein, a relation and any number of partners. A
// protein alone on its line has none.
func readSIF(r *table.Reader, o Options) (*Network, error) {
	r.Ragged()
	r.Tally.Format = SIF
	r.Uses("relations", 1)
	p := &plan{r: r}
	p.addRelations(1)
	return readStars(r, o, func() ([]string, error) {
		cells := slices.DeleteFunc(slices.Clone(r.Cells()), func(text string) bool { return text == "" })
		if len(cells) == 2 || r.Text(0) == "" || len(cells) > 2 && r.Text(1) == "" {
			return nil, r.Errorf("a line of SIF has a protein, a relation and partners, or a protein alone; for a list of pairs use --format edges")
		}
		if reason, _ := p.ruledOut(); reason != "" {
			r.Tally.Drop(reason, len(cells)-2)
			return nil, nil
		}
		return slices.Delete(cells, 1, min(2, len(cells))), nil
	})
}

// writtenAsAdjacencyList knows the comments of NetworkX's write_adjlist: its command, the time and the graph's name.
var writtenAsAdjacencyList = like(`^#.*\n# GMT .*\n#`)

// IsAdjacencyList reports whether the file says that it is one. Its rows could as well be complexes.
func IsAdjacencyList(r *table.Reader) bool {
	return r.Source.Ending() == "."+AdjacencyList || !r.Typed() && writtenAsAdjacencyList(r.Source.Head())
}

// readAdjacencyList reads lines of a protein and its partners, which may share a cell.
func readAdjacencyList(r *table.Reader, o Options) (*Network, error) {
	r.Tally.Format = AdjacencyList
	cells := r.Cells
	if len(o.Columns) > 0 || r.Header() != nil && r.Columns() > 2 {
		ends, err := Ends(r, o.Columns)
		if err != nil {
			return nil, err
		}
		cells = func() []string { return []string{r.Text(ends[0]), r.Text(ends[1])} }
	} else if r.Header() != nil && !r.SureOfHeader() {
		r.Ragged()
	}
	r.Loosen()
	return readStars(r, o, func() ([]string, error) {
		row := cells()
		star := []string{row[0]}
		for _, text := range row[1:] {
			star = append(star, cell.Split(text)...)
		}
		return slices.Concat(star[:1], slices.DeleteFunc(star[1:], func(name string) bool { return name == "" })), nil
	})
}

// readStars pairs the first name that star gives for a row with each of the others.
func readStars(r *table.Reader, o Options, star func() ([]string, error)) (*Network, error) {
	switch {
	case o.Lenient:
	case o.MinScore > 0:
		return nil, interfaces.Invalidf("%s has no scores for --min-score", r.Source.Name)
	case o.MaxFDR != nil:
		return nil, interfaces.Invalidf("%s has no column for --max-fdr", r.Source.Name)
	}
	b := newBuilder(o, r.Tally)
	err := r.Each(func() error {
		names, err := star()
		if err != nil || len(names) == 0 {
			return err
		}
		if err := b.addStar(names[0], names[1:]); err != nil {
			return r.Errorf("%w", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.finish(""), nil
}

// addStar pairs a protein with each partner, or declares it if there is none.
func (b *builder) addStar(protein string, partners []string) error {
	centre, _, err := b.node(0, protein, "")
	if err != nil {
		return err
	}
	if len(partners) == 0 {
		b.declare(centre)
	}
	for _, partner := range partners {
		other, _, err := b.node(1, partner, "")
		if err != nil {
			return err
		}
		if !b.unusable([2]int32{centre, other}) {
			b.add(centre, other, math.NaN())
		}
	}
	return nil
}
