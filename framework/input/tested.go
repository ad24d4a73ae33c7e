package input

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A TestedPair is a pair that a lab has put to an assay.
type TestedPair struct {
	interfaces.Pair
	Confirmed bool
}

// outcomeHeadings are what the column of an assay's outcomes goes by, best first.
var outcomeHeadings = []string{"outcome", "confirmed", "validated", "verified", "result", "detected", "positive", "hit", "interacts", "label"}

// Tested reads pairs with the outcome of their test, and returns the distinct
// ones in order. A pair that was tested twice is confirmed if either test was.
func (l *Loaded) Tested(ctx context.Context, path string) ([]TestedPair, error) {
	confirmed := map[interfaces.Pair]bool{}
	err := l.readPairs(ctx, "tested", path, func(r pairRows) (string, error) {
		column, err := r.outcomeColumn()
		if err != nil {
			return "", err
		}
		err = r.Each(func() error {
			cell := r.Text(column)
			positive, readable := outcomeOf(cell)
			if !readable && !table.IsMissing(cell) {
				return r.Errorf("%s holds %s, which is no outcome; write 1 or 0, yes or no, or leave it empty", r.Label(column), tally.Quote(cell))
			}
			for pair := range r.pairs() {
				switch earlier, repeated := confirmed[pair.Sorted()]; {
				case !readable:
					r.Tally.Drop("pairs without an outcome", 1)
				case !scorable(pair):
					r.Tally.Drop("self-pairs and pairs with a protein outside the network", 1)
				default:
					if confirmed[pair.Sorted()] = positive || earlier; repeated {
						r.Tally.Drop("repeated or reversed pairs", 1)
					}
				}
			}
			return nil
		})
		return fmt.Sprintf("%s tested pairs, with the outcome in %s", tally.Number(len(confirmed)), r.Label(column)), err
	})
	tested := []TestedPair{}
	for _, pair := range slices.SortedFunc(maps.Keys(confirmed), interfaces.Pair.Compare) {
		tested = append(tested, TestedPair{pair, confirmed[pair]})
	}
	return tested, err
}

// outcomeOf also reads the signs that labs score their plates with.
func outcomeOf(cell string) (positive, readable bool) {
	if cell == "+" || cell == "-" {
		return cell == "+", true
	}
	return networks.Truth(cell)
}

func (r pairRows) outcomeColumn() (int, error) {
	others := slices.DeleteFunc(r.others(), r.CountsRows)
	for _, heading := range outcomeHeadings {
		if column := r.Find(heading); slices.Contains(others, column) {
			return column, nil
		}
	}
	if len(others) == 1 {
		return others[0], nil
	}
	return 0, r.Invalidf("it needs a column that says whether each pair was confirmed, with 1 or 0; head it outcome")
}
