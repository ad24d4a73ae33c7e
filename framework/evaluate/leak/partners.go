package leak

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// mostWitnesses bounds the work for a hub.
const mostWitnesses = 16

// throughPartners scores a pair by how similar each protein is to the other's partners. Rows of
// the adjacency matrix, and all that is made from them, leak in this way: two proteins that
// interact are not alike, but two with a common partner are.
func throughPartners(name string, similarity func(interfaces.Pair) float64, whole *interfaces.Sparse) view {
	return byPair(name+" with the other protein's partners", func(pair interfaces.Pair) float64 {
		var sum, squares float64
		for _, ends := range [][2]int32{{pair.A, pair.B}, {pair.B, pair.A}} {
			protein, other := ends[0], ends[1]
			for _, witness := range witnesses(whole, protein, other) {
				// This is the cosine of the two adjacency rows, if the pair interacts.
				weight := 1 / math.Sqrt(float64(whole.Degree(protein)*whole.Degree(witness)))
				if value := similarity(interfaces.Pair{A: protein, B: witness}); !math.IsNaN(value) {
					sum, squares = sum+weight*value, squares+weight*weight
				}
			}
		}
		return sum / math.Sqrt(squares)
	})
}

// witnesses returns partners of other that nothing but other could connect to the protein in two steps.
func witnesses(whole *interfaces.Sparse, protein, other int32) (found []int32) {
	isCommon := func(partner int32) bool { return partner != other && whole.Has(protein, partner) }
	for _, witness := range whole.Neighbors(other) {
		if witness != protein && !whole.Has(protein, witness) && !slices.ContainsFunc(whole.Neighbors(witness), isCommon) {
			if found = append(found, witness); len(found) == mostWitnesses {
				break
			}
		}
	}
	return found
}
