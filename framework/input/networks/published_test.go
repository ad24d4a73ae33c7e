package networks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
)

// published reads the databases' own samples, which lie beside the real data
// with a table of their right counts.
type published struct {
	*testing.T
	folder   string
	expected map[string]map[string]string // by file and measure
}

func openPublished(t *testing.T) published {
	p := published{t, filepath.Join(os.Getenv("PPILAB_DATA"), "..", "formats"), map[string]map[string]string{}}
	text, err := os.ReadFile(filepath.Join(p.folder, "EXPECTED.tsv"))
	if os.Getenv("PPILAB_DATA") == "" || err != nil {
		t.Skip("PPILAB_DATA is unset, or has no folder of samples beside it")
	}
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if p.expected[cells[0]] == nil {
			p.expected[cells[0]] = map[string]string{}
		}
		p.expected[cells[0]][cells[1]] = cells[2]
	}
	return p
}

// read reads a sample, with or without the format's rules for dropping rows.
func (p published) read(file string, o Options, withRules bool) *Network {
	src, err := source.Open(p.Context(), filepath.Join(p.folder, file))
	if err != nil {
		p.Fatal(err)
	}
	defer src.Close()
	r, err := table.Open(src)
	if err != nil {
		p.Fatal(err)
	}
	f, _, _ := table.Choose(r, formats, "")
	chosen := *f
	if !withRules {
		chosen.rules = nil
	}
	network, err := chosen.read(r, o)
	if err != nil {
		p.Fatal(err)
	}
	return network
}

func (p published) check(file, measure string, got int) {
	if want := p.expected[file][measure]; fmt.Sprint(got) != want {
		p.Errorf("%s: %s is %d, want %s", file, measure, got, want)
	}
}

// cleanMITAB counts each species' pairs and proteins, and adds them up. The
// expected counts take in colocalisations, which ppilab's rules drop.
func (p published) cleanMITAB(file string) (pairs, proteins int) {
	text, _ := os.ReadFile(filepath.Join(p.folder, file))
	taxa := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		if taxon := species.Parse(strings.Split(line, "\t")[9]); strings.Contains(line, "taxid:") && taxon != "" {
			taxa[taxon] = true
		}
	}
	if len(taxa) == 0 {
		taxa[""] = true
	}
	for taxon := range taxa {
		network := p.read(file, Options{Taxon: taxon}, false)
		pairs, proteins = pairs+network.Graph.EdgeCount(), proteins+len(network.Proteins)
	}
	return pairs, proteins
}

func TestPublishedSamples(t *testing.T) {
	p := openPublished(t)
	for file, expected := range p.expected {
		switch {
		case strings.HasPrefix(file, "mitab/"):
			pairs, proteins := p.cleanMITAB(file)
			p.check(file, "clean_pairs", pairs)
			p.check(file, "clean_ids_in_pairs", proteins)
		case strings.HasPrefix(file, "biogrid/"):
			all := p.read(file, Options{Taxon: species.All}, false)
			p.check(file, "all_pairs", all.Graph.EdgeCount())
			p.check(file, "all_ids_in_pairs", len(all.Proteins))
			physical := p.read(file, Options{Taxon: species.All}, true)
			p.check(file, "physical_pairs", physical.Graph.EdgeCount()+physical.Tally.Dropped[notProteins])
		case expected["pairs_ge700"] != "":
			p.check(file, "ids", len(p.read(file, Options{}, true).Proteins))
			for measure, least := range map[string]float64{"pairs": 0, "pairs_ge400": 0.4, "pairs_ge700": 0.7, "pairs_ge900": 0.9} {
				p.check(file, measure, p.read(file, Options{MinScore: least}, true).Graph.EdgeCount())
			}
		}
	}
}
