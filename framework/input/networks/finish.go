package networks

import (
	"runtime"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// finish returns the network of the chosen species.
func (b *builder) finish(taxon string) *Network {
	// Passes over millions of edges are spared where there is one species, as in STRING.
	edges, isMixed := b.pairs.Edges(), len(b.byTaxon) > 1
	if isMixed || !species.Keeps(taxon, b.lastTaxon) {
		edges = slices.DeleteFunc(edges, func(e interfaces.Edge) bool { return !species.Keeps(taxon, b.nodes[e.A].taxon) })
	}
	edges = b.settleZeros(edges)
	paired := make([]bool, len(b.nodes))
	for _, e := range edges {
		paired[e.A], paired[e.B] = true, true
	}
	for n := range b.nodes {
		b.nodes[n].used = b.nodes[n].used || paired[n]
	}
	network := &Network{Taxon: taxon, Tally: b.tally}
	position := b.name(network)
	for i, e := range edges {
		edges[i].Pair = interfaces.Pair{A: position[e.A], B: position[e.B]}
	}
	// Two nodes get one name if --taxon all meets a symbol in two species, or a label is another's id.
	if slices.ContainsFunc(b.nodes, func(n node) bool { return isMixed || n.label != "" }) {
		edges = slices.DeleteFunc(edges, func(e interfaces.Edge) bool { return e.A == e.B })
	}
	if len(edges) > 1<<20 {
		runtime.GC() // so that the matrix takes over the pair set's memory
	}
	b.weigh(network, edges)
	network.Baits, network.Studies = b.baitTable(position, network.Graph), b.studyTable(position, network.Graph)
	network.Negatives = b.negativePairs(position, network.Graph)
	b.tally.Drop("negative examples that are repeated, self-pairs or also positive", len(b.negatives)-len(network.Negatives))
	b.account(network)
	return network
}

// name fills in the network's proteins, and returns each used node's position.
func (b *builder) name(network *Network) numbering {
	holders := map[string]int{}
	for _, node := range b.nodes {
		if node.used {
			holders[node.label]++
		}
	}
	chosen := make([]string, len(b.nodes))
	network.Others = map[string][]string{}
	for n, node := range b.nodes {
		if !node.used {
			continue
		}
		name, others := b.prefix+node.key, node.others
		if node.label != "" && holders[node.label] == 1 {
			name, others = node.label, append(others, name)
		} else if node.label != "" {
			others = append(others, node.label)
		}
		if len(others) > 0 {
			network.Others[name] = append(network.Others[name], others...)
		}
		chosen[n], network.Proteins = name, append(network.Proteins, name)
	}
	slices.Sort(network.Proteins)
	network.Proteins = slices.Compact(network.Proteins)
	position := make(numbering, len(chosen))
	for n, name := range chosen {
		if position[n] = unused; b.nodes[n].used {
			at, _ := slices.BinarySearch(network.Proteins, name)
			position[n] = int32(at)
		}
	}
	return position
}

// account writes what became of the rows, and what is odd about the names.
func (b *builder) account(network *Network) {
	kept := 0
	for n, node := range b.nodes {
		if !species.Keeps(network.Taxon, node.taxon) {
			b.tally.Drop(otherSpecies, b.rows[n]+node.self)
			continue
		}
		kept += b.rows[n]
		b.tally.Drop("self-pairs", node.self)
		if node.lost && !node.used {
			b.tally.Drop("proteins that scores of 0 leave without a pair", 1)
		} else if node.self > 0 && !node.used {
			b.tally.Drop("proteins seen only in self-pairs", 1)
		}
	}
	b.tally.Drop("repeated or reversed pairs", kept-network.Graph.EdgeCount())
	b.tally.Drop("rows with a score of 0", b.zero)
	b.tally.Drop("rows under --min-score", b.low)
	b.tally.Drop("rows without a score for --min-score", b.unrated)
	if b.zero > 0 && b.isUnheaded && !b.isConfidence && network.Graph.Weighted() {
		b.tally.Remarkf("took 0 to mean no interaction; if these are p-values or distances, --weight-order smaller keeps those rows")
	}
	if b.isoforms > 0 {
		b.tally.Remarkf("folded isoforms and chains (%s) into their proteins", tally.Number(b.isoforms))
	}
	if b.groups > 0 {
		b.tally.Remarkf("protein groups (%s) go by their first member", tally.Number(b.groups))
	}
	if b.floats > 0 {
		b.tally.Remarkf("read ids with a decimal point (%s) as whole numbers, such as 101.0 as 101", tally.Number(b.floats))
	}
	names.RemarkOnDates(b.tally, network.Proteins)
	names.RemarkOnSpelling(b.tally, network.Proteins)
}
