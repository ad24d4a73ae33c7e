package input

import (
	"context"
	"fmt"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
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

// Find is [Loaded.Protein] for a name that may well be none of the data set's.
func (l *Loaded) Find(name string) (int32, bool) {
	protein, match := l.index.Find(name)
	return protein, match.Found()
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
	return &networks.Precedent{Columns: l.choices.columns[""], WeightColumn: r.WeightColumn, FDRColumn: r.FDRColumn, Knows: l.index.Knows}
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
