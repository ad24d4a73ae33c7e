package networks

import (
	"math"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// AcrossSpecies is what the rows of two species are counted as.
const AcrossSpecies = "rows across species"

const otherSpecies = "rows of other species"

// A builder gathers the interactions of any format into a [Network].
type builder struct {
	Options
	tally  *tally.Sheet
	prefix string // see [format.prefix]
	scored bool   // the file has a place for scores
	// isConfidence says that the scores are known to run upwards from 0, which means no interaction.
	isConfidence bool
	isUnheaded   bool // no heading says what the scores are

	nodes []node
	// These are indexed like nodes, and kept apart since every row reads them.
	isUsable []bool // the name is a protein's
	rows     []int  // the kept rows in which it is the lower-numbered node

	pairs PairSet
	observations

	// Two species may use one key. Rows come in runs of one species, and often of
	// one first protein, so the last answers are kept at hand.
	byTaxon   map[string]*keys
	byKey     *keys // of lastTaxon
	lastTaxon string
	lastKey   string
	lastNode  int32
	keyCount  int

	isoforms, groups, floats int
	zero, low, unrated       int
}

// A node is one protein of the file, or a name that stands for none.
type node struct {
	key, label, taxon string
	others            []string
	self              int  // its self-pairs
	used              bool // in a pair, or declared on its own
	lost              bool // in a row that its score ruled out
}

func newBuilder(o Options, sheet *tally.Sheet) *builder {
	return &builder{Options: o, tally: sheet, byTaxon: map[string]*keys{}}
}

// node returns the protein with a key, as it is written on one side of a row.
func (b *builder) node(side int, key, taxon string) (n int32, isNew bool, err error) {
	if b.byKey == nil || taxon != b.lastTaxon {
		if b.byTaxon[taxon] == nil {
			b.byTaxon[taxon] = newKeys()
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
	name, group := clean, names.Group(clean)
	switch {
	case group != nil:
		name = group[0]
		b.groups++
	case names.Fold(name) != name:
		name = names.Fold(name)
		b.isoforms++
	case table.WithoutPointZero(name) != name:
		name = table.WithoutPointZero(name)
		b.floats++
	}
	if name != key {
		if n, _, err = b.node(1, name, taxon); err == nil && group != nil {
			b.describe(n, "", group[1:])
		}
		return n, err
	}
	b.nodes, b.rows = append(b.nodes, node{key: name, taxon: taxon}), append(b.rows, 0)
	b.isUsable = append(b.isUsable, !names.IsPlaceholder(name) && !names.IsContaminant(name) && !isOtherNode(name))
	return int32(len(b.nodes) - 1), nil
}

// isOtherNode knows the names that OmniPath, Complex Portal and ChEBI give to what is no protein.
var isOtherNode = like(`^(COMPLEX:|C[Hh]EBI:|CPX-\d+$)`)

// describe gives a protein its label and further names.
func (b *builder) describe(n int32, label string, others []string) {
	node := &b.nodes[n]
	if label, err := names.Clean(label); err == nil && !names.IsPlaceholder(label) {
		node.label = label
	}
	for _, other := range others {
		if !names.IsPlaceholder(other) {
			node.others = append(node.others, strings.Clone(names.Core(strings.TrimSpace(other))))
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
		switch name := b.nodes[n].key; {
		case names.IsPlaceholder(name):
			b.tally.Drop("rows with a placeholder for a name", 1)
		case isOtherNode(name):
			b.tally.Drop(notProteins, 1)
		default:
			b.tally.Drop(contaminants, 1)
		}
		return true
	}
	return false
}

// add adds a row, and reports whether it was kept. Its score is NaN if it has none.
func (b *builder) add(first, second int32, score float64) bool {
	switch {
	case first == second:
		b.nodes[first].self++
		return false
	case score == 0 && b.isConfidence && !b.SmallerIsBetter:
		b.zero++
	case score < b.MinScore && b.MinScore > 0:
		b.low++
	case math.IsNaN(score) && b.scored && b.MinScore > 0:
		b.unrated++
	default:
		if math.IsNaN(score) {
			score = unrated
		} else if b.SmallerIsBetter {
			score = -score // so that the best of a repeated pair is still the largest
		}
		b.rows[min(first, second)]++
		b.pairs.Add(first, second, score)
		return true
	}
	if score == 0 {
		b.nodes[first].lost, b.nodes[second].lost = true, true
	}
	return false
}

// addNegative keeps a pair that is marked as no interaction, and its proteins.
func (b *builder) addNegative(pair interfaces.Pair) {
	b.negatives = append(b.negatives, pair)
	b.declare(pair.A)
	b.declare(pair.B)
}
