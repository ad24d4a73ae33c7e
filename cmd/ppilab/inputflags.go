package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/input"
)

// addInputFlags adds the flags that choose a network's rows and add side data.
func addInputFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Network, "network", "", "the network `FILE`, for a config file to name")
	flags.StringVar(&r.Proteins, "proteins", "", "a `FILE` of more proteins, one a line, that have no known interaction")
	flags.StringVar(&r.GO, "go", "", "a `FILE` of GO annotations")
	flags.StringVar(&r.Ontology, "ontology", "", "the Gene Ontology, an OBO `FILE`")
	flags.StringVar(&r.Expression, "expression", "", "a `FILE` with a row of expression values for each gene")
	flags.StringVar(&r.BLAST, "blast", "", "a `FILE` of BLAST or DIAMOND hits")
	flags.StringVar(&r.Domains, "domains", "", "a `FILE` of each protein's domains")
	flags.StringVar(&r.Vectors, "vectors", "", "a `FILE` of protein vectors made elsewhere")
	flags.StringArrayVar(&r.Aliases, "aliases", nil, "join names across files through a `FILE`: STRING's aliases or info, or two columns; repeatable")
	flags.StringVar(&r.Names, "names", "", "call the network's proteins by the names in a `FILE`: STRING's info, or two columns")
	markPaths(cmd, "network", "proteins", "go", "ontology", "expression", "blast", "domains", "vectors", "aliases", "names")
	addReadingFlags(cmd, r)
}

// addReadingFlags adds the flags that choose a file's format, columns and rows.
func addReadingFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Format, "format", "", "the `NAME` of a format that is not recognised from the content; inspect --help lists them")
	flags.StringSliceVar(&r.Columns, "columns", nil, "the network's two columns of proteins, `A,B`, by heading or number; also those of --test and --pairs, where they fit")
	flags.StringVar(&r.WeightColumn, "weight-column", "", "the network's `COLUMN` of weights, or none")
	flags.StringVar(&r.FDRColumn, "fdr-column", "", "the `COLUMN` that --max-fdr filters on (default the one named like an FDR)")
	flags.StringVar(&r.Taxon, "taxon", "", "the species to keep: an NCBI `TAXON`, a name such as human, or all (default the one in most rows)")
	flags.Float64Var(&r.MinScore, "min-score", 0, "keep interactions of this `SCORE` or more; databases' scores run from 0 to 1")
	flags.StringVar(&r.MaxFDR, "max-fdr", "", "keep interactions of this `FDR` or less")
	flags.StringSliceVar(&r.Channels, "channels", nil, "STRING's evidence to combine, a `LIST` such as experimental,coexpression, or all")
}

// addKnownFlags adds the flags about known complexes.
func addKnownFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Known, "known", "", "a `FILE` of known complexes")
	flags.StringVar(&r.Orthologs, "orthologs", "", "carry --known over from another species through a `FILE` of two columns")
	flags.IntVar(&r.MinSize, "min-size", input.DefaultMinSize, "the fewest members of a complex, known or predicted")
	markPaths(cmd, "known", "orthologs")
}
