package stack

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/screen"
)

// A growth is the way in which a map gains interactions, which the rounds imitate.
type growth struct {
	kind string
	// baits says who saw each interaction. It is nil unless the map is a screen.
	baits  *interfaces.PairTable
	isBait []bool
	// guessed says that the baits come from the network's shape.
	guessed bool
}

// The kinds of growth, as the parameter names them.
const (
	automatic = "auto"
	// byEdges is for a network that shows no sign of a partial screen.
	byEdges = "edges"
	// byBaits is for pull-downs, which grow by new baits.
	byBaits = "baits"
	// mixed is for binary screens and for curated collections. Both test the same
	// baits again, and so grow by single interactions more than by new baits.
	mixed = "mixed"
)

const (
	// leastTriangleRatio parts two-hybrid screens, which had 0.45 to 0.87, from pull-downs, with 0.9 to 1.24.
	// Taking pull-downs for a binary screen is the milder mistake.
	leastTriangleRatio = 0.93
	// leastGain parts curated collections, which had up to 0.056, from partial pull-down screens.
	leastGain = 0.075
	// leastBinaryGain is higher, since complementary proteins divide any binary network a little.
	leastBinaryGain = 0.11
	// leastSparseGain is for fewer than sparseDegree partners a protein, since a tree can always be divided in two.
	leastSparseGain, sparseDegree = 0.15, 4
	// leastStudies make a collection. One screen may be published in a few papers.
	leastStudies = 10
)

// growthOf decides how the data's network grows, and tells the user of a screen.
func (s *Stack) growthOf(ctx context.Context, data *interfaces.Dataset) (growth, error) {
	if s.Growth == byEdges {
		return growth{kind: byEdges}, nil
	}
	source, rng := split.SourceOf(data), s.Rand(shapeStream)
	g, gain := growth{kind: s.Growth, baits: source.Baits, guessed: source.KnownBaits() == 0}, math.Inf(1)
	if g.guessed {
		division, err := screen.Divide(ctx, s.Env, data.Network, rng)
		if err != nil {
			return g, err
		}
		if gain = division.Gain; s.Growth == automatic && gain < leastGainOf(data.Network) {
			return growth{kind: byEdges}, nil
		}
		g.baits = division.Baits(data.Network, rng)
	}
	g.isBait = make([]bool, len(data.Proteins))
	for _, row := range g.baits.Pairs {
		g.isBait[row.A] = g.isBait[row.A] || data.Network.Has(row.A, row.B)
	}
	switch {
	case s.Growth != automatic:
		return g, nil
	case isCollection(data):
		g.kind = mixed
		return g, nil
	case data.Tables[interfaces.Purifications] != nil, screen.TriangleRatio(data.Network, g.isBait, rng) >= leastTriangleRatio:
		g.kind = byBaits
	case gain >= leastBinaryGain:
		g.kind = mixed
	default:
		return growth{kind: byEdges}, nil
	}
	s.noteScreen(g)
	return g, nil
}

func isSparse(network *interfaces.Sparse) bool {
	return len(network.Index) < sparseDegree*connected(network)
}

func leastGainOf(network *interfaces.Sparse) float64 {
	if isSparse(network) {
		return leastSparseGain
	}
	return leastGain
}

func isCollection(data *interfaces.Dataset) bool {
	studies := data.Tables[interfaces.Studies]
	return studies != nil && studies.Column(studyColumn) != nil && len(studies.Column(studyColumn).Labels) >= leastStudies
}

func (s *Stack) noteScreen(g growth) {
	assay := map[string]string{byBaits: "pull-down", mixed: "binary"}[g.kind]
	if !g.guessed {
		remedy := map[string]string{mixed: "; if these are pull-downs, set stack.growth=baits"}[g.kind]
		s.Notef("it is taken for a %s screen of %d baits (stack.growth=%s)%s", assay, count(g.isBait), g.kind, remedy)
		return
	}
	s.Notef("the network has the shape of a %s screen of about %d baits (stack.growth=%s); if you know them, give --baits FILE", assay, count(g.isBait), g.kind)
}

// untested reports whether no experiment could have found the pair.
func (g growth) untested(pair interfaces.Pair) bool {
	return g.kind == byBaits && !g.isBait[pair.A] && !g.isBait[pair.B]
}

// baitsAreRarelyPreys reports whether hiding a bait mostly removes it from the network, as
// in a screen of one species' proteins against another's. Then little is left to learn from.
func (g growth) baitsAreRarelyPreys() bool {
	const leastShare = 0.1
	found := make([]bool, len(g.isBait))
	for _, row := range g.baits.Pairs {
		found[row.B] = g.isBait[row.B]
	}
	return float64(count(found)) < leastShare*float64(count(g.isBait))
}

func count(marked []bool) int {
	return len(slices.DeleteFunc(slices.Clone(marked), func(is bool) bool { return !is }))
}

// connected returns the number of proteins that have a partner.
func connected(network *interfaces.Sparse) (proteins int) {
	for x := range int32(network.Size()) {
		proteins += min(network.Degree(x), 1)
	}
	return proteins
}
