// Package input reads the files that a user names into one [interfaces.Dataset].
//
// Its packages each do one job. source and table turn a file into rows; the
// packages that are named after a kind of data give the rows their meaning; names
// and species join and choose them; and tally counts what is left out. This
// package puts them together.
package input

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// DefaultMinSize is the least size of a known complex.
const DefaultMinSize = 3

// A Request names files and says how to read them. Its tags are the flags'
// names, and a zero value means the default. The path "-" is standard input.
type Request struct {
	Networks []string `mapstructure:"network"`
	// Inputs holds the files of built-in inputs and of plugins' own. See [GatherKeys].
	Inputs Paths `mapstructure:"data"`
	// Declared gives the shapes of the plugins' own inputs.
	Declared []interfaces.InputKind `mapstructure:"-"`

	// These help to read the others.
	Ontology  string   `mapstructure:"ontology"`
	Proteins  string   `mapstructure:"proteins"`
	Names     string   `mapstructure:"names"`
	GeneNames string   `mapstructure:"gene-names"`
	Orthologs []string `mapstructure:"orthologs"`
	Aliases   []string `mapstructure:"aliases"`

	// Format is one of [Formats]. It applies to the files that can be in it.
	Format string `mapstructure:"format"`
	// Sheet, Header and Columns may each be aimed at one file, as in "known=Table S2".
	Sheet        []string `mapstructure:"sheet"`
	Header       []string `mapstructure:"header"`
	Columns      []string `mapstructure:"columns"`
	WeightColumn string   `mapstructure:"weight-column"`
	FDRColumn    string   `mapstructure:"fdr-column"`
	// WeightOrder says whether larger or smaller weights are better: in all networks, or in each.
	WeightOrder []string `mapstructure:"weight-order"`

	Taxon    string  `mapstructure:"taxon"`
	MinScore float64 `mapstructure:"min-score"`
	// MaxFDR is a number as text, because 0 is a limit too.
	MaxFDR   string   `mapstructure:"max-fdr"`
	Channels []string `mapstructure:"channels"`
	MinSize  int      `mapstructure:"min-size"`

	// KeepCircular shows the GO annotations that restate interactions and complexes.
	KeepCircular bool `mapstructure:"-"`
	// ScoresComplexes refuses STRING's combined score unless Channels is "all".
	ScoresComplexes bool `mapstructure:"-"`
	// ComplexesFollow says that [Loaded.Complexes] will read a file, which --taxon may be meant for.
	ComplexesFollow bool `mapstructure:"-"`
	// AllAnnotated adds every protein of the GO file to the data set.
	AllAnnotated bool `mapstructure:"-"`
	// NoSearch leaves DIAMOND unrun where it would make the BLAST input, which no method reads.
	NoSearch bool `mapstructure:"-"`
	// Announce, if set, is told of a slow step as it begins.
	Announce func(format string, args ...any) `mapstructure:"-"`
}

// Paths returns every file that the request names.
func (r Request) Paths() []string {
	var paths []string
	for _, path := range r.PathFields() {
		if *path != "" {
			paths = append(paths, *path)
		}
	}
	return paths
}

// PathFields returns every field that can name a file, the networks' first.
func (r *Request) PathFields() []*string {
	var fields []*string
	lists := [][]string{r.Networks}
	for _, in := range r.Given() {
		lists = append(lists, r.Inputs[in])
	}
	for _, list := range append(lists, r.Orthologs, r.Aliases) {
		for i := range list {
			fields = append(fields, &list[i])
		}
	}
	return append(fields, &r.Ontology, &r.Proteins, &r.Names, &r.GeneNames)
}

// Formats returns the values that --format takes.
func Formats() []string {
	var all []string
	for _, k := range kinds {
		all = append(all, k.formats...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func aliasFormats() []string { return append(table.Names(names.AliasFormats), names.PlainAliases) }

// check refuses values that no file could satisfy.
func (r Request) check() error {
	stdin := slices.DeleteFunc(r.Paths(), func(path string) bool { return path != source.Stdin })
	switch {
	case r.Format != "" && !slices.Contains(Formats(), r.Format):
		return interfaces.Invalidf("--format: no format is called %q; %s", r.Format,
			suggest.Hint(r.Format, Formats(), "choose from "+strings.Join(Formats(), ", ")))
	case !(r.MinScore >= 0) || math.IsInf(r.MinScore, 0):
		return interfaces.Invalidf("--min-score must be 0 or more, not %g", r.MinScore)
	case r.MinSize < 0:
		return interfaces.Invalidf("--min-size must be 1 or more, not %d", r.MinSize)
	case r.FDRColumn != "" && r.MaxFDR == "":
		return interfaces.Invalidf("--fdr-column needs --max-fdr, the limit to hold that column to")
	case len(r.Orthologs) > 0 && !r.Has(interfaces.Known) && !r.Has(interfaces.Interologs):
		return interfaces.Invalidf("--orthologs carries --known or --interologs over from another species, and needs one of those flags too")
	case r.Has(interfaces.Interologs) && len(r.Orthologs) == 0:
		return interfaces.Invalidf("--interologs needs --orthologs: a table of orthologues, or with --sequences the other species' FASTA")
	case len(stdin) > 1:
		return interfaces.Invalidf("only one file can be read from standard input (-)")
	}
	_, err := r.networkOptions()
	return cmp.Or(err, r.checkOrders())
}

func (r Request) networkOptions() (networks.Options, error) {
	o := networks.Options{
		Format: r.Format, Columns: r.choices().columns[""], WeightColumn: r.WeightColumn, FDRColumn: r.FDRColumn,
		Taxon: r.Taxon, MinScore: r.MinScore, RefuseCurated: r.ScoresComplexes, SmallerIsBetter: r.orderOf(0) == smallerOrder,
	}
	for _, channel := range r.Channels {
		o.Channels = append(o.Channels, strings.ToLower(strings.TrimSpace(channel)))
	}
	if r.MaxFDR != "" {
		limit, err := strconv.ParseFloat(r.MaxFDR, 64)
		if err != nil || !(limit >= 0 && limit <= 1) {
			return o, interfaces.Invalidf("--max-fdr must be a number from 0 to 1, such as 0.05, not %q", r.MaxFDR)
		}
		o.MaxFDR = &limit
	}
	return o, nil
}
