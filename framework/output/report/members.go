package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

var memberMeanings = glossary{
	"score":                   scoreMeaning,
	"probability":             "The chance that it is the complex's missing member, if one is missing.",
	"rank":                    "Its place among the candidates for this complex.",
	"partners":                "The members that it is known to interact with.",
	"best_member":             "The member that it is likeliest to share a complex with.",
	"best_member_probability": "The chance of that.",
	"also_in":                 "Other known complexes that it is in.",
}

// Members returns the section of likely further members of complexes.
func Members(proteins Proteins, table interfaces.Table, records []predict.Record) Section {
	complexes, _ := table.Values("complex").([]string)
	probabilities, rows := table.Values("probability").([]float64), make([]int, table.Len())
	for row := range rows {
		rows[row] = row
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(probabilities[b], probabilities[a]) })
	return Section{
		Title:   "Further members",
		Summary: fmt.Sprintf("The list has %s for %s.", counted(table.Len(), "candidate", "candidates"), counted(len(frequencies(complexes)), "complex", "complexes")),
		Tables:  append([]Table{newTable("Candidates", "The likeliest of all come first. Type a complex's name for its own.", proteins.WithGeneNames(table.Take(rows)), memberMeanings)}, recordTables(records)...),
	}
}
