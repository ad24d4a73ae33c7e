package split

import (
	"fmt"
	"math"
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
	Folds    Kind = "folds"    // the same, in turn for all of them; it is written as the number of folds
	Sparse   Kind = "sparse"   // the share of each protein's interactions that is kept for training
	Proteins Kind = "proteins" // the share of the proteins whose interactions are all tested
	Classes  Kind = "classes"  // the same, and the share of the other interactions that is tested too
	Families Kind = "families" // the share of the proteins that is hidden with its homologues
	Baits    Kind = "baits"    // the share of the baits whose experiments are hidden
)

// maxFolds is far above the usual five or ten.
const maxFolds = 1000

var splitters = map[Kind]func(Source, float64, *rand.Rand) *Links{
	Random: holdOutEdges, Folds: holdOutEdges, Sparse: thin,
	Proteins: holdOutProteins, Classes: holdOutClasses, Families: holdOutFamilies, Baits: holdOutBaits,
}

// A Source is a network, with what some kinds of split need to know of it.
type Source struct {
	Network *interfaces.Sparse
	// Baits has a row for each observation of a prey by a bait.
	Baits *interfaces.PairTable
	// Family numbers each protein's family, below the number of proteins.
	Family []int32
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
		return Scheme{}, interfaces.Invalidf("%q is no split; write one like random:0.1, folds:5, sparse:0.25, baits:0.1, proteins:0.2, classes:0.2 or families:0.2", text)
	}
	if scheme.Kind == Folds {
		folds, err := strconv.Atoi(strings.TrimSpace(share))
		if err != nil || folds < 2 || folds > maxFolds {
			return Scheme{}, interfaces.Invalidf("the split %q needs from 2 to %d folds, as in folds:5", text, maxFolds)
		}
		return Scheme{Folds, 1 / float64(folds)}, nil
	}
	var err error
	scheme.Share, err = strconv.ParseFloat(strings.TrimSpace(share), 64)
	if valid := err == nil && scheme.Share > 0 && scheme.Share < 1; !valid {
		return Scheme{}, interfaces.Invalidf("the split %q needs a share above 0 and below 1, as in %s:0.2", text, scheme.Kind)
	}
	return scheme, nil
}

// String returns the text that [Parse] reads.
func (s Scheme) String() string {
	if s.Kind == Folds {
		return fmt.Sprintf("%s:%d", s.Kind, s.Folds())
	}
	return fmt.Sprintf("%s:%g", s.Kind, s.Share)
}

// Folds returns the number of splits that one random draw gives.
func (s Scheme) Folds() int {
	if s.Kind == Folds {
		return int(math.Round(1 / s.Share))
	}
	return 1
}

// TestOverTrain is the ratio of test to training interactions where those are
// drawn independently of each other, and otherwise 0.
func (s Scheme) TestOverTrain() float64 {
	if s.Kind == Random || s.Kind == Folds {
		return s.Share / (1 - s.Share)
	}
	return 0
}

// Apply is [Scheme.Fold] for a scheme that needs only the network.
func (s Scheme) Apply(network *interfaces.Sparse, rng *rand.Rand) (*Links, error) {
	return s.Fold(Source{Network: network}, 0, rng)
}

// Fold returns one of the splits, counted from 0, that rng's draw gives. It
// refuses one with nothing to train or test on.
func (s Scheme) Fold(source Source, fold int, rng *rand.Rand) (*Links, error) {
	var links *Links
	switch edges := source.Network.EdgeCount(); {
	case s.Kind == Baits && source.Baits == nil:
		return nil, interfaces.Invalidf("the split %s needs to know the baits; head the network's columns bait and prey, or list them with --baits", s)
	case s.Kind == Families && source.Family == nil:
		return nil, interfaces.Invalidf("the split %s needs to know the homologues; give --blast, or their groups with --families", s)
	case s.Kind == Folds:
		links = holdOutRange(source.Network, fold*edges/s.Folds(), (fold+1)*edges/s.Folds(), rng)
	default:
		links = splitters[s.Kind](source, s.Share, rng)
	}
	if train, test := links.Train.EdgeCount(), links.Test.EdgeCount(); train == 0 || test == 0 {
		return nil, interfaces.Invalidf("the split %s of %d interactions leaves %d to train on and %d to test; use another share or a larger network",
			s, source.Network.EdgeCount(), train, test)
	}
	return links, nil
}
