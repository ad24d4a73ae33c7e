package input

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/input/vectors"
	"github.com/ppilab/ppilab/interfaces"
)

// loadVectors sets the files' columns side by side, a group for each file.
func (l *Loaded) loadVectors(ctx context.Context, in interfaces.Input, paths []string) (err error) {
	parts := make([]*interfaces.Vectors, len(paths))
	for i, path := range paths {
		if parts[i], err = l.readVectors(ctx, in, path); err != nil {
			return err
		}
	}
	if l.Dataset.Vectors[in] = parts[0]; len(parts) > 1 {
		l.Dataset.Vectors[in] = sideBySide(parts, shortNames(paths), in == interfaces.Expression)
	}
	return nil
}

func (l *Loaded) readVectors(ctx context.Context, in interfaces.Input, path string) (rows *interfaces.Vectors, err error) {
	err = l.read(ctx, string(in), path, func(src *source.Source) error {
		join, isExpression := l.index.Join(), in == interfaces.Expression
		read, err := vectors.Read(src, vectors.Options{Format: l.request.Format, Gaps: isExpression, Keep: func(name string) bool { return len(join.All(name)) > 0 }})
		if err != nil {
			return err
		}
		if err := join.Close(read.Tally); err != nil {
			return interfaces.Invalidf("%s: %w", src.Name, err)
		}
		if isExpression {
			rows = read.Expression(len(l.Dataset.Proteins), join)
		} else if rows, err = read.Embedding(len(l.Dataset.Proteins), join); err != nil {
			return interfaces.Invalidf("%s: %w", src.Name, err)
		}
		if !slices.Contains(rows.Missing, false) {
			return interfaces.Invalidf("%s: no protein is left with values; %s", src.Name, read.Tally.Losses())
		}
		l.note(src.Name, read.Tally, "%s values each for %s", tally.Number(rows.Dim), l.covering(func(p int32) bool { return rows.Has(int(p)) }))
		return nil
	})
	return rows, err
}

// sideBySide joins tables of the same proteins. Where only some of them have a
// protein, its values in the others are NaN if there may be gaps, and otherwise 0.
func sideBySide(parts []*interfaces.Vectors, groups []string, gaps bool) *interfaces.Vectors {
	dim := 0
	for _, part := range parts {
		dim += part.Dim
	}
	joined := interfaces.NewVectors(parts[0].Rows, dim)
	joined.Missing = make([]bool, joined.Rows)
	for i, part := range parts {
		joined.Groups = append(joined.Groups, interfaces.Group{Name: groups[i], Dim: part.Dim})
	}
	for p := range joined.Rows {
		joined.Missing[p] = !slices.ContainsFunc(parts, func(part *interfaces.Vectors) bool { return part.Has(p) })
		row := joined.Row(p)
		for _, part := range parts {
			if copy(row, part.Row(p)); gaps && joined.Has(p) && !part.Has(p) {
				for d := range part.Dim {
					row[d] = float32(math.NaN())
				}
			}
			row = row[part.Dim:]
		}
	}
	return joined
}
