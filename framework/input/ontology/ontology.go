// Package ontology reads the Gene Ontology from OBO, and walks up from a term
// over is_a and part_of.
package ontology

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// MaxDepth limits the longest path from a term to its root. GO's is about 20.
const MaxDepth = 200

// An Ontology is an acyclic graph of live terms, which are known by position.
type Ontology struct {
	Terms   []interfaces.Term
	parents [][]int32
	// current gives the live terms for an id: its own, or those that replace it.
	// An obsolete term without a replacement has none.
	current map[string][]int32
}

// Flat returns an ontology in which the terms are unrelated.
func Flat(terms []interfaces.Term) *Ontology {
	o := &Ontology{Terms: terms, parents: make([][]int32, len(terms)), current: map[string][]int32{}}
	for t, term := range terms {
		o.current[term.ID] = []int32{int32(t)}
	}
	return o
}

// Resolve returns the live terms that an id stands for, through alt_id and
// replaced_by. A known id has none if it is obsolete without a replacement.
func (o *Ontology) Resolve(id string) (terms []int32, known bool) {
	terms, known = o.current[id]
	return terms, known
}

// A Walker finds ancestors. It is not safe for concurrent use.
type Walker struct {
	ontology *Ontology
	seen     []bool
}

// Walker returns a new [Walker].
func (o *Ontology) Walker() *Walker { return &Walker{o, make([]bool, len(o.Terms))} }

// Closure returns the terms with all their ancestors, each once, in any order.
func (w *Walker) Closure(terms ...int32) []int32 {
	var closure []int32
	visit := func(terms []int32) {
		for _, t := range terms {
			if !w.seen[t] {
				w.seen[t], closure = true, append(closure, t)
			}
		}
	}
	visit(terms)
	for next := 0; next < len(closure); next++ { //nolint:intrange // visit lengthens closure
		visit(w.ontology.parents[closure[next]])
	}
	for _, t := range closure {
		w.seen[t] = false
	}
	return closure
}

// check fails on a cycle, and on a path longer than [MaxDepth].
func (o *Ontology) check() error {
	height := make([]int, len(o.Terms)) // terms on the longest path up; 0 until known
	var path []int32
	var climb func(t int32) error
	climb = func(t int32) error {
		if start := slices.Index(path, t); start >= 0 {
			return fmt.Errorf("the ontology has a cycle, %s; use go-basic.obo, which has none", strings.Join(o.ids(append(path[start:], t)), " → "))
		}
		if len(path)+max(height[t], 1) > MaxDepth {
			return fmt.Errorf("terms nest deeper than the limit of %d at %s", MaxDepth, o.Terms[t].ID)
		}
		if height[t] > 0 {
			return nil
		}
		path, height[t] = append(path, t), 1
		for _, parent := range o.parents[t] {
			if err := climb(parent); err != nil {
				return err
			}
			height[t] = max(height[t], height[parent]+1)
		}
		path = path[:len(path)-1]
		return nil
	}
	for t := range o.Terms {
		if err := climb(int32(t)); err != nil {
			return err
		}
	}
	return nil
}

func (o *Ontology) ids(terms []int32) []string {
	ids := make([]string, len(terms))
	for i, t := range terms {
		ids[i] = o.Terms[t].ID
	}
	return ids
}

// Table lists the live terms with their parents.
func (o *Ontology) Table() interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("term", o.Terms, func(t interfaces.Term) string { return t.ID }),
		interfaces.ColumnOf("name", o.Terms, func(t interfaces.Term) string { return t.Name }),
		interfaces.ColumnOf("aspect", o.Terms, func(t interfaces.Term) string { return t.Aspect }),
		interfaces.ColumnOf("parents", o.parents, o.ids),
	}
}

// Aspect returns P, F or C for any usual spelling of one of GO's aspects, or "".
func Aspect(text string) string {
	switch strings.ReplaceAll(strings.ToLower(text), " ", "_") {
	case "p", "bp", "process", "biological_process":
		return "P"
	case "f", "mf", "function", "molecular_function":
		return "F"
	case "c", "cc", "component", "cellular_component":
		return "C"
	}
	return ""
}
