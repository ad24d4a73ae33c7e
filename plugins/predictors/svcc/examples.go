package svcc

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const (
	randomClass = iota
	complexClass
	middleClass
)

// fewestKnown gives each of the five folds that calibrate an SVC one complex.
const fewestKnown = 5

// examples are labelled sets, those of the middle class last.
type examples struct {
	sets    [][]int32
	classes []int
}

func (e *examples) add(members []int32, class int) {
	e.sets, e.classes = append(e.sets, members), append(e.classes, class)
}

// upTo returns the examples of the first two classes, or of all three.
func (e examples) upTo(classes int) examples {
	if end := slices.Index(e.classes, classes); end >= 0 {
		return examples{e.sets[:end], e.classes[:end]}
	}
	return e
}

// known returns the complexes to train on.
func (p *Predictor) known(data *interfaces.Dataset) ([]interfaces.Complex, error) {
	known := sets.Distinct(data.Complexes, p.MinSize)
	if len(known) < fewestKnown {
		return nil, interfaces.Invalidf("learning needs at least %d known complexes that have %d or more proteins "+
			"in the network, and there are %d; cocomplex needs none", fewestKnown, p.MinSize, len(known))
	}
	if small := len(sets.Distinct(data.Complexes, 0)) - len(known); small > 0 {
		p.Notef("%d known complexes with fewer than %d proteins are not trained on", small, p.MinSize)
	}
	return known, nil
}

// examples sets the known complexes against equally large random sets of the
// given proteins, which it shuffles.
func (p *Predictor) examples(ctx context.Context, data *interfaces.Dataset, known []interfaces.Complex, proteins []int32) (examples, error) {
	var e examples
	rng := p.Rand(0)
	for _, c := range known {
		e.add(c.Members, complexClass)
		size := min(len(c.Members), len(proteins))
		for range p.Negatives {
			for i := range size {
				j := i + rng.IntN(len(proteins)-i)
				proteins[i], proteins[j] = proteins[j], proteins[i]
			}
			e.add(slices.Sorted(slices.Values(proteins[:size])), randomClass)
		}
	}
	if !p.needsMiddle() {
		return e, nil
	}
	err := p.addMiddle(ctx, data, known, &e)
	return e, err
}

// addMiddle adds the sets of another predictor that match no known complex.
func (p *Predictor) addMiddle(ctx context.Context, data *interfaces.Dataset, known []interfaces.Complex, e *examples) error {
	prediction, err := p.Middle.Predict(ctx, data)
	if err != nil {
		return err
	}
	if prediction.Links != nil {
		prediction.Links.Close()
		return interfaces.Invalidf("the part middle must predict complexes, as coach does, and not links")
	}
	index := metrics.NewComplexIndex(known)
	for _, c := range sets.Distinct(prediction.Complexes, p.MinSize) {
		if best, _ := index.BestMatch(c.Members); !best.Matches() {
			e.add(c.Members, middleClass)
		}
	}
	if !slices.Contains(e.classes, middleClass) {
		p.Notef("the middle predictor finds no set that is not known, so two classes are learned")
	}
	return nil
}
