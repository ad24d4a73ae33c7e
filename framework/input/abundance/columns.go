package abundance

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// The formats of plain tables.
const (
	wide = "matrix"
	long = "long"
)

const proteinRole table.Role = "protein"

// A program is the protein table of a search engine.
type program struct {
	table.Layout
	// measures match the headings of each measure, the best first, and capture the sample.
	// Raw intensities come before LFQ's, whose normalisation takes all samples to be alike.
	measures []*regexp.Regexp
}

func patterns(texts ...string) (compiled []*regexp.Regexp) {
	for _, text := range texts {
		compiled = append(compiled, regexp.MustCompile(`(?i)^`+text+`$`))
	}
	return compiled
}

// Between words stands a space, or the point or underscore that R makes of it.
var programs = []*program{
	{
		Layout: table.Layout{Name: "maxquant", Columns: []table.Column{{Role: proteinRole, Headings: []string{"Majority protein IDs", "Protein IDs"}}}},
		measures: patterns(`Reporter.intensity.corrected.(.+)`, `Intensity[ ._](.+)`, `iBAQ[ ._](.+)`,
			`LFQ.intensity.(.+)`, `MS.MS.count.(.+)`, `Ratio.(\w.\w.(?:normalized.)?.+)`),
	},
	{
		Layout: table.Layout{Name: "fragpipe", Columns: []table.Column{
			{Role: proteinRole, Headings: []string{"Protein ID"}}, {Role: "peptides", Headings: []string{"Combined Total Peptides"}},
		}},
		measures: patterns(`(.+).Intensity`, `(.+).Spectral.Count`),
	},
}

// sideMeasure matches the samples that the measures capture wrongly: totals over
// all samples, and other quantities whose names start alike.
var sideMeasure = regexp.MustCompile(`(?i)^([LMH]|peptides|Combined.*|\w.\w.(normalized|variability|count|iso.count|type|shift).*)$|[ ._](MaxLFQ|Unique|Total)$`)

// diann comes after the programs, since MaxQuant's tables may have a column of its name.
var diann = &table.Layout{Name: "dia-nn", Columns: []table.Column{{Role: proteinRole, Headings: []string{"Protein.Group", "PG.ProteinGroups"}}}}

// numbered finds a header whose other headings are only the samples' numbers.
var numbered = &table.Layout{Columns: []table.Column{{Role: proteinRole, Headings: names.Headings}}}

// annotation matches the [table.Key] of a column that may hold numbers, or nothing, and is no sample.
var annotation = regexp.MustCompile(`^(id|(pg)?(protein(ids?|names?|groups?)|genes?(names?|ids?)?)|(first)?(protein)?description|entrez.*|` +
	`n(proteotypic)?sequences|(numberof|n|unique|razor|total)*(peptides?|psms?|proteins)(counts?)?|(sequence|protein)?(length|coverage)|` +
	`(mol(ecular)?weight|mw|mass)(kda|da)?|score|qvalue|pep|fdr|total|sum|mean|max|apex)$`)

// columns are the positions of a table's roles.
type columns struct {
	protein, gene int
	replicate     []int // these together name a run
	marks         []int // a + in one of these drops the row
	// A long table has a column that names the sample, and one of values.
	// A wide one has a column of values for each of its headings.
	sample   int
	values   []int
	headings []string
}

// FromProgram reports whether a search engine wrote the table.
func FromProgram(r *table.Reader) bool {
	_, found, _ := table.Choose(r, programs, "")
	return found || r.Match(diann)
}

func findColumns(r *table.Reader) (at columns, err error) {
	p, found, _ := table.Choose(r, programs, "")
	if found || r.Match(diann) {
		at.protein = r.Column(proteinRole)
	} else if err = r.Plain(); err == nil {
		if r.Header() == nil {
			r.Match(numbered)
		}
		r.Tally.Format, at.protein = wide, names.Column(r)
	} else {
		return at, err
	}
	at.gene = r.Find("Gene names", "Genes", "PG.Genes", "Gene", "gene_name", "gene_symbol", "symbol")
	at.marks = present(r, "Reverse", "Decoy", "Potential contaminant", "Contaminant", "Only identified by site")
	at.replicate = present(r, "experiment", "condition", "replicate", "rep", "replicate_id", "biological_replicate")
	at.sample = r.Find("fraction", "fraction_number", "fraction_id", "Run", "File.Name", "R.FileName", "sample")
	value := r.Find("PG.Quantity", "PG.MaxLFQ", "intensity", "abundance", "value", "quantity", "spectral_count", "count")
	if at.sample != table.None && value != table.None {
		if at.values = []int{value}; r.Tally.Format == wide {
			r.Tally.Format = long
		}
		at.replicate = append(at.replicate, slices.DeleteFunc(present(r, "run"), func(column int) bool { return column == at.sample })...)
		r.Tally.Remarkf("took the proteins from %s, the samples from %s and the values from %s", r.Label(at.protein), r.Label(at.sample), r.Label(value))
		return at, nil
	}
	if r.Find("Precursor.Id", "Sequence", "peptide_id", "peptide") != table.None {
		return at, r.Invalidf("its rows are peptides; give a table of proteins, such as DIA-NN's pg_matrix.tsv or MaxQuant's proteinGroups.txt")
	}
	at.sample, at.replicate = table.None, append(at.replicate, present(r, "run")...)
	if !found || !at.chooseMeasure(r, p) {
		at.chooseNumbers(r)
	}
	if at.protein == table.None || len(at.headings) < 2 {
		return at, r.Invalidf("it needs a column of proteins and one of numbers for each sample, " +
			"or three columns headed protein, fraction and intensity")
	}
	return at, nil
}

func present(r *table.Reader, headings ...string) (found []int) {
	for _, heading := range headings {
		if column := r.Find(heading); column != table.None {
			found = append(found, column)
		}
	}
	return found
}

// chooseMeasure takes the first of the program's measures that the table has for several samples.
func (at *columns) chooseMeasure(r *table.Reader, p *program) bool {
	for _, measure := range p.measures {
		at.values, at.headings = nil, nil
		for column, heading := range r.Header() {
			if match := measure.FindStringSubmatch(heading); match != nil && !sideMeasure.MatchString(match[1]) {
				at.values, at.headings = append(at.values, column), append(at.headings, match[1])
			}
		}
		if len(at.values) > 1 {
			r.Tally.Remarkf("took the proteins from %s, and the values from %s and its like", r.Label(at.protein), r.Label(at.values[0]))
			return true
		}
	}
	at.values, at.headings = nil, nil
	return false
}

// chooseNumbers takes every column of numbers that is not known as something else.
func (at *columns) chooseNumbers(r *table.Reader) {
	var ignored []string
	for column := range r.Columns() {
		heading := strconv.Itoa(column)
		if r.Header() != nil {
			heading = r.Header()[column]
		}
		switch {
		case column == at.protein || column == at.gene || r.CountsRows(column) || slices.Contains(at.replicate, column) || slices.Contains(at.marks, column):
		case r.Vectors(column) != nil: // whole profiles in one column
			at.values, at.headings = []int{column}, make([]string, r.Vectors(column).Dim)
			return
		case !annotation.MatchString(table.Key(heading)) && r.Sample().MostIn(column, func(cell string) bool { return table.IsNumber(cell) || table.IsMissing(cell) }):
			at.values, at.headings = append(at.values, column), append(at.headings, heading)
		default:
			ignored = append(ignored, heading)
		}
	}
	if len(ignored) > 0 {
		r.Tally.Remarkf("ignored columns that are no samples (%s): %s", tally.Number(len(ignored)), tally.Examples(ignored))
	}
}
