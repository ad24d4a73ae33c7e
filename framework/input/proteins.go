package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// A placement gives the position in the data set of each of a file's proteins.
// It is kept current while proteins are added, renamed and merged.
type placement []int32

// adopt joins a file's proteins to those so far, and adds the rest.
// Others gives the further names that the file has for a protein.
func (l *Loaded) adopt(proteins []string, others map[string][]string, sheet *tally.Sheet) (placement, error) {
	called := slices.Clone(proteins)
	if len(l.Dataset.Proteins) > 0 {
		join := l.index.Join()
		met, claims := join.Entities(names.EntitiesOf(proteins, others)), map[int32]int{}
		for _, targets := range met {
			for _, target := range targets {
				claims[target]++
			}
		}
		// Two proteins that this file tells apart stay apart, though another had them as one group.
		for p, targets := range met {
			if len(targets) == 1 && (claims[targets[0]] == 1 || names.Core(proteins[p]) == names.Core(l.Dataset.Proteins[targets[0]])) {
				called[p] = l.Dataset.Proteins[targets[0]]
			}
		}
		if err := join.CloseAdding(sheet); err != nil {
			return nil, err
		}
	}
	for p, name := range called {
		l.alsoCall(name, others[proteins[p]]...)
		if name != proteins[p] {
			l.alsoCall(name, proteins[p])
		}
	}
	if l.renumber(l.Dataset.Proteins, called); len(l.Dataset.Proteins) > names.MaxProteins {
		return nil, names.ErrTooMany
	}
	at := l.positions(called)
	l.placements = append(l.placements, at)
	return at, nil
}

func (l *Loaded) adoptRoster(roster *names.Roster, sheet *tally.Sheet) (placement, error) {
	roster.Account(sheet)
	at, err := l.adopt(roster.Proteins, roster.Others, sheet)
	for p, protein := range at {
		l.setGene(protein, roster.Genes[roster.Proteins[p]])
	}
	return at, err
}

func (l *Loaded) alsoCall(protein string, others ...string) {
	if len(others) > 0 {
		l.others[protein] = append(l.others[protein], others...)
	}
}

// renumber calls each protein by its chosen name, which merges those that share
// one, and adds further proteins. Files still join by the former names.
func (l *Loaded) renumber(chosen, added []string) {
	formerly := l.others
	l.others = make(map[string][]string, len(formerly))
	for p, former := range l.Dataset.Proteins {
		if l.alsoCall(chosen[p], formerly[former]...); chosen[p] != former {
			l.alsoCall(chosen[p], former, names.Core(former))
			l.genes[chosen[p]] = cmp.Or(l.genes[chosen[p]], l.genes[former])
		}
		delete(formerly, former)
	}
	for name, others := range formerly { // those of the added proteins
		l.alsoCall(name, others...)
	}
	l.Dataset.Proteins = distinct(slices.Concat(chosen, added))
	position := l.positions(chosen)
	for _, at := range l.placements {
		for i, p := range at {
			at[i] = position[p]
		}
	}
	l.reindex()
}

func (l *Loaded) positions(proteins []string) []int32 {
	at := make([]int32, len(proteins))
	for i, name := range proteins {
		at[i], _ = l.Dataset.Index(name)
	}
	return at
}

func (l *Loaded) reindex() {
	l.index = names.NewIndex(l.index.Scope, l.Dataset.Proteins, l.others, l.aliases)
}

func (l *Loaded) loadAliasesOnce(ctx context.Context) error {
	if l.aliases != nil {
		return nil
	}
	l.aliases = names.NewAliases()
	return l.each(ctx, l.request.Aliases, l.loadAliases)
}

func (l *Loaded) loadAliases(ctx context.Context, path string) error {
	return l.readTable(ctx, "aliases", path, aliasesKind, func(r *table.Reader) error {
		count := 0
		err := names.ReadAliases(r, l.request.Format, l.index, func(alias names.Alias) {
			l.aliases.Add(alias)
			count++
		})
		if err != nil {
			return err
		}
		l.reindex()
		l.note(r.Source.Name, r.Tally, "%s aliases", tally.Number(count))
		return nil
	})
}

// loadList adds the proteins of --proteins.
func (l *Loaded) loadList(ctx context.Context, path string) error {
	return l.readList(ctx, "proteins", path, nil, func(r *table.Reader, listed []string) error {
		added, err := l.addProteins(listed)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		summary := fmt.Sprintf("%s proteins", tally.Number(len(listed)))
		if l.request.hasExperiments() {
			summary += fmt.Sprintf(", %s of them new to the network", tally.Number(added))
		}
		l.note(r.Source.Name, r.Tally, "%s", summary)
		return nil
	})
}

// addProteins adds, without partners, the proteins that no name yet stands for.
func (l *Loaded) addProteins(listed []string) (added int, err error) {
	before := len(l.Dataset.Proteins)
	l.renumber(l.Dataset.Proteins, slices.DeleteFunc(slices.Clone(listed), func(name string) bool {
		_, match := l.index.Find(name)
		return match < names.ByCase
	}))
	if len(l.Dataset.Proteins) > names.MaxProteins {
		return 0, names.ErrTooMany
	}
	return len(l.Dataset.Proteins) - before, nil
}
