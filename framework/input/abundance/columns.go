package abundance

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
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
	{
		Layout:   table.Layout{Name: "spectronaut", Columns: []table.Column{{Role: proteinRole, Headings: []string{"PG.ProteinGroups"}}}},
		measures: patterns(`(?:\[\d+\] )?(.+)\.PG\.Quantity`),
	},
}

// sideMeasure matches the samples that the measures capture wrongly: totals over
// all samples, and other quantities whose names start alike.
var sideMeasure = regexp.MustCompile(`(?i)^([LMH]|peptides|Combined.*|\w.\w.(normalized|variability|count|iso.count|type|shift).*)$|[ ._](MaxLFQ|Unique|Total)$`)

// diann comes after the programs, since MaxQuant's tables may have a column of its name.
var diann = &table.Layout{Name: "dia-nn", Columns: []table.Column{{Role: proteinRole, Headings: []string{"Protein.Group"}}}}

// numbered finds a header whose other headings are only the samples' numbers.
var numbered = &table.Layout{Columns: []table.Column{{Role: proteinRole, Headings: names.Headings}}}

// isAnnotation knows the headings of columns that may hold numbers, or nothing, and are no samples.
var isAnnotation = table.Whole(`id|(pg)?(protein(ids?|names?|groups?)|genes?(names?|ids?)?)|(first)?(protein)?description|entrez.*|` +
	`n(proteotypic)?sequences|(numberof|n|unique|razor|total)*(peptides?|psms?|proteins)(counts?)?|(sequence|protein)?(length|coverage)|` +
	`(mol(ecular)?weight|mw|mass)(kda|da)?|score|qvalue|pep|fdr|total|sum|mean|max|apex`)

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

// Formats returns the names of the search engines' formats.
func Formats() []string { return append(table.Names(programs), diann.Name) }

// FromProgram reports whether a search engine wrote the table.
func FromProgram(r *table.Reader) bool {
	p, found, _ := table.Choose(r, programs, "")
	return (found && (new(columns).chooseMeasure(r, p) || r.Find("PG.Quantity") != table.None) || r.Match(diann)) && r.Find("bait") == table.None
}

func findColumns(r *table.Reader) (at columns, err error) {
	p, found, _ := table.Choose(r, programs, "")
	if found || r.Match(diann) {
		at.protein = r.Column(proteinRole)
	} else {
		if err := r.Plain(); err != nil {
			return at, err
		}
		if r.Header() == nil {
			r.Match(numbered)
		}
		r.Tally.Format, at.protein = wide, names.Column(r)
	}
	at.gene = r.Find("Gene names", "Genes", "PG.Genes", "Gene", "gene_name", "gene_symbol", "symbol")
	at.marks = present(r, "Reverse", "Decoy", "Potential contaminant", "Contaminant", "Only identified by site")
	at.replicate = present(r, "experiment", "condition", "replicate", "rep", "replicate_id", "biological_replicate", "run")
	chosen, err := r.Chosen()
	if err != nil {
		return at, err
	}
	if len(chosen) > 0 {
		at.protein, chosen = chosen[0], chosen[1:]
	}
	if err := at.chooseValues(r, p, chosen); err != nil {
		return at, err
	}
	r.Uses("proteins", at.protein)
	r.Uses("runs", at.replicate...)
	r.Uses("samples", at.sample)
	r.Uses("values", at.values...)
	return at, nil
}

// chooseValues takes the user's choice of columns, which is a sample's and a value's in
// a long table, or else finds them. The program is nil for a plain table.
func (at *columns) chooseValues(r *table.Reader, p *program, chosen []int) error {
	sample := r.Find("fraction", "fraction_number", "fraction_id", "Run", "File.Name", "R.FileName", "sample")
	value := r.Find("PG.Quantity", "PG.MaxLFQ", "intensity", "abundance", "value", "quantity", "spectral_count", "count")
	if len(chosen) == 2 {
		sample, value = chosen[0], chosen[1]
	}
	switch at.sample = table.None; {
	case len(chosen) > 2:
		for _, column := range chosen {
			at.values, at.headings = append(at.values, column), append(at.headings, headingOf(r, column))
		}
	case sample != table.None && value != table.None:
		at.sample, at.values = sample, []int{value}
		at.replicate = slices.DeleteFunc(at.replicate, func(column int) bool { return column == sample })
		if r.Tally.Format == wide {
			r.Tally.Format = long
		}
	case r.Find("Precursor.Id", "peptide_id", "peptide", "peptide_sequence") != table.None:
		return r.Invalidf("its rows are peptides; give a table of proteins, such as DIA-NN's pg_matrix.tsv or MaxQuant's proteinGroups.txt")
	case p == nil || !at.chooseMeasure(r, p):
		at.chooseNumbers(r)
	}
	if at.protein == table.None || slices.Contains(at.replicate, at.protein) || at.sample == table.None && len(at.headings) < 2 || r.Holds(at.protein) == table.Measurements {
		return r.Ask("it is unclear which columns hold what. If each sample has a column, give %s, such as 1,3-; if each has its rows, %s",
			r.ColumnsFlag("PROTEIN,VALUES"), r.ColumnsFlag("PROTEIN,FRACTION,VALUE"))
	}
	return nil
}

func headingOf(r *table.Reader, column int) string {
	if r.Header() == nil {
		return strconv.Itoa(column)
	}
	return r.Heading(column)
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
		switch heading := headingOf(r, column); {
		case column == at.protein || column == at.gene || r.CountsRows(column) || slices.Contains(at.replicate, column) || slices.Contains(at.marks, column):
		case r.Vectors(column) != nil: // whole profiles in one column
			at.values, at.headings = []int{column}, make([]string, r.Vectors(column).Dim)
			return
		case !isAnnotation(heading) && r.Sample().MostIn(column, table.IsNumberOrMissing):
			at.values, at.headings = append(at.values, column), append(at.headings, heading)
		default:
			ignored = append(ignored, heading)
		}
	}
	r.Tally.RemarkOn("ignored columns that are no samples", ignored)
}
