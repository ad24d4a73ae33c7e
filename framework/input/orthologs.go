package input

import (
	"context"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// A translation says which of the data set's proteins a file's names stand for.
type translation struct {
	index *names.Index
	// proteins has an entry for each of index's. It is nil if they are the data set's own.
	proteins [][]int32
}

func (t *translation) proteinsOf(join *names.Join, name string) []int32 {
	switch protein, match := join.Find(name); {
	case !match.Found():
		return nil
	case t.proteins != nil:
		return t.proteins[protein]
	default:
		return []int32{protein}
	}
}

// translate indexes other species' names, given with their orthologues in the data set.
func (l *Loaded) translate(orthologues map[string][]int32) *translation {
	theirs := slices.Sorted(maps.Keys(orthologues))
	t := &translation{index: names.NewIndex("the table of orthologues", theirs, nil, l.aliases)}
	for _, name := range theirs {
		t.proteins = append(t.proteins, slices.Compact(slices.Sorted(slices.Values(orthologues[name]))))
	}
	return t
}

// readOrthologs reads the files of --orthologs, once. Without any it returns nil.
func (l *Loaded) readOrthologs(ctx context.Context) (*translation, error) {
	if l.orthologs != nil || len(l.request.Orthologs) == 0 {
		return l.orthologs, nil
	}
	orthologues := map[string][]int32{}
	for _, path := range l.request.Orthologs {
		err := l.readTable(ctx, "orthologs", path, anyKind, func(r *table.Reader) error {
			r.Tally.Format = "orthologs"
			pairs, err := names.ReadMapping(r, l.index)
			if err != nil {
				return err
			}
			join, theirs := l.index.Join(), map[string]bool{}
			for _, pair := range pairs {
				if protein, match := join.Find(pair.Ours); match.Found() {
					orthologues[pair.Theirs], theirs[pair.Theirs] = append(orthologues[pair.Theirs], protein), true
				}
			}
			if err := join.Close(r.Tally); err != nil {
				return r.Invalidf("%w", err)
			}
			l.note(r.Source.Name, r.Tally, "%s proteins have an orthologue in %s", tally.Number(len(theirs)), l.index.Scope)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	l.orthologs = l.translate(orthologues)
	return l.orthologs, nil
}
