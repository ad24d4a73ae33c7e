package input

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// mergeAliased makes one protein of those that the aliases show to be the same.
func (l *Loaded) mergeAliased() {
	if len(l.request.Aliases) == 0 {
		return
	}
	merged := l.index.Merged()
	var changes []string
	for p, former := range l.Dataset.Proteins {
		if merged[p] != former {
			changes = append(changes, former+" → "+merged[p])
		}
	}
	if len(changes) > 0 {
		l.renumber(merged, nil)
		l.notef("--aliases merged names of one protein (%s), which leaves %s proteins: %s",
			tally.Number(len(changes)), tally.Number(len(l.Dataset.Proteins)), tally.Examples(changes))
	}
}

// readPreferred reads the names that a file prefers, by which other files may then join too.
func (l *Loaded) readPreferred(r *table.Reader, flag string) (preferred []names.Alias, err error) {
	err = names.ReadAliases(r, l.request.Format, l.index, func(alias names.Alias) {
		if alias.Preferred = alias.Preferred || alias.Plain; alias.Preferred {
			preferred = append(preferred, alias)
		}
	})
	if err == nil && len(preferred) == 0 {
		err = r.Invalidf("it prefers no name to another; give %s STRING's protein.info or two columns, and this file to --aliases", flag)
	}
	return preferred, err
}

// loadNames calls the network's proteins by the names that a file prefers. Other
// files still join by the former ones.
func (l *Loaded) loadNames(ctx context.Context, path string) error {
	return l.readTable(ctx, "names", path, aliasesKind, func(r *table.Reader) error {
		preferred, err := l.readPreferred(r, "--names")
		if err != nil {
			return err
		}
		chosen, err := l.index.Prefer(preferred, r.Tally)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		for _, alias := range preferred {
			l.aliases.Add(alias)
		}
		renamed := l.covering(func(p int32) bool { return chosen[p] != l.Dataset.Proteins[p] })
		l.renumber(chosen, nil)
		l.note(r.Source.Name, r.Tally, "new names for %s", renamed)
		return nil
	})
}

// loadGeneNames reads the names that stand beside the proteins' own. Two proteins may share one.
func (l *Loaded) loadGeneNames(ctx context.Context, path string) error {
	return l.readTable(ctx, "gene-names", path, aliasesKind, func(r *table.Reader) error {
		preferred, err := l.readPreferred(r, "--gene-names")
		if err != nil {
			return err
		}
		join, named := l.index.Join(), make([]bool, len(l.Dataset.Proteins))
		for _, alias := range slices.Backward(preferred) { // so that a protein's first row counts
			gene, err := names.Clean(alias.Name)
			if err != nil {
				return r.Invalidf("%w", err)
			}
			for _, p := range join.All(alias.ID) {
				l.genes[l.Dataset.Proteins[p]], named[p] = gene, true
			}
			l.aliases.Add(alias)
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		l.reindex()
		l.note(r.Source.Name, r.Tally, "gene names for %s", l.covering(func(p int32) bool { return named[p] }))
		return nil
	})
}

// setGene records a protein's gene name, unless it has one.
func (l *Loaded) setGene(protein int32, gene string) {
	if name := l.Dataset.Proteins[protein]; l.genes[name] == "" {
		l.genes[name], _ = names.Clean(gene)
	}
}

// GeneNames returns a gene name for each protein, or "" where it has none. They come
// from --gene-names, or else from any file that gave them. Without that flag it
// returns nil, unless they differ from most proteins' own names.
func (l *Loaded) GeneNames() []string {
	if l.Dataset == nil {
		return nil
	}
	genes, differing := make([]string, len(l.Dataset.Proteins)), 0
	for p, name := range l.Dataset.Proteins {
		if genes[p] = l.genes[name]; genes[p] == "" {
			genes[p] = l.index.Preferred(name)
		}
		if genes[p] != "" && genes[p] != name {
			differing++
		}
	}
	if l.request.GeneNames == "" && 2*differing <= len(genes) {
		return nil
	}
	return genes
}

// OtherNames returns, for each protein, the further names that its files gave it, and its former one.
func (l *Loaded) OtherNames() [][]string {
	if l.Dataset == nil {
		return nil
	}
	others := make([][]string, len(l.Dataset.Proteins))
	for p, name := range l.Dataset.Proteins {
		others[p] = slices.DeleteFunc(distinct(l.others[name]), func(other string) bool { return other == name })
	}
	return others
}
