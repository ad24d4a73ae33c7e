package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/input"
)

// A proteinChoice is the proteins that a command is asked about.
type proteinChoice struct {
	proteins    []string
	proteinFile string
}

func (p *proteinChoice) addProteinFlags(cmd *cobra.Command, purpose string) {
	cmd.Flags().StringArrayVar(&p.proteins, "protein", nil, purpose+" the protein `ID`; repeatable")
	cmd.Flags().StringVar(&p.proteinFile, "protein-file", "", "a `FILE` with one --protein a line")
	markPaths(cmd, "protein-file")
}

// chosenProteins returns nil if none is named.
func (p *proteinChoice) chosenProteins(cmd *cobra.Command, loaded *input.Loaded) (chosen []int32, err error) {
	if p.proteinFile != "" {
		if chosen, err = loaded.ProteinList(cmd.Context(), "protein-file", p.proteinFile); err != nil {
			return nil, err
		}
	}
	for _, name := range p.proteins {
		proteins, err := loaded.Proteins(name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, proteins...)
	}
	return chosen, nil
}
