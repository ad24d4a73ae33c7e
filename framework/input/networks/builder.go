package networks

import (
	"math"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/tally"
)

const otherSpecies = "rows of other species"

// A builder gathers the interactions of any format into a [Network].
type builder struct {
	minScore float64
	tally    *tally.Sheet
	prefix   string // see format
	scored   bool   // the file has a place for scores

	nodes []node
	// These go by node, and stand apart from it since every row needs them.
	isUsable []bool
	rows     []int // those kept that start with it

	pairs PairSet

	// Two species may use one key. Rows come in runs of one species, and often of
	// one first protein, so the last answers are kept at hand.
	byTaxon   map[string]*keys
	byKey     *keys // of lastTaxon
	lastTaxon string
	lastKey   string
	lastNode  int32
	keyCount  int

	isoforms           int
	zero, low, unrated int
}

// A node is one protein of the file, or a name that stands for none.
type node struct {
	key, label, taxon string
	others            []string
	self              int  // its self-pairs
	used              bool // in a pair, or declared on its own
}

func newBuilder(o Options, sheet *tally.Sheet) *builder {
	return &builder{minScore: o.MinScore, tally: sheet, byTaxon: map[string]*keys{}}
}

// node returns the protein with a key, as it is written on one side of a row.
func (b *builder) node(side int, key, taxon string) (n int32, isNew bool, err error) {
	if b.byKey == nil || taxon != b.lastTaxon {
		if b.byTaxon[taxon] == nil {
			b.byTaxon[taxon] = &keys{}
		}
		b.byKey, b.lastTaxon, b.lastKey = b.byTaxon[taxon], taxon, ""
	}
	if side == 0 && key == b.lastKey && key != "" {
		return b.lastNode, false, nil
	}
	n, known := b.byKey.find(key)
	if !known {
		if n, err = b.newNode(key, taxon); err != nil {
			return 0, false, err
		}
		b.byKey.add(key, n)
	}
	if side == 0 {
		b.lastKey, b.lastNode = key, n
	}
	return n, !known, nil
}

func (b *builder) newNode(key, taxon string) (n int32, err error) {
	if b.keyCount++; b.keyCount > names.MaxProteins {
		return 0, names.ErrTooMany
	}
	clean, err := names.Clean(key)
	if err != nil {
		return 0, err
	}
	name := names.Fold(clean)
	if name != clean {
		b.isoforms++
	}
	if name != key {
		n, _, err = b.node(1, name, taxon)
		return n, err
	}
	b.nodes, b.rows = append(b.nodes, node{key: name, taxon: taxon}), append(b.rows, 0)
	b.isUsable = append(b.isUsable, !names.IsPlaceholder(name) && !names.IsContaminant(name))
	return int32(len(b.nodes) - 1), nil
}

// describe gives a protein its label and further names.
func (b *builder) describe(n int32, label string, others []string) {
	node := &b.nodes[n]
	if label, err := names.Clean(label); err == nil && !names.IsPlaceholder(label) {
		node.label = label
	}
	for _, other := range others {
		if !names.IsPlaceholder(other) {
			node.others = append(node.others, strings.Clone(names.Core(other)))
		}
	}
}

// declare keeps a protein even if it has no partner.
func (b *builder) declare(n int32) { b.nodes[n].used = b.isUsable[n] }

// unusable counts the row as dropped if one of its two names is no protein.
func (b *builder) unusable(nodes [2]int32) bool {
	for _, n := range nodes {
		if b.isUsable[n] {
			continue
		}
		if names.IsPlaceholder(b.nodes[n].key) {
			b.tally.Drop("rows with a placeholder for a name", 1)
		} else {
			b.tally.Drop(contaminants, 1)
		}
		return true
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
		b.rows[first]++
		b.pairs.Add(first, second, weight)
	}
}
