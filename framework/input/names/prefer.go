package names

import (
	"slices"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// Prefer returns a distinct name for each protein: the one that the aliases give
// it, or its own if they give it several, or one that another protein goes by.
func (x *Index) Prefer(aliases []Alias, sheet *tally.Sheet) ([]string, error) {
	join, owners, offers := x.Join(), claims[string]{}, make([][]string, len(x.proteins))
	for _, alias := range aliases {
		protein, match := join.Find(alias.ID)
		if !match.Found() {
			continue
		}
		name, err := Clean(alias.Name)
		if err != nil {
			return nil, err
		}
		if owners.add(name, protein, 0); len(offers[protein]) < 2 && !slices.Contains(offers[protein], name) {
			offers[protein] = append(offers[protein], name)
		}
	}
	chosen := slices.Clone(x.proteins)
	var kept []string
	for protein, offered := range offers {
		if len(offered) == 0 {
			continue
		}
		holder, isHeld := x.known[offered[0]]
		if len(offered) > 1 || owners[offered[0]].owner == several || isHeld && holder.owner != int32(protein) {
			kept = append(kept, chosen[protein])
		} else {
			chosen[protein] = offered[0]
		}
	}
	sheet.RemarkOn("kept the names of proteins that get several, or a shared one", kept)
	return chosen, join.Close(sheet)
}
