package input

import (
	"context"
	"fmt"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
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
	return fmt.Errorf("the network has no protein %s%s; its names are like %s. --gene-names FILE lets you ask by gene name, and --proteins FILE adds proteins without known partners",
		tally.Quote(name), hint, tally.Quote(l.Dataset.Proteins[len(l.Dataset.Proteins)/2]))
}

// ProteinList reads names, one a line, and returns those that are the data set's.
func (l *Loaded) ProteinList(ctx context.Context, role, path string) (proteins []int32, err error) {
	err = l.readList(ctx, role, path, nil, func(r *table.Reader, listed []string) error {
		var outside []string
		join := l.index.Join()
		for _, name := range listed {
			if found := join.All(name); len(found) > 0 {
				proteins = append(proteins, found...)
			} else {
				outside = append(outside, name)
			}
		}
		// A list of contaminants covers a proteome, of which a small network has few.
		if err := join.Close(r.Tally); err != nil && len(proteins) == 0 {
			return r.Invalidf("%w", err)
		}
		if len(outside) > 0 {
			r.Tally.Remarkf("not found (%s): %s", tally.Number(len(outside)), tally.Examples(outside))
		}
		l.note(r.Source.Name, r.Tally, "%s proteins", tally.Number(len(proteins)))
		return nil
	})
	return proteins, err
}
