package cocomplex

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// trainingNetworks returns one species' curated network, copies that imitate other
// experiments, a systematic screen, which does not favour well-studied proteins as
// curation does, and a generated interactome.
func trainingNetworks(t *testing.T, species string) []*interfaces.Dataset {
	files, ok := map[string]struct{ curated, screen, terms string }{
		"human": {"hprd9.tsv", "huri.tsv.gz", "go.gaf.gz"},
		"yeast": {"dip17k.tsv", "krogan_core.tsv", "go.tsv.gz"},
	}[species]
	folder := os.Getenv("PPILAB_DATA")
	if !ok || folder == "" {
		t.Skip("needs PPILAB_DATA, and -species=human or -species=yeast")
	}
	load := func(network string, aliases ...string) *interfaces.Dataset {
		loaded, err := input.Load(t.Context(), input.Request{
			Networks: []string{filepath.Join(folder, species, network)},
			Ontology: filepath.Join(folder, "go", "go-basic.obo.gz"),
			Aliases:  aliases,
			Inputs:   input.Paths{interfaces.Known: {filepath.Join(folder, species, "complexes.txt")}, interfaces.GO: {filepath.Join(folder, species, files.terms)}},
		})
		check(t, err)
		return loaded.Dataset
	}
	curated, rng := load(files.curated), interfaces.Env{}.Rand(0)
	dense := purified(curated, rng)
	var aliases []string
	if species == "human" {
		aliases = append(aliases, ensemblSymbols(t, filepath.Join(folder, species, files.terms)))
	}
	return []*interfaces.Dataset{
		curated, thinned(curated, rng), dense, pulledDown(dense, rng), load(files.screen, aliases...), synthetic.Interactome(2000, 100),
	}
}

// ensemblSymbols writes a file of aliases from a GAF's synonyms and symbols.
func ensemblSymbols(t *testing.T, gaf string) string {
	const symbol, synonyms = 2, 10
	packed, err := os.ReadFile(gaf)
	check(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	text, err := io.ReadAll(reader)
	check(t, err)
	var rows []string
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(line, "\t"); len(fields) > synonyms && fields[synonyms] != "" {
			for gene := range strings.SplitSeq(fields[synonyms], "|") {
				rows = append(rows, gene+"\t"+fields[symbol]+"\n")
			}
		}
	}
	slices.Sort(rows)
	path := filepath.Join(t.TempDir(), "aliases.tsv")
	check(t, os.WriteFile(path, []byte(strings.Join(slices.Compact(rows), "")), 0o600))
	return path
}

func keeping(data *interfaces.Dataset, keep func(interfaces.Edge) bool) *interfaces.Dataset {
	edges := slices.DeleteFunc(slices.Collect(data.Network.Edges()), func(e interfaces.Edge) bool { return !keep(e) })
	return data.WithNetwork(interfaces.NewSparse(len(data.Proteins), edges))
}

// thinned keeps half of the edges.
func thinned(data *interfaces.Dataset, rng *rand.Rand) *interfaces.Dataset {
	return keeping(data, func(interfaces.Edge) bool { return rng.IntN(2) == 0 })
}

// purified imitates scored affinity purifications. To a thinned network it adds
// some pairs of each complex that is mostly new, and as many false ones around
// sticky proteins, or a high degree would give the members away. The real networks
// have no confidences, so these are made up: true pairs tend to have higher ones.
func purified(data *interfaces.Dataset, rng *rand.Rand) *interfaces.Dataset {
	edges, n := slices.Collect(thinned(data, rng).Network.Edges()), len(data.Proteins)
	for i := range edges {
		edges[i].Weight = 1 - rng.Float64()
	}
	add := func(a, b int32, weight float64) {
		if a != b {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: weight})
		}
	}
	planted, sticky := make([]bool, n), rng.Perm(n)
	for _, id := range rng.Perm(len(data.Complexes)) {
		members, share := data.Complexes[id].Members, rng.Float64()
		if fresh := slices.DeleteFunc(slices.Clone(members), func(v int32) bool { return planted[v] }); 2*len(fresh) <= len(members) {
			continue
		}
		for i, b := range members {
			planted[b] = true
			for _, a := range members[:i] {
				if rng.Float64() < share {
					add(a, b, 1-min(rng.Float64(), rng.Float64()))
					add(int32(rng.IntN(n)), int32(sticky[int(math.Pow(rng.Float64(), 4)*float64(n))]), 1-max(rng.Float64(), rng.Float64()))
				}
			}
		}
	}
	return data.WithNetwork(interfaces.NewSparse(n, edges))
}

// pulledDown keeps the edges of a tenth of the proteins, the baits.
func pulledDown(data *interfaces.Dataset, rng *rand.Rand) *interfaces.Dataset {
	place := rng.Perm(len(data.Proteins))
	return keeping(data, func(e interfaces.Edge) bool { return min(place[e.A], place[e.B]) < len(place)/10 })
}
