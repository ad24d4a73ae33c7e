package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// addInputFlags adds the flags that choose a network's rows and add side data.
func addInputFlags(cmd *cobra.Command, r *input.Request) {
	addPathsFlag(cmd, &r.Networks, "network", "the network `FILE`, for a config file to name")
	addSection(cmd, dataSection, func(section *cobra.Command) { addDataFlags(section, r) })
	addSection(cmd, readingSection, func(section *cobra.Command) { addReadingFlags(section, r) })
}

func addDataFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	for _, kind := range input.Kinds() {
		if kind.Name != interfaces.Known {
			addKindFlag(cmd, r, kind)
		}
	}
	addPluginDataFlag(cmd, r)
	addPathsFlag(cmd, &r.Orthologs, "orthologs", "carry --interologs or --known over from another species through a `FILE`: two columns, BLAST hits, or its FASTA")
	addPathsFlag(cmd, &r.Aliases, "aliases", "join names across files through a `FILE`: STRING's aliases or info, or two columns")
	flags.StringVar(&r.Proteins, "proteins", "", "a `FILE` of more proteins, one a line, that have no known interaction")
	flags.StringVar(&r.Ontology, "ontology", "", "the Gene Ontology, an OBO `FILE`")
	flags.StringVar(&r.Names, "names", "", "call the network's proteins by the names in a `FILE`: STRING's info, or two columns")
	flags.StringVar(&r.GeneNames, "gene-names", "", "show the names in a `FILE` beside the network's own: STRING's info, or two columns")
	markPaths(cmd, "proteins", "ontology", "names", "gene-names")
}

// addReadingFlags adds the flags that choose a file's format, columns and rows.
func addReadingFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Format, "format", "", "the `NAME` of a format that is not recognised from the content; inspect --help lists them")
	flags.StringSliceVar(&r.Columns, "columns", nil, "the network's two columns of proteins, `A,B`, by heading or number; or another file's, as in known=name,members")
	flags.StringArrayVar(&r.Sheet, "sheet", nil, "a workbook's `SHEET`, by name or number; known=SHEET is that of one file")
	flags.StringArrayVar(&r.Header, "header", nil, "the `LINE` of the network's header, or none; known=LINE is that of another file")
	flags.StringVar(&r.WeightColumn, "weight-column", "", "the network's `COLUMN` of weights, or none")
	flags.StringSliceVar(&r.WeightOrder, "weight-order", nil, "`WHICH` weights are better, larger or smaller; a list for several networks (default auto: larger, and checked)")
	flags.StringVar(&r.FDRColumn, "fdr-column", "", "the `COLUMN` that --max-fdr filters on (default the one named like an FDR)")
	flags.StringVar(&r.Taxon, "taxon", "", "the species to keep: an NCBI `TAXON`, a name such as human, or all (default the one in most rows)")
	flags.Float64Var(&r.MinScore, "min-score", 0, "keep interactions of this `SCORE` or more; databases' scores run from 0 to 1")
	flags.StringVar(&r.MaxFDR, "max-fdr", "", "keep interactions of this `FDR` or less")
	flags.StringSliceVar(&r.Channels, "channels", nil, "STRING's evidence to combine, a `LIST` such as experimental,coexpression, or all")
}

// addKnownFlags adds the flags about known complexes.
func addKnownFlags(cmd *cobra.Command, r *input.Request) {
	known, _ := interfaces.Known.Builtin()
	addKindFlag(cmd, r, known)
	cmd.Flags().IntVar(&r.MinSize, "min-size", input.DefaultMinSize, "the fewest members of a complex, known or predicted")
}

// takeNetworks takes the NETWORK arguments, which beat a config file's.
func takeNetworks(cmd *cobra.Command, args []string, r *input.Request) error {
	if config.Typed(cmd.Flag("network")) {
		r.Networks = slices.Concat(args, r.Networks)
	} else if len(args) > 0 {
		r.Networks = args
	}
	if !r.HasProteins() {
		return interfaces.Invalidf("name a network file, as in: %s network.tsv; or give an experiment with --purifications or --elution", cmd.CommandPath())
	}
	return nil
}
