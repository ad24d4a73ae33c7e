package names

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A Join matches the names of one file to an [Index], and keeps count.
type Join struct {
	index   *Index
	seen    map[string]joined
	matches [Unknown + 1][]string // the file's names by how they fared
	covered map[int32]bool
}

type joined struct {
	proteins []int32
	match    Match
}

// Join starts the join of one file.
func (x *Index) Join() *Join {
	return &Join{index: x, seen: map[string]joined{}, covered: map[int32]bool{}}
}

// Find is [Index.Find], counted once for each distinct name.
func (j *Join) Find(name string) (int32, Match) {
	known := j.find(name, false)
	if len(known.proteins) == 0 {
		return 0, known.match
	}
	return known.proteins[0], known.match
}

// All is [Index.All], counted likewise. One join uses either it or [Join.Find].
func (j *Join) All(name string) []int32 { return j.find(name, true).proteins }

// Match returns how a name fared in [Join.All].
func (j *Join) Match(name string) Match { return j.find(name, true).match }

func (j *Join) find(name string, mayShare bool) joined {
	known, ok := j.seen[name]
	if !ok {
		name = strings.Clone(name)
		if known.proteins, known.match = j.index.All(name); len(known.proteins) > 1 && !mayShare {
			known = joined{match: Ambiguous}
		}
		j.seen[name] = known
		j.record(name, known.match, known.proteins...)
	}
	return known
}

func (j *Join) record(name string, match Match, proteins ...int32) {
	j.matches[match] = append(j.matches[match], name)
	if match.Found() {
		for _, protein := range proteins {
			j.covered[protein] = true
		}
	}
}

// An Entity is something that a file calls by several names.
type Entity struct {
	ID, Symbol string
	Synonyms   []string
}

// Entities returns the proteins of each entity. An entity joins by id, else by
// symbol, else by synonym, and yields a protein to any that has a better claim.
// A synonym that several entities share joins none of them.
func (j *Join) Entities(entities []Entity) [][]int32 {
	proteins := make([][]int32, len(entities))
	ranks, matches := make([]int8, len(entities)), make([]Match, len(entities))
	owners := claims[int32]{}
	for e, entity := range entities {
		proteins[e], ranks[e], matches[e] = j.index.candidates(entity)
		for _, protein := range proteins[e] {
			owners.add(protein, int32(e), ranks[e])
		}
	}
	for e, entity := range entities {
		tied := false
		proteins[e] = slices.DeleteFunc(proteins[e], func(protein int32) bool {
			best := owners[protein]
			tie := best.rank == ranks[e] && best.owner == several && ranks[e]%namings == bySynonym
			tied = tied || tie
			return tie || best.rank < ranks[e]
		})
		if len(proteins[e]) == 0 && tied {
			matches[e] = Ambiguous
		} else if len(proteins[e]) == 0 && matches[e].Found() {
			matches[e] = Unknown
		}
		j.record(entity.ID, matches[e], proteins[e]...)
	}
	return proteins
}

// An entity's names, from the surest.
const (
	byID = iota
	bySymbol
	bySynonym
	namings
)

// candidates returns the proteins that the entity's surest matching names stand for.
func (x *Index) candidates(entity Entity) (proteins []int32, rank int8, match Match) {
	rank, match = 2*namings, Unknown
	for i, name := range append([]string{entity.ID, entity.Symbol}, entity.Synonyms...) {
		met, how := x.All(name)
		if !how.Found() {
			match = min(match, how)
			continue
		}
		r := int8(min(i, bySynonym))
		if how == ByCase {
			r += namings
		}
		if r < rank {
			proteins, rank, match = nil, r, how
		}
		for _, protein := range met {
			if r == rank && !slices.Contains(proteins, protein) {
				proteins = append(proteins, protein)
			}
		}
	}
	return proteins, rank, match
}

// leastShare is the share of either side's names that must meet the other's.
// Two naming schemes share a few names by chance: a yeast gene without a symbol
// goes by its ORF.
const leastShare = 0.1

