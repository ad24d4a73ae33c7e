package input

import (
	"context"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// loadNames calls the network's proteins by the names that a file prefers. Other
// files still join by the former ones.
func (l *Loaded) loadNames(ctx context.Context, path string) error {
	return l.readTable(ctx, "names", path, aliasesKind, func(r *table.Reader) error {
		var preferred []names.Alias
		err := names.ReadAliases(r, l.request.Format, l.index, func(alias names.Alias) {
			if alias.Preferred = alias.Preferred || r.Tally.Format == names.PlainAliases; alias.Preferred {
				preferred = append(preferred, alias)
			}
		})
		if err != nil {
			return err
		}
		if len(preferred) == 0 {
			return r.Invalidf("it prefers no name to another; give --names STRING's protein.info or two columns, and this file to --aliases")
		}
		chosen, err := l.index.Prefer(preferred, r.Tally)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		for _, alias := range preferred {
			l.aliases.Add(alias)
		}
		renamed := 0
		for p, former := range l.Dataset.Proteins {
			if chosen[p] != former {
				renamed++
			}
		}
		l.renumber(chosen, nil)
		l.note(r.Source.Name, r.Tally, "new names for %s", coverage(renamed, len(chosen)))
		return nil
	})
}
