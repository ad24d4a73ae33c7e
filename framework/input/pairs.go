package input

import (
	"fmt"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Proteins returns the protein that a name stands for, or the genes that share an accession.
func (l *Loaded) Proteins(name string) ([]int32, error) {
	proteins, match := l.index.All(name)
	if !match.Found() {
		return nil, interfaces.Invalidf("%w", l.unjoined(name, match))
	}
	return proteins, nil
}

// Find returns the one protein that a name stands for, if there is one.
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
