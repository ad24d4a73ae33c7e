package predict

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// The values of the column status.
const (
	statusKnown   = "known"   // it has just the members of a known complex
	statusVariant = "variant" // it matches one, as an evaluation counts matches
	statusNew     = "new"
)

// CompareWithKnown adds to the evidence how each complex differs from the nearest known one.
func CompareWithKnown(data *interfaces.Dataset, found *interfaces.Prediction, known []interfaces.Complex) {
	n, index := len(found.Complexes), metrics.NewComplexIndex(known)
	status, nearest, affinity := slices.Repeat([]string{statusNew}, n), make([]string, n), slices.Repeat([]float64{math.NaN()}, n)
	added, missing := make([][]string, n), make([][]string, n)
	for i, c := range found.Complexes {
		best, overlaps := index.BestMatch(c.Members)
		if !overlaps {
			continue
		}
		reference := known[best.Complex]
		nearest[i], affinity[i] = reference.Name, best.Affinity
		added[i], missing[i] = data.Names(difference(c.Members, reference.Members)), data.Names(difference(reference.Members, c.Members))
		if len(added[i])+len(missing[i]) == 0 {
			status[i] = statusKnown
		} else if best.Matches() {
			status[i] = statusVariant
		}
	}
	columns := interfaces.Table{
		{Name: "status", Values: status}, {Name: "nearest_known", Values: nearest}, {Name: "known_affinity", Values: affinity},
		{Name: "added", Values: added}, {Name: "missing", Values: missing},
		interfaces.ColumnOf("new", status, func(s string) bool { return s == statusNew }),
	}
	found.Evidence = withEvidence(columns, found.Evidence)
}

// difference returns the proteins of a sorted set that another lacks.
func difference(set, other []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(set), func(protein int32) bool {
		_, shared := slices.BinarySearch(other, protein)
		return shared
	})
}

// Families returns each complex's family. Where the method names none, a complex
// joins the family whose best complex it matches, or else starts one.
func Families(found *interfaces.Prediction) []int64 {
	if families, named := found.Evidence.Values(familyColumn).([]int64); named {
		return families
	}
	families, count := make([]int64, len(found.Complexes)), 0
	var heads metrics.ComplexIndex
	for row, c := range found.Complexes {
		if best, _ := heads.BestMatch(c.Members); best.Matches() {
			families[row] = int64(best.Complex)
		} else {
			heads.Add(c.Members)
			families[row], count = int64(count), count+1
		}
	}
	return families
}

// BestOfFamilies keeps the first complex of each family.
func BestOfFamilies(env interfaces.Env, found *interfaces.Prediction) *interfaces.Prediction {
	families, met := Families(found), map[int64]bool{}
	kept := keepComplexes(found, func(row int) (first bool) {
		first, met[families[row]] = !met[families[row]], true
		return first
	})
	env.Notef("kept the best of each family: %d of %d complexes", len(kept.Complexes), len(found.Complexes))
	return kept
}

// LikelyComplexes keeps the complexes of at least the given probability.
func (m Method) LikelyComplexes(found *interfaces.Prediction, least float64) (*interfaces.Prediction, error) {
	probabilities, given := found.Evidence.Values(probabilityColumn).([]float64)
	if !given && len(found.Complexes) > 0 {
		return nil, interfaces.Invalidf("%s gave these complexes no probability; leave out --min-probability, or let %s learn one from enough --known complexes", m.Spec.Name, FindComplexes.Default())
	}
	kept := keepComplexes(found, func(row int) bool { return probabilities[row] >= least })
	m.Env().Notef("kept those with a probability of %g or more: %d of %d complexes", least, len(kept.Complexes), len(found.Complexes))
	return kept, nil
}

func keepComplexes(found *interfaces.Prediction, keep func(row int) bool) *interfaces.Prediction {
	rows := rowsWhere(len(found.Complexes), keep)
	kept := &interfaces.Prediction{Evidence: found.Evidence.Take(rows)}
	for _, row := range rows {
		kept.Complexes = append(kept.Complexes, found.Complexes[row])
	}
	return kept
}
