package predict

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func TestHiddenMembersAreFoundAsOftenAsTheirProbabilitiesSay(t *testing.T) {
	data, hidden := synthetic.Interactome(2000, 1), map[string]string{}
	var known, asked []interfaces.Complex
	for i, c := range data.Complexes {
		if i%2 == 0 {
			known = append(known, c)
		} else if len(c.Members) >= 4 {
			hidden[c.Name], c.Members = data.Proteins[c.Members[0]], c.Members[1:]
			asked = append(asked, c)
		}
	}
	method, judge := builtin("cocomplex", []interfaces.Input{interfaces.Known}), builtin(MemberClassifier.Name, nil, MemberClassifier.Settings...)
	table := must(method.Members(t.Context(), data.WithComplexes(known), MemberQuery{Sets: asked, Each: 5}, judge))
	var found, expected float64
	for row, name := range table.Values("complex").([]string) {
		protein := table.Values("protein").([]string)[row]
		if expected += table.Values("probability").([]float64)[row]; protein == hidden[name] {
			found++
		}
		set := asked[slices.IndexFunc(asked, func(c interfaces.Complex) bool { return c.Name == name })]
		if slices.Contains(data.Names(set.Members), protein) {
			t.Fatalf("%s is already in %s", protein, name)
		}
	}
	if found < 0.6*float64(len(asked)) || expected < 0.7*found || expected > 1.3*found {
		t.Errorf("of %d hidden members, %.0f were found and %.1f expected", len(asked), found, expected)
	}
}
