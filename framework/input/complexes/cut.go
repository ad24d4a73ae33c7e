package complexes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Cut replaces each member by the proteins that it stands for, if any.
func Cut(complexes []Complex, proteins func(member string) []int32) []interfaces.Complex {
	cut := make([]interfaces.Complex, len(complexes))
	for i, c := range complexes {
		cut[i] = interfaces.Complex{Name: c.Name, Score: c.Score}
		for _, member := range c.Members {
			cut[i].Members = append(cut[i].Members, proteins(member)...)
		}
		slices.Sort(cut[i].Members)
		cut[i].Members = slices.Compact(cut[i].Members)
	}
	return cut
}

// NameByLine gives each complex without a name one that leads to it in its file.
func NameByLine(complexes []Complex, prefix string) {
	for i, c := range complexes {
		if c.Name == "" && c.Line > 0 {
			complexes[i].Name = fmt.Sprintf("%sline_%d", prefix, c.Line)
		}
	}
}

// Predictions keeps the complexes that have a member left, in their order.
// Scope names what they were cut to.
func Predictions(cut []interfaces.Complex, scope string, sheet *tally.Sheet) []interfaces.Complex {
	return tally.DropFunc(sheet, "complexes outside "+scope, named(cut), func(c interfaces.Complex) bool { return len(c.Members) == 0 })
}

// References keeps the distinct complexes of at least minSize members, in an
// order that does not depend on the file's.
func References(cut []interfaces.Complex, minSize int, scope string, sheet *tally.Sheet) []interfaces.Complex {
	tooSmall := fmt.Sprintf("complexes with fewer than %d members in %s", minSize, scope)
	cut = tally.DropFunc(sheet, tooSmall, cut, func(c interfaces.Complex) bool { return len(c.Members) < minSize })
	slices.SortFunc(cut, func(a, b interfaces.Complex) int {
		return cmp.Or(slices.Compare(a.Members, b.Members), cmp.Compare(a.Name, b.Name), cmp.Compare(b.Score, a.Score))
	})
	all := len(cut)
	cut = slices.CompactFunc(cut, func(a, b interfaces.Complex) bool { return slices.Equal(a.Members, b.Members) })
	sheet.Drop("repeated complexes", all-len(cut))
	return named(cut)
}

func named(complexes []interfaces.Complex) []interfaces.Complex {
	for i := range complexes {
		complexes[i].Name = nameOr(complexes[i].Name, i)
	}
	return complexes
}

// nameOr names a complex by its position if it has no name.
func nameOr(name string, position int) string {
	if name == "" {
		return fmt.Sprintf("set_%d", position+1)
	}
	return name
}
