package names

import (
	"slices"
	"strings"
)

// A Match says how a name was joined. A smaller one is the better.
type Match int8

// The ways in which a name meets a protein, or fails to.
const (
	Exact     Match = iota
	ByID            // through an identifier that the name or the network's file holds
	ByAlias         // through --aliases
	ByCase          // in another letter case
	Ambiguous       // it names several proteins
	Unknown
)

// Found reports whether the name stands for one protein.
func (m Match) Found() bool { return m < Ambiguous }

// several marks a name that more than one protein or entity has a like claim to.
const several = -1

// A claim is the best-ranked owner of a name so far. A smaller rank is better.
type claim struct {
	owner int32
	rank  int8
}

// claims maps names to their owners, and notices ties.
type claims[K comparable] map[K]claim

func (c claims[K]) add(name K, owner int32, rank int8) {
	switch held, ok := c[name]; {
	case !ok || rank < held.rank:
		c[name] = claim{owner, rank}
	case rank == held.rank && owner != held.owner:
		c[name] = claim{several, rank}
	}
}

// An Index finds the proteins of a data set by any of their names. It prefers
// the name itself, then an identifier, then an alias, then another letter case,
// and never chooses between equals.
type Index struct {
	// Scope is what messages call the proteins as a whole, such as "the network".
	Scope string

	proteins []string
	known    claims[string] // ranked by Match
	upper    claims[string]
	aliases  *Aliases
	entities claims[int32]      // the protein of each entity in aliases
	genes    map[string][]int32 // the proteins that have an accession as another name
}

// NewIndex indexes the proteins. Others gives further names by protein, and it
// and aliases may be nil.
func NewIndex(scope string, proteins []string, others map[string][]string, aliases *Aliases) *Index {
	x := &Index{Scope: scope, proteins: proteins, aliases: aliases, entities: claims[int32]{}, genes: map[string][]int32{}}
	x.known, x.upper = make(claims[string], len(proteins)), make(claims[string], len(proteins))
	for p, name := range proteins {
		x.add(name, int32(p), Exact)
		if core := Core(name); core != name {
			x.add(core, int32(p), ByID)
		}
		for _, other := range slices.Concat(others[name], partsOf(name)) {
			x.add(other, int32(p), ByID)
		}
	}
	return x
}

func (x *Index) add(name string, protein int32, match Match) {
	x.known.add(name, protein, int8(match))
	x.upper.add(strings.ToUpper(name), protein, int8(match))
	if entity, ok := x.aliases.find(name); ok && entity.owner != several {
		x.entities.add(entity.owner, protein, 2*entity.rank+int8(match))
	}
	for _, entity := range x.aliases.genesOf(name) {
		x.entities.add(entity, protein, 2*rankAlias+int8(match))
	}
	if match == ByID && IsAccession(name) {
		x.genes[name] = append(x.genes[name], protein)
	}
}

// Proteins returns the indexed proteins.
func (x *Index) Proteins() []string { return x.proteins }

// Knows reports whether the name stands for one protein. A nil index knows none.
func (x *Index) Knows(name string) bool {
	if x == nil {
		return false
	}
	_, match := x.Find(name)
	return match.Found()
}

// Count returns how many of the names it [Index.Knows].
func (x *Index) Count(names []string) (known int) {
	for _, name := range names {
		if x.Knows(name) {
			known++
		}
	}
	return known
}

// Find returns the protein that the name stands for, if the match is [Match.Found].
func (x *Index) Find(name string) (int32, Match) {
	if held, ok := x.known[name]; ok {
		return held.as(Match(held.rank))
	}
	name = Spell(name)
	core := Core(name)
	for _, form := range []string{name, core} {
		if held, ok := x.known[form]; ok {
			return held.as(ByID)
		}
	}
	for _, form := range []string{name, core} {
		if entity, ok := x.aliases.find(form); ok {
			return x.proteinOf(entity, ByAlias)
		}
	}
	if held, ok := x.upper[strings.ToUpper(core)]; ok {
		return held.as(ByCase)
	}
	if entity, ok := x.aliases.find(strings.ToUpper(core)); ok {
		return x.proteinOf(entity, ByCase)
	}
	parts := partsOf(name)
	if group := Group(name); group != nil {
		parts = group[:1]
	}
	for _, part := range parts {
		if protein, match := x.Find(part); match != Unknown {
			return protein, max(match, ByID)
		}
	}
	return 0, Unknown
}

// All is [Index.Find], but an accession that several genes share stands for them all.
func (x *Index) All(name string) ([]int32, Match) {
	protein, match := x.Find(name)
	if match.Found() {
		return []int32{protein}, match
	}
	if match == Unknown {
		return nil, match
	}
	accession := Core(Spell(name))
	proteins := slices.Clone(x.genes[accession])
	for _, entity := range x.aliases.genesOf(accession) {
		if held, ok := x.entities[entity]; ok && held.owner != several {
			proteins = append(proteins, held.owner)
		}
	}
	if len(proteins) == 0 {
		return nil, match
	}
	slices.Sort(proteins)
	return slices.Compact(proteins), ByAlias
}

// Preferred returns the name that the aliases prefer for a protein, or "".
func (x *Index) Preferred(protein string) string {
	for _, form := range []string{protein, Core(protein)} {
		if entity, ok := x.aliases.find(form); ok {
			return x.aliases.preferred[entity.owner]
		}
	}
	return ""
}

func (c claim) as(match Match) (int32, Match) {
	if c.owner == several {
		return 0, Ambiguous
	}
	return c.owner, match
}

func (x *Index) proteinOf(entity claim, match Match) (int32, Match) {
	if entity.owner == several {
		return 0, Ambiguous
	}
	if held, ok := x.entities[entity.owner]; ok {
		return held.as(match)
	}
	return 0, Unknown
}
