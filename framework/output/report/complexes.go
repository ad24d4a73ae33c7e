package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/enrich"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// significant is the p below which a term is shown, or a lead is called one.
	significant = 0.05
	// viewedComplexes is several times what the largest interactomes give.
	viewedComplexes = 20_000
)

type complexesContent struct {
	Proteins viewedProteins `json:"proteins"`
	Table    viewedTable    `json:"table"`
	Families []int64        `json:"families"`
	// Terms has each complex's enriched terms, the best first. It is nil without GO.
	Terms [][]viewedTerm `json:"terms"`
	// Circular says that the complexes were predicted with GO.
	Circular bool           `json:"circular"`
	Elution  *viewedElution `json:"elution"`
}

type viewedTerm struct {
	interfaces.Term
	P       float64 `json:"p"`
	Members int     `json:"members"`
}

// Complexes returns the section of the complexes that the method found.
func Complexes(ctx context.Context, method predict.Method, proteins Proteins, found *interfaces.Prediction, records []predict.Record) (Section, error) {
	table, families := predict.ComplexTable(proteins.Data, found), predict.Families(found)
	shown, complexesOf := found.Complexes[:min(table.Len(), viewedComplexes)], make([][]int, len(proteins.Data.Proteins))
	missing, _ := table.Values("missing").([][]string)
	for row, c := range shown {
		drawn := c.Members
		if missing != nil {
			drawn = append(proteins.positions(missing[row]...), drawn...)
		}
		for _, protein := range drawn {
			complexesOf[protein] = append(complexesOf[protein], row)
		}
	}
	terms, err := enrichedTerms(ctx, method.Env(), proteins.Data, shown)
	summary, facts := sumUpComplexes(method.Spec.Name, proteins.Data, table, len(frequencies(families)))
	return Section{
		Title:   "Predicted complexes",
		Summary: summary + cutNote(viewedComplexes, table.Len()),
		Facts:   facts,
		View: &View{"complexes", complexesContent{
			Proteins: proteins.view(func(a, b int32) bool { return meet(complexesOf[a], complexesOf[b]) }),
			Table:    viewTable(proteins.WithGeneNames(table), viewedComplexes, complexMeanings),
			Families: families[:len(shown)],
			Terms:    terms,
			Circular: slices.Contains(method.Spec.Reads, interfaces.GO),
			Elution:  viewElution(proteins.Data.Vectors[interfaces.Elution], shown),
		}},
		Tables: recordTables(records),
	}, err
}

// meet reports whether two sorted lists share a value.
func meet(a, b []int) bool {
	return slices.ContainsFunc(a, func(value int) bool {
		_, found := slices.BinarySearch(b, value)
		return found
	})
}

func enrichedTerms(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, complexes []interfaces.Complex) ([][]viewedTerm, error) {
	if !data.Has(interfaces.GO) || len(complexes) == 0 {
		return nil, nil
	}
	tested, err := enrich.Test(ctx, env, data, complexes, 1)
	if err != nil {
		return nil, err
	}
	terms := make([][]viewedTerm, len(complexes))
	for row, c := range tested.Complexes {
		for _, hit := range c.Hits {
			if hit.Corrected < significant {
				terms[row] = append(terms[row], viewedTerm{hit.Term, hit.Corrected, len(hit.Members)})
			}
		}
	}
	return terms, nil
}

func sumUpComplexes(method string, data *interfaces.Dataset, table interfaces.Table, families int) (summary string, facts []Fact) {
	summary, facts = method+" predicts "+counted(table.Len(), "complex", "complexes"), []Fact{{tally.Number(table.Len()), "complexes"}}
	if families < table.Len() {
		summary += ", in " + counted(families, "family", "families") + " of overlapping ones"
		facts = append(facts, Fact{tally.Number(families), "families"})
	}
	if statuses, _ := table.Values("status").([]string); len(statuses) > 0 {
		count := frequencies(statuses)
		summary += fmt.Sprintf(". Of the complexes, %s known, %s of a known one, and %s new",
			counted(count["known"], "is", "are"), counted(count["variant"], "is a variant", "are variants"), counted(count["new"], "is", "are"))
		facts = append(facts, Fact{tally.Number(count["new"]), "match no known complex"})
	}
	members := len(frequencies(slices.Concat(table.Values("members").([][]string)...)))
	return summary + ".", append(facts, Fact{tally.Number(members), "of " + tally.Number(len(data.Proteins)) + " proteins are members"})
}

func frequencies[T comparable](values []T) map[T]int {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}
