package demo

import (
	"fmt"
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// pulldowns has a row for each prey of each purification, as CompPASS takes them.
func pulldowns(data *interfaces.Dataset) interfaces.Table {
	table := data.Tables[interfaces.Purifications]
	run, count, control := table.Column("purification"), table.Column("count"), table.Column("control")
	var runs, baits, preys []string
	var counts []int64
	for row, pair := range table.Pairs {
		bait := data.Proteins[pair.A]
		if control.Values[row] == 1 {
			bait = "control"
		}
		runs, baits = append(runs, run.Labels[int(run.Values[row])]), append(baits, bait)
		preys, counts = append(preys, data.Proteins[pair.B]), append(counts, int64(count.Values[row]))
	}
	return interfaces.Table{{Name: "purification", Values: runs}, {Name: "bait", Values: baits}, {Name: "prey", Values: preys}, {Name: "count", Values: counts}}
}

// elution has a column for each fraction of each run, headed like rep1_F07.
func elution(data *interfaces.Dataset) interfaces.Table {
	profiles, table := data.Vectors[interfaces.Elution], interfaces.Table{{Name: "protein", Values: data.Proteins}}
	for run, group := range profiles.Groups {
		for fraction := range group.Dim {
			intensities := make([]float64, len(data.Proteins))
			for p := range intensities {
				intensities[p] = math.Round(float64(profiles.Row(p)[len(table)-1]))
			}
			table = append(table, interfaces.Column{Name: fmt.Sprintf("rep%d_F%02d", run+1, fraction+1), Values: intensities})
		}
	}
	return table
}

// relative gives another species' network, and the orthologues that carry it over.
func relative(data *interfaces.Dataset) (network, orthologs interfaces.Table) {
	carried := data.Tables[interfaces.Interologs]
	theirs := carried.Column("from_a").Labels
	return (&interfaces.Dataset{Proteins: theirs}).PairColumns(carried.Pairs),
		interfaces.Table{{Name: "protein", Values: data.Proteins}, {Name: "ortholog", Values: theirs}}
}

// sparse keeps every so many of a table's rows.
func sparse(table interfaces.Table, every int) interfaces.Table {
	var rows []int
	for row := 0; row < table.Len(); row += every {
		rows = append(rows, row)
	}
	return table.Take(rows)
}
