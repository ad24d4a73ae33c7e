package input

import (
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
