package input

import (
	"cmp"
	"context"

	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A translation says which of the data set's proteins a file's names stand for.
type translation struct {
	index *names.Index
	// proteins has an entry for each of index's. It is nil if they are the data set's own.
	proteins [][]int32
	taxon    string
}

// readComplexes reads complexes, cuts them to the data set and selects among them.
func (l *Loaded) readComplexes(ctx context.Context, role, path string, t translation,
	selected func([]interfaces.Complex, *tally.Sheet) []interfaces.Complex,
) (kept []interfaces.Complex, err error) {
	err = l.readTable(ctx, role, path, complexesKind, func(r *table.Reader) error {
		read, err := complexes.Read(r, complexes.Options{Format: l.request.Format, Taxon: t.taxon, Knows: t.index.Knows})
		if err != nil {
			return err
		}
		join := t.index.Join()
		cut := complexes.Cut(read, func(member string) []int32 {
			switch protein, match := join.Find(member); {
			case !match.Found():
				return nil
			case t.proteins != nil:
				return t.proteins[protein]
			default:
				return []int32{protein}
			}
		})
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		if kept = selected(cut, r.Tally); len(kept) == 0 {
			return r.Invalidf("none of its %s complexes is left; %s", tally.Number(len(read)), r.Tally.Losses())
		}
		members := make([]bool, len(l.Dataset.Proteins))
		for _, c := range kept {
			for _, p := range c.Members {
				members[p] = true
			}
		}
		l.note(r.Source.Name, r.Tally, "%s complexes on %s", tally.Number(len(kept)), l.covering(func(p int32) bool { return members[p] }))
		return nil
	})
	return kept, err
}

func (l *Loaded) loadKnown(ctx context.Context, path string) (err error) {
	t := translation{index: l.index, taxon: l.taxon}
	if l.request.Orthologs != "" {
		if t, err = l.readOrthologs(ctx, l.request.Orthologs); err != nil {
			return err
		}
	}
	minSize := cmp.Or(l.request.MinSize, DefaultMinSize)
	l.Dataset.Complexes, err = l.readComplexes(ctx, string(interfaces.Known), path, t,
		func(cut []interfaces.Complex, sheet *tally.Sheet) []interfaces.Complex {
			return complexes.References(cut, minSize, l.index.Scope, sheet)
		})
	return err
}

// readOrthologs maps another species' names to all their orthologues in the data set.
func (l *Loaded) readOrthologs(ctx context.Context, path string) (t translation, err error) {
	err = l.readTable(ctx, "orthologs", path, anyKind, func(r *table.Reader) error {
		r.Tally.Format = "orthologs"
		pairs, err := names.ReadMapping(r, l.index)
		if err != nil {
			return err
		}
		join, position := l.index.Join(), map[string]int{}
		var theirs []string
		for _, pair := range pairs {
			protein, match := join.Find(pair.Ours)
			if !match.Found() {
				continue
			}
			at, known := position[pair.Theirs]
			if !known {
				at = len(theirs)
				position[pair.Theirs], theirs, t.proteins = at, append(theirs, pair.Theirs), append(t.proteins, nil)
			}
			t.proteins[at] = append(t.proteins[at], protein)
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		t.index = names.NewIndex(l.index.Scope, theirs, nil, l.aliases)
		l.note(r.Source.Name, r.Tally, "%s proteins have an orthologue in %s", tally.Number(len(theirs)), l.index.Scope)
		return nil
	})
	return t, err
}

// Complexes reads further complexes, such as another tool's predictions, in the
// file's order and cut to the data set's proteins. Repeated and small ones stay.
func (l *Loaded) Complexes(ctx context.Context, path string) ([]interfaces.Complex, error) {
	return l.readComplexes(ctx, "complexes", path, translation{index: l.index, taxon: l.taxon},
		func(cut []interfaces.Complex, sheet *tally.Sheet) []interfaces.Complex {
			return complexes.Predictions(cut, l.index.Scope, sheet)
		})
}
