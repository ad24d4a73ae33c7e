// Package enrich finds the GO terms that a complex's members share more often
// than chance would have it.
//
// A term's p-value is the upper tail of the hypergeometric distribution, on
// propagated annotations. The terms tested for a complex are those, of all
// aspects, that at least one of its members has, and the Benjamini-Hochberg
// correction is over them. Only annotated proteins of the background count,
// in the complex as in the population.
package enrich

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// A Result holds the terms of each complex. [Result.Table] lays them out.
type Result struct {
	// Population is the number of annotated proteins in the background.
	Population int
	// Complexes are in the order given.
	Complexes []Complex

	data *interfaces.Dataset
}

// A Complex is one that was tested.
type Complex struct {
	interfaces.Complex
	// Annotated counts the members that are in the population.
	Annotated int
	// Tested counts the terms that the correction is over.
	Tested int
	// Hits are the best terms of each aspect, in rising order of p.
	Hits []Hit
}

// A Hit is a term of a complex.
type Hit struct {
	Term interfaces.Term
	// Members are those of the complex that have the term.
	Members []int32
	// Carriers counts the proteins of the population that have it.
	Carriers     int
	P, Corrected float64
}

// Test tests the complexes against data's GO annotations, with data's proteins as
// the background. It keeps the top terms of each aspect, or all if top is 0.
func Test(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, complexes []interfaces.Complex, top int) (*Result, error) {
	if !data.Has(interfaces.GO) {
		return nil, interfaces.Invalidf("enrichment needs GO annotations; give them with --go")
	}
	pop := newPopulation(data.Terms[interfaces.GO])
	if pop.size == 0 {
		return nil, interfaces.Invalidf("no protein of the background has a GO annotation; check that both files use the same kind of names")
	}
	result := &Result{Population: pop.size, Complexes: make([]Complex, len(complexes)), data: data}
	err := env.Parallel(ctx, len(complexes), func(_, i int) error {
		result.Complexes[i] = pop.test(complexes[i], top)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// A population is the annotated proteins of a background.
type population struct {
	*interfaces.TermSets
	size             int
	carriers, direct []int // for each term: proteins with it, and annotated with it directly
}

func newPopulation(annotations *interfaces.TermSets) *population {
	count := len(annotations.Terms)
	pop := &population{TermSets: annotations, carriers: make([]int, count), direct: make([]int, count)}
	for protein, terms := range annotations.Propagated {
		if len(terms) == 0 {
			continue
		}
		pop.size++
		for _, t := range terms {
			pop.carriers[t]++
		}
		for _, t := range annotations.Direct[protein] {
			pop.direct[t]++
		}
	}
	return pop
}

// A trial is a term that some members of a complex have.
type trial struct {
	term int32
	logP float64
}

func (pop *population) test(c interfaces.Complex, top int) Complex {
	members := slices.DeleteFunc(slices.Clone(c.Members), func(protein int32) bool { return len(pop.Propagated[protein]) == 0 })
	trials := pop.trials(members)
	p := make([]float64, len(trials))
	for i, t := range trials {
		p[i] = math.Exp(t.logP)
	}
	corrected := benjaminiHochberg(p)

	tested := Complex{Complex: c, Annotated: len(members), Tested: len(trials)}
	inAspect := map[string]int{}
	for i, t := range trials {
		term := pop.Terms[t.term]
		if top > 0 && inAspect[term.Aspect] == top {
			continue
		}
		inAspect[term.Aspect]++
		with := slices.DeleteFunc(slices.Clone(members), func(protein int32) bool {
			_, has := slices.BinarySearch(pop.Propagated[protein], t.term)
			return !has
		})
		tested.Hits = append(tested.Hits, Hit{term, with, pop.carriers[t.term], p[i], corrected[i]})
	}
	return tested
}

// trials returns the members' terms, the least likely first.
func (pop *population) trials(members []int32) []trial {
	counts := map[int32]int{}
	for _, protein := range members {
		for _, term := range pop.Propagated[protein] {
			counts[term]++
		}
	}
	trials := make([]trial, 0, len(counts))
	for term, count := range counts {
		trials = append(trials, trial{term, hypergeometric{pop.size, pop.carriers[term], len(members)}.logUpperTail(count)})
	}
	slices.SortFunc(trials, func(a, b trial) int {
		// A term ties with an ancestor that has the same proteins. They are
		// annotated with the specific one, which therefore comes first.
		if order := cmp.Or(cmp.Compare(a.logP, b.logP), cmp.Compare(pop.direct[b.term], pop.direct[a.term])); order != 0 {
			return order
		}
		return strings.Compare(pop.Terms[a.term].ID, pop.Terms[b.term].ID)
	})
	return trials
}
