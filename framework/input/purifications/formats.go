package purifications

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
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

// Table lists the hits as [Read] reads them.
func (f *File) Table() interfaces.Table {
	all := interfaces.Table{
		interfaces.ColumnOf(string(bait), f.Hits, func(h Hit) string { return f.Purifications[h.Purification].Bait }),
		interfaces.ColumnOf(string(prey), f.Hits, func(h Hit) string { return f.Proteins[h.Prey] }),
		interfaces.ColumnOf(string(run), f.Hits, func(h Hit) string { return f.Purifications[h.Purification].Name }),
		interfaces.ColumnOf(string(control), f.Hits, func(h Hit) bool { return f.Purifications[h.Purification].Control }),
	}
	if len(f.Hits) > 0 && f.Hits[0].Count > 0 {
		all = append(all, interfaces.ColumnOf(string(count), f.Hits, func(h Hit) float64 { return float64(h.Count) }))
	}
	return all
}
