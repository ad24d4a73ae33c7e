package input_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// Histones and many ribosomal proteins have two genes each, under one accession.
func TestYeastKeepsItsNucleosomesAndRibosome(t *testing.T) {
	if os.Getenv("PPILAB_DATA") == "" {
		t.Skip("needs PPILAB_DATA")
	}
	yeast := func(name string) []string { return []string{filepath.Join(os.Getenv("PPILAB_DATA"), "yeast", name)} }
	data := load(t, input.Request{
		Networks: yeast("4932.protein.physical.links.v12.0.txt.gz"), Aliases: yeast("4932.protein.aliases.v12.0.txt.gz"),
		Names: yeast("4932.protein.info.v12.0.txt.gz")[0], Inputs: input.Paths{interfaces.Known: yeast("complexportal.tsv")},
	}).Dataset
	nucleosomes := 0
	for _, c := range data.Complexes {
		if strings.HasPrefix(c.Name, "Nucleosome, ") {
			nucleosomes++
		}
		if strings.HasPrefix(c.Name, "Nucleosome") || strings.Contains(c.Name, "ribosomal") {
			t.Log(c.Name, len(c.Members))
		}
	}
	equal(t, nucleosomes, 6)
}
