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
	markPaths(cmd, "network", "proteins", "go", "ontology", "expression", "blast", "domains", "vectors")
}

// addKnownFlags adds the flags about known complexes.
func addKnownFlags(cmd *cobra.Command, r *input.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Known, "known", "", "a `FILE` of known complexes")
	flags.IntVar(&r.MinSize, "min-size", 3, "the fewest members of a complex, known or predicted")
	markPaths(cmd, "known")
}
