package input

import (
	"context"
	"iter"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// pairRows reads the two proteins of each row of a table.
type pairRows struct {
	*table.Reader
	columns [2]int
	join    *names.Join
}

// readPairs reads a table of pairs with use, which returns a summary for the notes.
func (l *Loaded) readPairs(ctx context.Context, role, path string, use func(pairRows) (string, error)) error {
	return l.readTable(ctx, role, path, anyKind, func(r *table.Reader) error {
		columns, err := l.plainEnds(r)
		if err != nil {
			return err
		}
		join := l.index.Join()
		summary, err := use(pairRows{r, columns, join})
		if err != nil {
			return err
		}
		if r.Tally.Rows == 0 {
			return r.Invalidf("no pairs")
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		l.note(r.Source.Name, r.Tally, "%s", summary)
		return nil
	})
}

// pairs yields the current row's pair, or several if it names an accession that genes share.
func (r pairRows) pairs() iter.Seq[interfaces.Pair] {
	proteins := [2][]int32{{NoProtein}, {NoProtein}}
	for side, column := range r.columns {
		if name := r.Text(column); name != "" {
			if found := r.join.All(name); len(found) > 0 {
				proteins[side] = found
			}
		}
	}
	return names.Across(proteins[0], proteins[1])
}

// others returns the columns that name no protein of the pair.
func (r pairRows) others() (columns []int) {
	for column := range r.Columns() {
		if !slices.Contains(r.columns[:], column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// plainEnds returns the two columns of proteins in a plain table.
func (l *Loaded) plainEnds(r *table.Reader) ([2]int, error) {
	r.Tally.Format = networks.Plain
	if err := r.Plain(); err != nil {
		return [2]int{}, err
	}
	return networks.Ends(r, l.precedent().ColumnsFor(r))
}

// eachPair visits the rows that name two of the data set's proteins, with A < B, and counts the others.
func (l *Loaded) eachPair(r *table.Reader, ends [2]int, visit func(interfaces.Pair) error) error {
	join := l.index.Join()
	err := r.Each(func() error {
		return names.EachPair(join.All(r.Text(ends[0])), join.All(r.Text(ends[1])), r.Tally, visit)
	})
	if err != nil {
		return err
	}
	if err := join.Close(r.Tally); err != nil {
		return r.Invalidf("%w", err)
	}
	return nil
}

// precedent offers the network's choice of columns to further files of pairs.
func (l *Loaded) precedent() *networks.Precedent {
	r := l.request
	return &networks.Precedent{Columns: l.choices.columns[""], WeightColumn: r.WeightColumn, FDRColumn: r.FDRColumn, Knows: l.index.Knows}
}
