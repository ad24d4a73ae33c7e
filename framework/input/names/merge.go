package names

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Merged returns the name that each protein goes by, once those that the aliases show
// to be one protein are merged. That is the shortest of their names.
func (x *Index) Merged() []string {
	leader := map[string]string{}
	var find func(name string) string
	find = func(name string) string {
		if next, merged := leader[name]; merged {
			leader[name] = find(next)
			return leader[name]
		}
		return name
	}
	for _, pair := range slices.Concat(x.pairedByRows(), x.pairedByEntity()) {
		if a, b := find(pair[0]), find(pair[1]); cmp.Or(len(a)-len(b), strings.Compare(a, b)) < 0 {
			leader[b] = a
		} else if a != b {
			leader[a] = b
		}
	}
	merged := make([]string, len(x.proteins))
	for p, name := range x.proteins {
		merged[p] = find(name)
	}
	return merged
}

// pairedByRows returns the rows of plain tables that name two proteins, or one
// protein and a stem that it shares with another, as STK3_HeLa and STK3_293T do.
func (x *Index) pairedByRows() (pairs [][2]string) {
	rows, isID, stems := map[Alias]bool{}, map[string]bool{}, map[string][]string{}
	for _, row := range x.aliases.plain {
		rows[row], isID[row.ID] = true, isID[row.ID] || row.ID != row.Name
	}
	for _, row := range x.aliases.plain {
		rest, isStem := strings.CutPrefix(row.ID, row.Name)
		switch {
		case !x.has(row.ID):
		// In a table of synonyms, one gene's old name may be another's own.
		case isID[row.Name] && !rows[Alias{ID: row.Name, Name: row.ID, Plain: true}]:
		case x.has(row.Name):
			pairs = append(pairs, [2]string{row.ID, row.Name})
		case isStem && rest != "" && unicode.IsPunct(rune(rest[0])) && !slices.Contains(stems[row.Name], row.ID):
			stems[row.Name] = append(stems[row.Name], row.ID)
		}
	}
	for stem, variants := range stems {
		for i := 0; len(variants) > 1 && i < len(variants); i++ {
			pairs = append(pairs, [2]string{variants[i], stem})
		}
	}
	return pairs
}

// pairedByEntity pairs a protein that goes by a database's id or preferred name with
// one that goes by the other, or by its accession. Other aliases are too often shared.
func (x *Index) pairedByEntity() (pairs [][2]string) {
	sure := map[int32]string{}
	for _, wantSure := range []bool{true, false} {
		for _, name := range x.proteins {
			entity, found := x.aliases.find(name)
			if isSure := entity.rank < rankAlias; !found || entity.owner == several || isSure != wantSure || !isSure && !IsAccession(name) {
				continue
			}
			if other, known := sure[entity.owner]; known {
				pairs = append(pairs, [2]string{name, other})
			} else if wantSure {
				sure[entity.owner] = name
			}
		}
	}
	return pairs
}

func (x *Index) has(protein string) bool {
	held, known := x.known[protein]
	return known && Match(held.rank) == Exact
}
