package input

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// readComplexes reads complexes, cuts them to the data set and selects among them.
// They may be another species', if orthologs is not nil.
func (l *Loaded) readComplexes(ctx context.Context, role, path string, orthologs *translation,
	selected func([]interfaces.Complex, *tally.Sheet) []interfaces.Complex,
) (kept []interfaces.Complex, err error) {
	err = l.readTable(ctx, role, path, complexesKind, func(r *table.Reader) error {
		o := complexes.Options{Format: l.request.Format, Taxon: l.taxon, Knows: l.index.Knows}
		if orthologs != nil {
			o.Taxon, o.Knows = "", func(name string) bool { return orthologs.index.Knows(name) || l.index.Knows(name) }
		}
		read, err := complexes.Read(r, o)
		if err != nil {
			return err
		}
		if role == string(interfaces.Known) {
			complexes.NameByLine(read, l.knownPrefix(path))
		}
		t := l.translationFor(read, orthologs)
		join := t.index.Join()
		cut := complexes.Cut(read, func(member string) []int32 { return t.orthologuesOf(join.All(member)) })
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

// translationFor chooses how to join the complexes' members. Where --orthologs may
// be meant for another file, it is used only if it knows more of them.
func (l *Loaded) translationFor(read []complexes.Complex, orthologs *translation) *translation {
	own := &translation{index: l.index}
	if orthologs == nil {
		return own
	}
	if len(l.request.Inputs[interfaces.Known]) == 1 && !l.request.Has(interfaces.Interologs) {
		return orthologs
	}
	var members []string
	for _, c := range read {
		members = append(members, c.Members...)
	}
	if orthologs.index.Count(members) > l.index.Count(members) {
		return orthologs
	}
	return own
}

// smallestComplex is a pair of proteins.
const smallestComplex = 2

// knownPrefix tells the lines of one file of known complexes from those of another.
func (l *Loaded) knownPrefix(path string) string {
	if paths := l.request.Inputs[interfaces.Known]; len(paths) > 1 {
		return shortNames(paths)[slices.Index(paths, path)] + "_"
	}
	return ""
}

// loadKnown joins lists of known complexes into one.
func (l *Loaded) loadKnown(ctx context.Context, in interfaces.Input, paths []string) error {
	orthologs, err := l.readOrthologs(ctx)
	if err != nil {
		return err
	}
	references := func(cut []interfaces.Complex, sheet *tally.Sheet) []interfaces.Complex {
		return complexes.References(cut, cmp.Or(l.request.MinSize, DefaultMinSize), l.index.Scope, sheet)
	}
	for _, path := range paths {
		kept, err := l.readComplexes(ctx, string(in), path, orthologs, func(cut []interfaces.Complex, sheet *tally.Sheet) []interfaces.Complex {
			l.KnownSets = complexes.References(append(l.KnownSets, cut...), smallestComplex, l.index.Scope, &tally.Sheet{})
			return references(cut, sheet)
		})
		if err != nil {
			return err
		}
		l.Dataset.Complexes = append(l.Dataset.Complexes, kept...)
	}
	if len(paths) > 1 {
		l.Dataset.Complexes = references(l.Dataset.Complexes, &tally.Sheet{})
		l.notef("together: %s distinct known complexes", tally.Number(len(l.Dataset.Complexes)))
	}
	return nil
}

// Complexes reads further complexes, such as another tool's predictions, in the
// file's order and cut to the data set's proteins. Repeated and small ones stay.
func (l *Loaded) Complexes(ctx context.Context, path string) ([]interfaces.Complex, error) {
	read, err := l.readComplexes(ctx, "complexes", path, nil,
		func(cut []interfaces.Complex, sheet *tally.Sheet) []interfaces.Complex {
			return complexes.Predictions(cut, l.index.Scope, sheet)
		})
	return read, cmp.Or(err, l.checkTaxon(l.request.Taxon))
}
