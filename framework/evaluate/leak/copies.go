package leak

import "github.com/ppilab/ppilab/interfaces"

// Copied returns the share of the hidden interactions that an input of pairs lists, if it is a
// part of the answer: it lists many of them and hardly another pair, as an earlier release or a
// confident subset does. An independent assay reports many pairs that the network lacks.
// It returns 0 for any other input.
func (t Task) Copied(data *interfaces.Dataset, in interfaces.Input) (share float64) {
	const leastCount, leastShare, leastPrecision = 30, 0.1, 0.95
	var pairs []interfaces.Pair
	switch {
	case in.OfNetwork() || t.complexes != nil:
	case data.Tables[in] != nil:
		pairs = data.Tables[in].Pairs
	case data.Pairs[in] != nil:
		for edge := range data.Pairs[in].Edges() {
			pairs = append(pairs, edge.Pair)
		}
	}
	var hidden, others float64
	for row, pair := range pairs {
		switch {
		case row > 0 && pair == pairs[row-1]: // another origin of the same pair
		case t.Hidden.Has(pair.A, pair.B):
			hidden++
		case !t.Network.Has(pair.A, pair.B):
			others++
		}
	}
	if share = hidden / float64(t.Hidden.EdgeCount()); hidden < leastCount || share < leastShare || hidden < leastPrecision*(hidden+others) {
		return 0
	}
	return share
}
