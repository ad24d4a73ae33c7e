package input

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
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
		renamed := l.rename(chosen)
		l.note(r.Source.Name, r.Tally, "new names for %s", coverage(renamed, len(chosen)))
		return nil
	})
}

// rename gives each protein its name of the distinct chosen ones, and sorts the network anew.
func (l *Loaded) rename(chosen []string) (renamed int) {
	sorted, position := slices.Sorted(slices.Values(chosen)), make([]int32, len(chosen))
	others := make(map[string][]string, len(chosen))
	for p, former := range l.Dataset.Proteins {
		at, _ := slices.BinarySearch(sorted, chosen[p])
		position[p], others[chosen[p]] = int32(at), l.others[former]
		if chosen[p] != former {
			others[chosen[p]] = append(others[chosen[p]], former, names.Core(former))
			renamed++
		}
	}
	edges := slices.Collect(l.Dataset.Network.Edges())
	for i, edge := range edges {
		edges[i].Pair = interfaces.Pair{A: position[edge.A], B: position[edge.B]}
	}
	l.Dataset.Proteins, l.Dataset.Network, l.others = sorted, interfaces.NewSparse(len(sorted), edges), others
	l.reindex()
	return renamed
}
