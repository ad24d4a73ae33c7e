package annotations

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

var (
	// roots are biological process, molecular function and cellular component,
	// which say nothing about a protein.
	roots = []string{"GO:0008150", "GO:0003674", "GO:0005575"}
	// circularRoots are protein binding and protein-containing complex. The terms
	// under them restate the interactions and complexes that are to be predicted.
	circularRoots = []string{"GO:0005515", "GO:0032991"}
)

// A Selection says which annotations become term sets.
type Selection struct {
	// Proteins is the size of the data set, and ProteinsOf each entity's proteins in it.
	Proteins   int
	ProteinsOf [][]int32
	// Ontology may be nil. Nothing is then propagated.
	Ontology *ontology.Ontology
	// HideCircular leaves out what was inferred from an interaction, and the
	// terms for protein binding and for complexes.
	HideCircular bool
}

// A meaning is what becomes of one of the file's terms.
type meaning struct {
	visible []int32 // in the ontology
	dropped string  // why none is
}

const (
	unknownTerms = "annotations to terms that the ontology lacks"
	circular     = "circular annotations, hidden from methods"
)

// Sets returns each protein's terms, and counts on the sheet what it leaves out.
func (a *Annotations) Sets(s Selection, sheet *tally.Sheet) (*interfaces.TermSets, error) {
	graph := s.Ontology
	if graph == nil {
		graph = ontology.Flat(a.Terms)
	}
	meanings := a.meanings(graph, s.HideCircular)
	if err := a.checkKnown(meanings, sheet); err != nil {
		return nil, err
	}
	direct := make([][]int32, s.Proteins)
	for _, l := range a.links {
		switch m := meanings[l.term]; {
		case len(s.ProteinsOf[l.entity]) == 0:
		case len(m.visible) == 0:
			sheet.Drop(m.dropped, 1)
		case l.fromInteraction && s.HideCircular:
			sheet.Drop(circular, 1)
		default:
			for _, protein := range s.ProteinsOf[l.entity] {
				direct[protein] = append(direct[protein], m.visible...)
			}
		}
	}
	sets := propagate(direct, graph)
	if len(sets.Terms) == 0 {
		return nil, errors.New("no protein is left with an annotation; " + sheet.Losses())
	}
	return sets, nil
}

func (a *Annotations) meanings(graph *ontology.Ontology, hideCircular bool) []meaning {
	walker := graph.Walker()
	isCircular := func(t int32) bool { return slices.Contains(circularRoots, graph.Terms[t].ID) }
	meanings := make([]meaning, len(a.Terms))
	for i, term := range a.Terms {
		live, known := graph.Resolve(term.ID)
		m := meaning{dropped: "annotations to obsolete terms"}
		if !known {
			m.dropped = unknownTerms
		}
		for _, t := range live {
			switch {
			case slices.Contains(roots, graph.Terms[t].ID):
				m.dropped = "annotations to a root"
			case hideCircular && slices.ContainsFunc(walker.Closure(t), isCircular):
				m.dropped = circular
			default:
				m.visible = append(m.visible, t)
			}
		}
		meanings[i] = m
	}
	return meanings
}

// checkKnown points out the terms that the ontology lacks, and fails if that is all.
func (a *Annotations) checkKnown(meanings []meaning, sheet *tally.Sheet) error {
	var unknown []string
	for i, m := range meanings {
		if m.dropped == unknownTerms {
			unknown = append(unknown, a.Terms[i].ID)
		}
	}
	slices.Sort(unknown)
	if len(unknown) == len(meanings) {
		return fmt.Errorf("the ontology has none of its terms, such as %s; give GO ids, and go-basic.obo as --ontology", tally.Examples(unknown))
	}
	if len(unknown) > 0 {
		sheet.Remarkf("the ontology lacks %s of its %s terms (%.1f%%), such as %s; a whole ontology of the annotations' date has them",
			tally.Number(len(unknown)), tally.Number(len(meanings)), 100*float64(len(unknown))/float64(len(meanings)), tally.Examples(unknown))
	}
	return nil
}

// propagate adds ancestors, and renumbers the terms in use in the order of their ids.
func propagate(direct [][]int32, graph *ontology.Ontology) *interfaces.TermSets {
	sets := &interfaces.TermSets{Direct: direct, Propagated: make([][]int32, len(direct))}
	walker := graph.Walker()
	used := slices.DeleteFunc(walker.Closure(slices.Concat(direct...)...), func(t int32) bool {
		return slices.Contains(roots, graph.Terms[t].ID)
	})
	slices.SortFunc(used, func(a, b int32) int { return cmp.Compare(graph.Terms[a].ID, graph.Terms[b].ID) })
	const unused = -1
	position := slices.Repeat([]int32{unused}, len(graph.Terms))
	for at, t := range used {
		position[t], sets.Terms = int32(at), append(sets.Terms, graph.Terms[t])
	}
	renumber := func(terms []int32) []int32 {
		for i, t := range terms {
			terms[i] = position[t]
		}
		slices.Sort(terms)
		return slices.DeleteFunc(slices.Compact(terms), func(t int32) bool { return t == unused })
	}
	for protein, terms := range direct {
		sets.Propagated[protein] = renumber(walker.Closure(terms...))
		sets.Direct[protein] = renumber(terms)
	}
	return sets
}
