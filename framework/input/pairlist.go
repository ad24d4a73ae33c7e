package input

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// NoProtein stands in a [PairList] for a name that is none of the data set's.
const NoProtein = -1

// A PairList is a file of pairs, row for row.
type PairList struct {
	Pairs []interfaces.Pair
	// Names has the columns protein_a and protein_b, and Others the file's other columns.
	Names, Others interfaces.Table
}

// Scorable reports whether a row names two different proteins of the data set.
func (p *PairList) Scorable(row int) bool { return scorable(p.Pairs[row]) }

func scorable(pair interfaces.Pair) bool { return min(pair.A, pair.B) != NoProtein && pair.A != pair.B }

// Pairs reads pairs to be scored: one for each row, in the file's order and as written.
func (l *Loaded) Pairs(ctx context.Context, path string) (*PairList, error) {
	list := &PairList{}
	return list, l.readPairs(ctx, "pairs", path, func(r pairRows) (string, error) {
		var named [2][]string
		var unknown []string
		selfPairs, others := 0, make([]keptColumn, len(r.others()))
		for i, column := range r.others() {
			others[i].column = column
		}
		var rows []int // of the file, for each pair
		add := func(pair interfaces.Pair) {
			list.Pairs, rows = append(list.Pairs, pair), append(rows, r.Tally.Rows-1)
			for side, protein := range [2]int32{pair.A, pair.B} {
				if protein != NoProtein {
					named[side] = append(named[side], l.Dataset.Proteins[protein])
				} else {
					named[side] = append(named[side], keptText(r.Text(r.columns[side])))
				}
			}
			if last := len(list.Pairs) - 1; min(pair.A, pair.B) == NoProtein {
				unknown = append(unknown, named[0][last]+" "+named[1][last])
			} else if pair.A == pair.B {
				selfPairs++
			}
		}
		err := r.Each(func() error {
			for pair := range r.pairs() {
				add(pair)
			}
			for i := range others {
				others[i].add(r.Reader)
			}
			return nil
		})
		list.Names = interfaces.Table{{Name: "protein_a", Values: named[0]}, {Name: "protein_b", Values: named[1]}}
		for _, other := range others {
			list.Others = append(list.Others, other.finish(r.Reader))
		}
		if added := len(rows) - r.Tally.Rows; added > 0 {
			list.Others = list.Others.Take(rows)
			r.Tally.Remarkf("an accession that several genes share gets a row for each, which adds %s", tally.Number(added))
		}
		if len(unknown) > 0 {
			r.Tally.Remarkf("pairs with a protein outside the network get an empty score (%s): %s; --proteins adds proteins without known partners, and --aliases other names",
				tally.Number(len(unknown)), tally.Examples(unknown))
		}
		if selfPairs > 0 {
			r.Tally.Remarkf("self-pairs get an empty score (%s)", tally.Number(selfPairs))
		}
		return tally.Number(len(list.Pairs)) + " pairs", err
	})
}

func keptText(cell string) string { return strings.Clone(strings.ToValidUTF8(cell, "\ufffd")) }

// A keptColumn is a column of the user's that is passed on to the result.
type keptColumn struct {
	column  int
	texts   []string
	numbers []float64 // as long as texts, while all are numbers or missing
}

// isIdentifier reports digits that would not survive as a number, such as 007.
func isIdentifier(text string) bool {
	const exactDigits = 15
	return (len(text) > exactDigits || len(text) > 1 && text[0] == '0') && strings.Trim(text, "0123456789") == ""
}

func (c *keptColumn) add(r *table.Reader) {
	if r.Typed() {
		return
	}
	text := r.Text(c.column)
	if len(c.numbers) == len(c.texts) && !isIdentifier(text) {
		if number, err := r.Number(c.column); err == nil {
			c.numbers = append(c.numbers, number)
		}
	}
	c.texts = append(c.texts, keptText(text))
}

func (c *keptColumn) finish(r *table.Reader) interfaces.Column {
	column := interfaces.Column{Name: fmt.Sprintf("column_%d", c.column+1), Values: c.texts}
	if c.column < len(r.Header()) {
		column.Name = cmp.Or(keptText(r.Header()[c.column]), column.Name)
	}
	switch {
	case r.Typed():
		column.Values = r.TypedColumn(c.column)
	case len(c.numbers) < len(c.texts) || !slices.ContainsFunc(c.numbers, func(x float64) bool { return !math.IsNaN(x) }):
	case slices.ContainsFunc(c.numbers, func(x float64) bool { return x != float64(int64(x)) }):
		column.Values = c.numbers
	default:
		column = interfaces.ColumnOf(column.Name, c.numbers, func(x float64) int64 { return int64(x) })
	}
	return column
}
