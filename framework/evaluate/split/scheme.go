package split

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// Kind is a way of hiding interactions.
type Kind string

// The kinds of split, and what their share means.
const (
	Random   Kind = "random"   // the share of the interactions that is tested
	Sparse   Kind = "sparse"   // the share of each protein's interactions that is kept for training
	Proteins Kind = "proteins" // the share of the proteins whose interactions are all tested
)

var splitters = map[Kind]func(*interfaces.Sparse, float64, *rand.Rand) *Links{
	Random: holdOutEdges, Sparse: thin, Proteins: holdOutProteins,
}

// A Scheme says how to split a network.
type Scheme struct {
	Kind  Kind
	Share float64
}

// Parse reads a scheme such as "random:0.1".
func Parse(text string) (Scheme, error) {
	kind, share, _ := strings.Cut(text, ":")
	scheme := Scheme{Kind: Kind(strings.ToLower(strings.TrimSpace(kind)))}
	if splitters[scheme.Kind] == nil {
		return Scheme{}, interfaces.Invalidf("%q is no split; write one like random:0.1, sparse:0.25 or proteins:0.2", text)
	}
	var err error
	scheme.Share, err = strconv.ParseFloat(strings.TrimSpace(share), 64)
	if valid := err == nil && scheme.Share > 0 && scheme.Share < 1; !valid {
		return Scheme{}, interfaces.Invalidf("the split %q needs a share above 0 and below 1, as in %s:0.2", text, scheme.Kind)
	}
	return scheme, nil
}

// String returns the text that [Parse] reads.
func (s Scheme) String() string { return fmt.Sprintf("%s:%g", s.Kind, s.Share) }

// Apply splits the network. It refuses a split with nothing to train or test on.
func (s Scheme) Apply(network *interfaces.Sparse, rng *rand.Rand) (*Links, error) {
	links := splitters[s.Kind](network, s.Share, rng)
	if train, test := links.Train.EdgeCount(), links.Test.EdgeCount(); train == 0 || test == 0 {
		return nil, interfaces.Invalidf("the split %s of %d interactions leaves %d to train on and %d to test; use another share or a larger network",
			s, network.EdgeCount(), train, test)
	}
	return links, nil
}
