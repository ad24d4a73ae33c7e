package input

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/input/vectors"
	"github.com/ppilab/ppilab/interfaces"
)

func (l *Loaded) loadGO(ctx context.Context, path string) error {
	selection := annotations.Selection{HideCircular: !l.request.KeepCircular}
	if l.request.Ontology != "" {
		err := l.read(ctx, "ontology", l.request.Ontology, func(src *source.Source) (err error) {
			var sheet *tally.Sheet
			if selection.Ontology, sheet, err = ontology.Read(src); err == nil {
				l.note(src.Name, sheet, "%s terms", tally.Number(len(selection.Ontology.Terms)))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return l.loadTerms(ctx, interfaces.GO, path, selection)
}

func (l *Loaded) loadDomains(ctx context.Context, path string) error {
	return l.loadTerms(ctx, interfaces.Domains, path, annotations.Selection{})
}

func (l *Loaded) loadTerms(ctx context.Context, in interfaces.Input, path string, selection annotations.Selection) error {
	return l.readTable(ctx, string(in), path, annotationsKind, func(r *table.Reader) error {
		read, err := annotations.Read(r, annotations.Options{
			Format: l.request.Format, Domains: in == interfaces.Domains, Taxon: l.taxon, Index: l.index,
		})
		if err != nil {
			return err
		}
		if in == interfaces.GO && l.request.AllAnnotated {
			if err := l.addAnnotated(read.Entities); err != nil {
				return r.Invalidf("%w", err)
			}
		}
		join := l.index.Join()
		selection.Proteins, selection.ProteinsOf = len(l.Dataset.Proteins), join.Entities(read.Entities)
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		sets, err := read.Sets(selection, r.Tally)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		if selection.HideCircular && selection.Ontology == nil {
			r.Tally.Remarkf("without --ontology, terms are not propagated and those for complexes cannot be hidden")
		}
		l.Dataset.Terms[in] = sets
		l.note(r.Source.Name, r.Tally, "%s terms on %s", tally.Number(len(sets.Terms)),
			l.covering(func(p int32) bool { return len(sets.Direct[p]) > 0 }))
		return nil
	})
}

// addAnnotated adds the entities that meet no protein yet. Each goes by its
// symbol if it has one, since a database may list one gene under several ids,
// and other files may then call it by any of its names.
func (l *Loaded) addAnnotated(entities []names.Entity) error {
	if l.others == nil {
		l.others = map[string][]string{}
	}
	var missing []string
	for e, proteins := range l.index.Join().Entities(entities) {
		if entity := entities[e]; len(proteins) == 0 {
			name, err := names.Clean(cmp.Or(entity.Symbol, entity.ID))
			if err != nil {
				return err
			}
			missing = append(missing, name)
			l.others[name] = append(append(l.others[name], entity.ID), entity.Synonyms...)
		}
	}
	_, err := l.addProteins(missing)
	return err
}

// covering words how many proteins pass the test.
func (l *Loaded) covering(has func(protein int32) bool) string {
	covered := 0
	for p := range l.Dataset.Proteins {
		if has(int32(p)) {
			covered++
		}
	}
	return coverage(covered, len(l.Dataset.Proteins))
}

func (l *Loaded) loadExpression(ctx context.Context, path string) error {
	return l.loadRows(ctx, interfaces.Expression, path)
}

func (l *Loaded) loadVectors(ctx context.Context, path string) error {
	return l.loadRows(ctx, interfaces.GivenVectors, path)
}

func (l *Loaded) loadRows(ctx context.Context, in interfaces.Input, path string) error {
	return l.read(ctx, string(in), path, func(src *source.Source) error {
		join, isExpression := l.index.Join(), in == interfaces.Expression
		read, err := vectors.Read(src, vectors.Options{Format: l.request.Format, Gaps: isExpression, Keep: func(name string) bool {
			_, match := join.Find(name)
			return match.Found()
		}})
		if err != nil {
			return err
		}
		if err := join.Close(read.Tally); err != nil {
			return interfaces.Invalidf("%s: %w", src.Name, err)
		}
		var rows *interfaces.Vectors
		if isExpression {
			rows = read.Expression(len(l.Dataset.Proteins), join)
		} else if rows, err = read.Embedding(len(l.Dataset.Proteins), join); err != nil {
			return interfaces.Invalidf("%s: %w", src.Name, err)
		}
		if !slices.Contains(rows.Missing, false) {
			return interfaces.Invalidf("%s: no protein is left with values; %s", src.Name, read.Tally.Losses())
		}
		l.Dataset.Vectors[in] = rows
		l.note(src.Name, read.Tally, "%s values each for %s", tally.Number(rows.Dim), l.covering(func(p int32) bool { return rows.Has(int(p)) }))
		return nil
	})
}

func (l *Loaded) loadBLAST(ctx context.Context, path string) error {
	return l.readTable(ctx, string(interfaces.BLAST), path, hitsKind, func(r *table.Reader) error {
		join := l.index.Join()
		hits, err := blast.Read(r, func(name string) (int32, bool) {
			protein, match := join.Find(name)
			return protein, match.Found()
		})
		if err != nil {
			return err
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		if len(hits) == 0 {
			return r.Invalidf("no hit joins two of the network's proteins; search them all against all (%s)", r.Tally.Losses())
		}
		pairs := interfaces.NewSparse(len(l.Dataset.Proteins), hits)
		l.Dataset.Pairs[interfaces.BLAST] = pairs
		l.note(r.Source.Name, r.Tally, "%s pairs among %s", tally.Number(len(hits)), l.covering(func(p int32) bool { return pairs.Degree(p) > 0 }))
		return nil
	})
}
