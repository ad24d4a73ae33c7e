package input

import (
	"context"
	"fmt"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Protein returns the protein that a name stands for.
func (l *Loaded) Protein(name string) (int32, error) {
	protein, match := l.index.Find(name)
	if !match.Found() {
		return 0, interfaces.Invalidf("%w", l.unjoined(name, match))
	}
	return protein, nil
}

func (l *Loaded) unjoined(name string, match names.Match) error {
	if match == names.Ambiguous {
		return fmt.Errorf("%s names several proteins; use the network's own name for the one you mean", tally.Quote(name))
	}
	hint := ""
	if len(name) <= 100 { // longer text is no slip of the pen
		if nearest, found := suggest.Nearest(name, l.Dataset.Proteins); found {
			hint = fmt.Sprintf(" (did you mean %s?)", tally.Quote(nearest))
		}
	}
	return fmt.Errorf("the network has no protein %s%s; --proteins adds proteins without known partners, and --aliases other names",
		tally.Quote(name), hint)
}

// precedent offers the network's choice of columns to further files of pairs.
func (l *Loaded) precedent() *networks.Precedent {
	r := l.request
	return &networks.Precedent{Columns: r.Columns, WeightColumn: r.WeightColumn, FDRColumn: r.FDRColumn, Knows: l.index.Knows}
}

// Pairs reads pairs to be scored: one for each row, in the file's order and as written.
func (l *Loaded) Pairs(ctx context.Context, path string) (pairs []interfaces.Pair, err error) {
	err = l.readTable(ctx, "pairs", path, anyKind, func(r *table.Reader) error {
		r.Tally.Format = networks.Plain
		if err := r.Plain(); err != nil {
			return err
		}
		columns, err := networks.Ends(r, l.precedent().ColumnsFor(r))
		if err != nil {
			return err
		}
		join := l.index.Join()
		err = r.Each(func() error {
			var proteins [2]int32
			for s, column := range columns {
				name, err := r.Required(column)
				if err != nil {
					return err
				}
				var match names.Match
				if proteins[s], match = join.Find(name); !match.Found() {
					return r.Errorf("%w", l.unjoined(name, match))
				}
			}
			if proteins[0] == proteins[1] {
				return r.Errorf("%s is paired with itself, and only two different proteins have a score; remove the row",
					tally.Quote(r.Text(columns[0])))
			}
			pairs = append(pairs, interfaces.Pair{A: proteins[0], B: proteins[1]})
			return nil
		})
		if err != nil {
			return err
		}
		if len(pairs) == 0 {
			return r.Invalidf("no pairs")
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		l.note(r.Source.Name, r.Tally, "%s pairs", tally.Number(len(pairs)))
		return nil
	})
	return pairs, err
}

// TestEdges reads a second network, in any format, and returns its distinct
// pairs among the data set's proteins, sorted and with A < B. The filters on
// species and scores apply to it too, where it has the columns for them.
func (l *Loaded) TestEdges(ctx context.Context, path string) ([]interfaces.Pair, error) {
	o, err := l.request.networkOptions()
	if err != nil {
		return nil, err
	}
	test, name, err := l.readNetwork(ctx, "test", path, networks.Options{
		Taxon: l.taxon, MinScore: o.MinScore, MaxFDR: o.MaxFDR, Channels: o.Channels, Lenient: true, Precedent: l.precedent(),
	})
	if err != nil {
		return nil, err
	}
	entities := make([]names.Entity, len(test.Proteins))
	for p, protein := range test.Proteins {
		entities[p] = names.Entity{ID: protein, Synonyms: test.Others[protein]}
	}
	join := l.index.Join()
	proteins := join.Entities(entities)
	if err := join.Close(test.Tally); err != nil {
		return nil, interfaces.Invalidf("%s: %w", name, err)
	}
	var edges []interfaces.Edge
	for edge := range test.Graph.Edges() {
		switch a, b := proteins[edge.A], proteins[edge.B]; {
		case len(a) != 1 || len(b) != 1:
			test.Tally.Drop("pairs with a protein outside the network", 1)
		case a[0] == b[0]:
			test.Tally.Drop("self-pairs", 1)
		default:
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a[0], B: b[0]}})
		}
	}
	var pairs []interfaces.Pair
	for edge := range interfaces.NewSparse(len(l.Dataset.Proteins), edges).Edges() {
		pairs = append(pairs, edge.Pair)
	}
	test.Tally.Drop("repeated or reversed pairs", len(edges)-len(pairs))
	if len(pairs) == 0 {
		return nil, interfaces.Invalidf("%s: no pair has both proteins in the network; --proteins adds those without known partners", name)
	}
	l.note(name, test.Tally, "%s test pairs", tally.Number(len(pairs)))
	return pairs, nil
}
