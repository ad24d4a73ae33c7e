package input

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// loadTerms gives each protein the terms that any of the files gives it.
func (l *Loaded) loadTerms(ctx context.Context, in interfaces.Input, paths []string) (err error) {
	var selection annotations.Selection
	if in == interfaces.GO {
		selection.HideCircular = !l.request.KeepCircular
		if selection.Ontology, err = l.readOntology(ctx); err != nil {
			return err
		}
	}
	// A file may add proteins, so all are read before any is joined.
	files, readers := make([]*annotations.Annotations, len(paths)), make([]*table.Reader, len(paths))
	for i, path := range paths {
		err := l.readTable(ctx, string(in), path, annotationsKind, func(r *table.Reader) (err error) {
			readers[i] = r
			files[i], err = annotations.Read(r, annotations.Options{Format: l.request.Format, Domains: in != interfaces.GO, Taxon: l.taxon, Index: l.index})
			return err
		})
		if err != nil {
			return err
		}
		if in == interfaces.GO && l.request.AllAnnotated {
			if err := l.addAnnotated(files[i].Entities); err != nil {
				return readers[i].Invalidf("%w", err)
			}
		}
	}
	all := make([]*interfaces.TermSets, len(paths))
	for i, r := range readers {
		if all[i], err = l.joinTerms(files[i], selection, r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		l.note(r.Source.Name, r.Tally, "%s terms on %s", tally.Number(len(all[i].Terms)),
			l.covering(func(p int32) bool { return len(all[i].Direct[p]) > 0 }))
	}
	l.Dataset.Terms[in] = uniteTerms(all)
	return nil
}

func (l *Loaded) readOntology(ctx context.Context) (graph *ontology.Ontology, err error) {
	if l.request.Ontology == "" {
		return nil, nil
	}
	err = l.read(ctx, "ontology", l.request.Ontology, func(src *source.Source) (err error) {
		var sheet *tally.Sheet
		if graph, sheet, err = ontology.Read(src); err == nil {
			l.note(src.Name, sheet, "%s terms", tally.Number(len(graph.Terms)))
		}
		return err
	})
	return graph, err
}

func (l *Loaded) joinTerms(read *annotations.Annotations, selection annotations.Selection, sheet *tally.Sheet) (*interfaces.TermSets, error) {
	join := l.index.Join()
	selection.Proteins, selection.ProteinsOf = len(l.Dataset.Proteins), join.Entities(read.Entities)
	if err := join.Close(sheet); err != nil {
		return nil, err
	}
	for e, entity := range read.Entities {
		if proteins := selection.ProteinsOf[e]; len(proteins) == 1 {
			l.setGene(proteins[0], entity.Symbol)
		}
	}
	sets, err := read.Sets(selection, sheet)
	if selection.HideCircular && selection.Ontology == nil {
		sheet.Remarkf("without --ontology, terms are not propagated and those for complexes cannot be hidden")
	}
	return sets, err
}

// uniteTerms joins term sets of the same proteins, with the terms in the order of their ids.
func uniteTerms(all []*interfaces.TermSets) *interfaces.TermSets {
	if len(all) == 1 {
		return all[0]
	}
	byID := map[string]interfaces.Term{}
	for _, sets := range all {
		for _, term := range sets.Terms {
			held := byID[term.ID]
			byID[term.ID] = interfaces.Term{ID: term.ID, Name: cmp.Or(held.Name, term.Name), Aspect: cmp.Or(held.Aspect, term.Aspect)}
		}
	}
	ids, n := slices.Sorted(maps.Keys(byID)), len(all[0].Direct)
	united := &interfaces.TermSets{Direct: make([][]int32, n), Propagated: make([][]int32, n)}
	for _, id := range ids {
		united.Terms = append(united.Terms, byID[id])
	}
	for _, sets := range all {
		add := func(held, terms []int32) []int32 {
			for _, t := range terms {
				at, _ := slices.BinarySearch(ids, sets.Terms[t].ID)
				held = append(held, int32(at))
			}
			slices.Sort(held)
			return slices.Compact(held)
		}
		for p := range n {
			united.Direct[p], united.Propagated[p] = add(united.Direct[p], sets.Direct[p]), add(united.Propagated[p], sets.Propagated[p])
		}
	}
	return united
}

// addAnnotated adds the entities that meet no protein yet. Each goes by its
// symbol if it has one, since a database may list one gene under several ids,
// and other files may then call it by any of its names.
func (l *Loaded) addAnnotated(entities []names.Entity) error {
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