// Close writes how the names fared to the sheet. It fails if they hardly met.
func (j *Join) Close(sheet *tally.Sheet) error {
	missed, share := j.outcome()
	if share < leastShare {
		return j.hardlyMet(missed)
	}
	sheet.Drop("names outside "+j.index.Scope, len(j.matches[Unknown]))
	sheet.Drop("ambiguous names", len(j.matches[Ambiguous]))
	j.remark(sheet, missed, share)
	RemarkOnDates(sheet, missed)
	return nil
}

// proteomeWide is a number of proteins that any other screen of the species overlaps.
const proteomeWide = 1000

// CloseAdding is [Join.Close] for a file whose other names become proteins too.
// Two small screens may share few, so that fails only for names of another style.
func (j *Join) CloseAdding(sheet *tally.Sheet) error {
	missed, share := j.outcome()
	ours := j.index.proteins
	if share < leastShare && (max(len(ours), len(missed)) >= proteomeWide || !SameStyle(ours, missed)) {
		return j.hardlyMet(missed)
	}
	j.remark(sheet, missed, share)
	return nil
}

// outcome returns the sorted names that met no protein, and the larger share of
// either side's names that met the other's.
func (j *Join) outcome() (missed []string, share float64) {
	missed = slices.Concat(j.matches[Unknown], j.matches[Ambiguous])
	slices.Sort(missed)
	return missed, max(float64(j.found())/float64(max(j.found()+len(missed), 1)), float64(len(j.covered))/float64(len(j.index.proteins)))
}

func (j *Join) found() (count int) {
	for _, names := range j.matches[:Ambiguous] {
		count += len(names)
	}
	return count
}

func (j *Join) hardlyMet(missed []string) error {
	if len(missed) == 0 {
		return errors.New("it has no rows with names")
	}
	return fmt.Errorf("its names hardly meet %s's: %s of %s do. It has %s where %s has %s; join them with --aliases",
		j.index.Scope, tally.Number(j.found()), tally.Number(j.found()+len(missed)),
		tally.Examples(spread(missed)), j.index.Scope, tally.Examples(spread(j.index.proteins)))
}

func (j *Join) remark(sheet *tally.Sheet, missed []string, share float64) {
	if ambiguous := j.matches[Ambiguous]; len(ambiguous) > 0 {
		sheet.Remarkf("ambiguous, so not joined: %s", tally.Examples(slices.Sorted(slices.Values(ambiguous))))
	}
	sheet.RemarkOn("names joined in another letter case", slices.Sorted(slices.Values(j.matches[ByCase])))
	// Between ids of one database, no alias would help.
	if share < 0.5 && (style(missed) < 0 || !SameStyle(j.index.proteins, missed)) {
		sheet.Remarkf("most names stay unjoined, such as %s; --aliases may join more", tally.Examples(spread(missed)))
	}
}

// spread picks three names from across a sorted list.
func spread(names []string) []string {
	if len(names) <= 3 {
		return names
	}
	return []string{names[len(names)/4], names[len(names)/2], names[3*len(names)/4]}
}

// EntitiesOf pairs each protein with its other names.
func EntitiesOf(proteins []string, others map[string][]string) []Entity {
	entities := make([]Entity, len(proteins))
	for p, protein := range proteins {
		entities[p] = Entity{ID: protein, Synonyms: others[protein]}
	}
	return entities
}

// Across yields the pairs of one protein from each list, as [Join.All] gives them for a row's two names.
func Across(some, others []int32) iter.Seq[interfaces.Pair] {
	return func(yield func(interfaces.Pair) bool) {
		for _, a := range some {
			for _, b := range others {
				if !yield(interfaces.Pair{A: a, B: b}) {
					return
				}
			}
		}
	}
}

// EachPair visits the pairs of different proteins that a row stands for, and counts a row that gives none.
func EachPair(some, others []int32, sheet *tally.Sheet, visit func(interfaces.Pair) error) error {
	if len(some) == 0 || len(others) == 0 {
		sheet.Drop("pairs with a protein outside the network", 1)
	}
	for pair := range Across(some, others) {
		if pair.A == pair.B {
			sheet.Drop("self-pairs", 1)
		} else if err := visit(pair.Sorted()); err != nil {
			return err
		}
	}
	return nil
}
