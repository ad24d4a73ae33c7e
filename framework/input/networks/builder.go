package networks

import (
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

const otherSpecies = "rows of other species"

// A builder gathers the interactions of any format into a [Network].
type builder struct {
	minScore float64
	tally    *tally.Sheet
	prefix   string // see format
	scored   bool   // the file has a place for scores

	byKey  map[string]int32
	nodes  []node
	facts  []nodeFacts
	recent [2]recentKey // files are often sorted by one side
	pairs  PairSet

	isoforms           int
	zero, low, unrated int
}

// A node is what the reading of every row needs of a protein.
type node struct {
	taxon      string
	unusable   string // why its rows are dropped, if they are
	rows, self int    // rows kept, and self-pairs, that start with it
}

// nodeFacts is what naming a protein needs.
type nodeFacts struct {
	key, label string
	others     []string
	used       bool // in a pair, or declared on its own
}

type recentKey struct {
	key  string
	node int32
}

func newBuilder(o Options, sheet *tally.Sheet) *builder {
	return &builder{minScore: o.MinScore, tally: sheet, byKey: map[string]int32{}}
}

// node returns the protein with a key, as it is written on one side of a row.
func (b *builder) node(side int, key, taxon string) (n int32, isNew bool, err error) {
	n, known := b.recent[side].node, key == b.recent[side].key && key != ""
	if !known {
		n, known = b.byKey[key]
	}
	if known && b.nodes[n].taxon != taxon { // a symbol that two species share
		n, known = b.byKey[key+"\x00"+taxon]
	}
	if !known {
		if n, err = b.newNode(key, taxon); err != nil {
			return 0, false, err
		}
	}
	b.recent[side] = recentKey{key, n}
	return n, !known, nil
}

func (b *builder) newNode(key, taxon string) (n int32, err error) {
	if len(b.byKey) >= names.MaxProteins {
		return 0, names.ErrTooMany
	}
	clean, err := names.Clean(key)
	if err != nil {
		return 0, err
	}
	if name := names.Fold(clean); name != key {
		if name != clean {
			b.isoforms++
		}
		if n, _, err = b.node(0, name, taxon); err != nil {
			return 0, err
		}
	} else {
		n = int32(len(b.nodes))
		b.nodes, b.facts = append(b.nodes, node{taxon: taxon}), append(b.facts, nodeFacts{key: name})
		if names.IsPlaceholder(name) {
			b.nodes[n].unusable = "rows with a placeholder for a name"
		} else if names.IsContaminant(name) {
			b.nodes[n].unusable = contaminants
		}
	}
	if _, taken := b.byKey[key]; taken {
		key += "\x00" + taxon
	}
	b.byKey[strings.Clone(key)] = n
	return n, nil
}

// describe gives a protein its label and further names.
func (b *builder) describe(n int32, label string, others []string) {
	facts := &b.facts[n]
	if label, err := names.Clean(label); err == nil && !names.IsPlaceholder(label) {
		facts.label = label
	}
	for _, other := range others {
		if !names.IsPlaceholder(other) {
			facts.others = append(facts.others, strings.Clone(names.Core(other)))
		}
	}
}

// declare keeps a protein even if it has no partner.
func (b *builder) declare(n int32) { b.facts[n].used = b.nodes[n].unusable == "" }

// unusable counts the row as dropped if one of its two names is no protein.
func (b *builder) unusable(nodes [2]int32) bool {
	for _, n := range nodes {
		if reason := b.nodes[n].unusable; reason != "" {
			b.tally.Drop(reason, 1)
			return true
		}
	}
	return false
}

// add adds a row. Its weight is NaN if it has no score.
func (b *builder) add(first, second int32, weight float64) {
	switch {
	case first == second:
		b.nodes[first].self++
	case weight == 0:
		b.zero++
	case weight < b.minScore:
		b.low++
	case math.IsNaN(weight) && b.scored && b.minScore > 0:
		b.unrated++
	default:
		if math.IsNaN(weight) {
			weight = 0 // which any score of the same pair beats
		}
		b.nodes[first].rows++
		b.pairs.Add(first, second, weight)
	}
}

// finish returns the network of the chosen species.
func (b *builder) finish(taxon string) *Network {
	edges := slices.DeleteFunc(b.pairs.Edges(), func(e interfaces.Edge) bool { return !species.Keeps(taxon, b.nodes[e.A].taxon) })
	for _, e := range edges {
		b.facts[e.A].used, b.facts[e.B].used = true, true
	}
	network := &Network{Taxon: taxon, Tally: b.tally}
	position := b.name(network)
	for i, e := range edges {
		edges[i].Pair = interfaces.Pair{A: position[e.A], B: position[e.B]}
	}
	// Two nodes get one name if --taxon all meets a symbol in two species.
	edges = slices.DeleteFunc(edges, func(e interfaces.Edge) bool { return e.A == e.B })
	b.settleWeights(edges)
	network.Graph = interfaces.NewSparse(len(network.Proteins), edges)
	b.account(network)
	return network
}

// name fills in the network's proteins, and returns each used node's position.
func (b *builder) name(network *Network) []int32 {
	holders := map[string]int{}
	for _, facts := range b.facts {
		if facts.used {
			holders[facts.label]++
		}
	}
	chosen := make([]string, len(b.facts))
	network.Others = map[string][]string{}
	for n, facts := range b.facts {
		if !facts.used {
			continue
		}
		name, others := b.prefix+facts.key, facts.others
		if facts.label != "" && holders[facts.label] == 1 {
			name, others = facts.label, append(others, name)
		} else if facts.label != "" {
			others = append(others, facts.label)
		}
		if len(others) > 0 {
			network.Others[name] = append(network.Others[name], others...)
		}
		chosen[n], network.Proteins = name, append(network.Proteins, name)
	}
	slices.Sort(network.Proteins)
	network.Proteins = slices.Compact(network.Proteins)
	position := make([]int32, len(chosen))
	for n, name := range chosen {
		at, _ := slices.BinarySearch(network.Proteins, name)
		position[n] = int32(at)
	}
	return position
}

// settleWeights uses the scores only if every pair has one.
func (b *builder) settleWeights(edges []interfaces.Edge) {
	unrated, least := 0, math.Inf(1)
	for _, e := range edges {
		if least = min(least, e.Weight); e.Weight == 0 {
			unrated++
		}
	}
	if b.minScore > 0 && b.minScore <= 1 && least > 1 && len(edges) > 0 && b.low == 0 {
		b.tally.Remarkf("--min-score %g drops nothing: the least score here is %g", b.minScore, least)
	}
	if unrated == 0 {
		return
	}
	if unrated < len(edges) {
		b.tally.Remarkf("read no weights, as some pairs (%s) have no score; --min-score keeps those that do", tally.Number(unrated))
	}
	for i := range edges {
		edges[i].Weight = 1
	}
}

// account writes what became of the rows, and what is odd about the names.
func (b *builder) account(network *Network) {
	kept := 0
	for n, node := range b.nodes {
		if !species.Keeps(network.Taxon, node.taxon) {
			b.tally.Drop(otherSpecies, node.rows+node.self)
			continue
		}
		kept += node.rows
		b.tally.Drop("self-pairs", node.self)
		if node.self > 0 && !b.facts[n].used {
			b.tally.Drop("proteins seen only in self-pairs", 1)
		}
	}
	b.tally.Drop("repeated or reversed pairs", kept-network.Graph.EdgeCount())
	b.tally.Drop("rows with a score of 0", b.zero)
	b.tally.Drop("rows under --min-score", b.low)
	b.tally.Drop("rows without a score for --min-score", b.unrated)
	if b.isoforms > 0 {
		b.tally.Remarkf("folded isoforms and chains (%s) into their proteins", tally.Number(b.isoforms))
	}
	names.RemarkOnDates(b.tally, network.Proteins)
	names.RemarkOnSpelling(b.tally, network.Proteins)
}
