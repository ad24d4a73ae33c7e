package report

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/enrich"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// significant is the corrected p below which a term is shown.
const significant = 0.05

// Links returns the section of predicted links.
func Links(links interfaces.Table, records []predict.Record) Section {
	scores := slices.Sorted(slices.Values(links.Values("score").([]float64)))
	var ranked plotter.XYs
	for rank := 1; rank <= len(scores); rank += 1 + rank/50 {
		ranked = append(ranked, plotter.XY{X: float64(rank), Y: scores[len(scores)-rank]})
	}
	return Section{
		Title:   "Predicted interactions",
		Tables:  append([]Table{NewTable("Pairs", "A score ranks pairs; it is no probability.", links)}, recordTables(records)...),
		Figures: []Figure{{Title: "Score by rank", X: "rank", Y: "score", LogX: true, Series: []Series{{Name: "score", Points: ranked}}}},
	}
}

func recordTables(records []predict.Record) (tables []Table) {
	for _, record := range records {
		tables = append(tables, NewTable(record.Plugin+": "+record.Name, "", record.Table))
	}
	return tables
}

// membersColumn is the last of a complex's own columns. The method's evidence follows it.
const membersColumn = 3

// Complexes returns the section of predicted complexes, with a drawing of each and,
// if data has GO, its enriched terms.
func Complexes(ctx context.Context, method predict.Method, data *interfaces.Dataset, found *interfaces.Prediction, records []predict.Record) (Section, error) {
	table := NewTable("Complexes", fmt.Sprintf("Lines are the network's interactions, or an even sample of them above %d.", drawnLines), predict.ComplexTable(data, found))
	table.foldAfter(membersColumn)
	shown := found.Complexes[:len(table.Rows)]
	hits := make([][]enrich.Hit, len(shown))
	if data.Has(interfaces.GO) && len(shown) > 0 {
		tested, err := enrich.Test(ctx, method.Env(), data, shown, 1)
		if err != nil {
			return Section{}, err
		}
		table.Header = slices.Insert(table.Header, membersColumn+1, Cell{Text: "enriched terms"})
		for row, c := range tested.Complexes {
			hits[row] = slices.DeleteFunc(c.Hits, func(hit enrich.Hit) bool { return hit.Corrected >= significant })
			table.Rows[row] = slices.Insert(table.Rows[row], membersColumn+1, termsCell(hits[row]))
		}
		table.Caption += fmt.Sprintf(" The best GO term of process (P), function (F) and component (C) is shown if its corrected p is below %v."+
			" Filled dots are the members that have the first term."+
			" Terms that name complexes are left out; ppilab enrich tests those too.", significant)
		if slices.Contains(method.Spec.Reads, interfaces.GO) {
			table.Caption += " These complexes were predicted with GO, so their enrichment is circular: it is no evidence for them."
		}
	}
	table.Header = slices.Insert(table.Header, 0, Cell{})
	for row, c := range shown {
		var marked []int32
		if len(hits[row]) > 0 {
			marked = hits[row][0].Members
		}
		table.Rows[row] = slices.Insert(table.Rows[row], 0, Cell{Drawing: drawComplex(data, c.Members, marked)})
	}
	return Section{Title: "Predicted complexes", Tables: append([]Table{table}, recordTables(records)...)}, nil
}

func termsCell(hits []enrich.Hit) (cell Cell) {
	for _, hit := range hits {
		cell.Lines = append(cell.Lines, fmt.Sprintf("%s %s (%s, p = %.1g)", hit.Term.ID, hit.Term.Name, hit.Term.Aspect, hit.Corrected))
	}
	return cell
}
