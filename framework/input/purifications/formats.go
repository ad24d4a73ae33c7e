package purifications

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
)

const (
	bait      table.Role = "bait"
	prey      table.Role = "prey"
	gene      table.Role = "gene"
	count     table.Role = "count"
	run       table.Role = "purification"
	replicate table.Role = "replicate"
	control   table.Role = "control"
)

var list = &table.Layout{Name: List, Columns: []table.Column{
	{Role: bait, Headings: []string{"bait", "bait_name", "bait_id", "idBait", "bait_protein", "bait_gene", "bait_symbol"}},
	{Role: prey, Headings: []string{"prey", "prey_name", "prey_id", "idPrey", "prey_protein", "prey_gene", "prey_symbol"}},
	{Role: gene, Optional: true, Headings: []string{"prey_gene", "prey_symbol"}},
	{Role: count, Optional: true, Headings: []string{
		"spectral_count", "spectral_counts", "spc", "spec", "spectra", "countPrey", "count", "counts", "psms", "psm",
		"ms_ms_count", "total_spectra", "peptide_count", "peptides", "intensity", "lfq_intensity",
	}},
	{Role: run, Optional: true, Headings: []string{"purification", "experiment_id", "ap_name", "ip_name", "ip", "idRun", "run", "run_id", "experiment", "sample"}},
	{Role: replicate, Optional: true, Headings: []string{"replicate", "rep", "replicate_id", "biological_replicate"}},
	{Role: control, Optional: true, Headings: []string{"control", "is_control", "t/c", "test_control"}},
}}

var testOrControl = regexp.MustCompile(`^[TCtc]$`)

// saintPart recognises SAINT's files, which have no header, by their shapes.
func saintPart(r *table.Reader) string {
	if r.Plain() != nil {
		return unknownPart
	}
	rows := r.Sample()
	distinct := len(rows.Values(0)) == len(rows)
	isNumber := func(column int) bool { return rows.MostIn(column, table.IsNumber) }
	switch width := r.Columns(); {
	case width == 3 && distinct && rows.MostIn(2, testOrControl.MatchString):
		return SAINTBaits
	case width == 4 && r.Header() == nil && isNumber(3) && (isNumber(2) || !isNumber(1)) && !rows.AnyIn(2, table.IsFraction) && oneBaitEach(rows):
		return SAINTInter
	case (width == 2 || width == 3 && !isNumber(2)) && distinct && isNumber(1) && (width == 3 || !isNumber(0)):
		return SAINTPreys
	}
	return unknownPart
}

// oneBaitEach reports whether the first column repeats, and settles the second.
func oneBaitEach(rows table.Rows) bool {
	baits := map[string]string{}
	for _, row := range rows {
		if held, known := baits[row.Cell(0)]; known && held != row.Cell(1) {
			return false
		}
		baits[row.Cell(0)] = row.Cell(1)
	}
	return len(baits) < len(rows)
}

var scoreHeading = regexp.MustCompile(`score|weight|confidence|prob|fdr|[pq]val|avgp|fold|enrich`)

// IsRaw reports whether a table that was given as a network holds counts, which
// are no confidences. AfterSAINT says that another of SAINT's files came before it.
func IsRaw(r *table.Reader, afterSAINT bool) bool {
	if r.Match(list) {
		return r.Column(count) != table.None && !slices.ContainsFunc(r.Header(), func(heading string) bool { return scoreHeading.MatchString(table.Key(heading)) })
	}
	part := saintPart(r)
	return part == SAINTInter || afterSAINT && part != unknownPart
}
