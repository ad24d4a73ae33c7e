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
	n := len(f.Hits)
	baits, preys, runs, counts, controls := make([]string, n), make([]string, n), make([]string, n), make([]float64, n), make([]bool, n)
	for i, hit := range f.Hits {
		p := f.Purifications[hit.Purification]
		baits[i], preys[i], runs[i], counts[i], controls[i] = p.Bait, f.Proteins[hit.Prey], p.Name, float64(hit.Count), p.Control
	}
	all := interfaces.Table{{Name: string(bait), Values: baits}, {Name: string(prey), Values: preys}, {Name: string(run), Values: runs}, {Name: string(control), Values: controls}}
	if n > 0 && counts[0] > 0 {
		all = append(all, interfaces.Column{Name: string(count), Values: counts})
	}
	return all
}
