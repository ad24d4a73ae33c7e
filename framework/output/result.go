package output

import (
	"math"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/interfaces"
)

// A Result is a table, with what the richer formats hold beside it.
type Result struct {
	Table interfaces.Table
	// Metadata says how it came about.
	Metadata map[string]string
	// Data is what it was predicted from, and nil if the table is a converted file.
	Data *interfaces.Dataset
	// GeneNames has a name, or "", for each of Data's proteins. It may be nil.
	GeneNames []string
	// CoComplex may hold, for pairs inside the table's complexes, the probability that they share one.
	CoComplex *interfaces.Sparse
}

func (r Result) geneName(protein string) string {
	if r.GeneNames == nil {
		return ""
	}
	if i, found := r.Data.Index(protein); found {
		return r.GeneNames[i]
	}
	return ""
}

func (r Result) geneNames(proteins []string) []string {
	return interfaces.ColumnOf("", proteins, r.geneName).Values.([]string)
}

// geneColumns gives, for each column of proteins, the column of their gene names and where it stands.
var geneColumns = []struct{ proteins, genes, after string }{
	{"protein_a", "gene_name_a", "protein_b"},
	{"protein_b", "gene_name_b", "gene_name_a"},
	{"protein", "gene_name", "protein"},
	{"members", "gene_names", "members"},
}

// WithGeneNames returns the table with gene names beside its proteins.
func (r Result) WithGeneNames() interfaces.Table {
	table := slices.Clone(r.Table)
	for _, wanted := range geneColumns {
		var column interfaces.Column
		switch proteins := table.Values(wanted.proteins).(type) {
		case []string:
			column = interfaces.ColumnOf(wanted.genes, proteins, r.geneName)
		case [][]string:
			column = interfaces.ColumnOf(wanted.genes, proteins, r.geneNames)
		}
		if column.Values != nil && table.Values(wanted.genes) == nil {
			after := slices.IndexFunc(table, func(c interfaces.Column) bool { return c.Name == wanted.after })
			table = slices.Insert(table, after+1, column)
		}
	}
	return table
}

// ByMember turns a table of complexes into one with a row for each member. The
// lists that follow the members' order become protein, gene_name and
// member_score, and added becomes whether it holds this member.
func ByMember(complexes interfaces.Table) interfaces.Table {
	type membership struct{ row, position int }
	var memberships []membership
	var rows []int
	members, _ := complexes.Values("members").([][]string)
	for row := range members {
		for position := range members[row] {
			memberships, rows = append(memberships, membership{row, position}), append(rows, row)
		}
	}
	var ofMember, ofComplex interfaces.Table
	for _, column := range complexes {
		lists, _ := column.Values.([][]string)
		item := func(m membership) string {
			if len(lists[m.row]) != len(members[m.row]) {
				return ""
			}
			return lists[m.row][m.position]
		}
		switch {
		case column.Name == "complex":
			ofMember = append(ofMember, interfaces.Table{column}.Take(rows)...)
		case column.Name == "members":
			ofMember = append(ofMember, interfaces.ColumnOf("protein", memberships, item))
		case lists != nil && column.Name == "gene_names":
			ofMember = append(ofMember, interfaces.ColumnOf("gene_name", memberships, item))
		case lists != nil && column.Name == "member_scores":
			ofMember = append(ofMember, interfaces.ColumnOf("member_score", memberships, func(m membership) float64 { return number(item(m)) }))
		case lists != nil && column.Name == "added":
			ofMember = append(ofMember, interfaces.ColumnOf("added", memberships, func(m membership) bool {
				return slices.Contains(lists[m.row], members[m.row][m.position])
			}))
		default:
			ofComplex = append(ofComplex, column)
		}
	}
	return append(ofMember, ofComplex.Take(rows)...)
}

func number(text string) float64 {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return x
	}
	return math.NaN()
}
