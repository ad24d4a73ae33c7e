package stack

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/perceptron"
)

// A column is a score of pairs. Unlike a matrix, it may have a direction.
type column interface {
	Rows(ctx context.Context, block interfaces.Block, dst []float64) error
	Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error
}

// A table holds the features of all pairs in one network. A pair's row has its
// columns, then the traits of its better-connected protein, then the other's.
// Columns with a direction start from that first protein too, so a pair has the
// same row either way round.
type table struct {
	network *interfaces.Sparse
	columns []column
	// mirror gives the column that holds each column's value for the reversed pair.
	mirror []int
	// traits holds the features of single proteins.
	traits [][]float32
	// hard lists the columns whose walks lead to pairs that look like interactions.
	hard []int
	// lookalikes are kept for the evidence: those by partners, then those of each side.
	lookalikes []arcs

	reaches *sync.Pool
	owned   []interfaces.Matrix
}

func (t *table) width() int { return perceptron.Width(len(t.columns) + 2*len(t.traits[0])) }

// add appends a symmetric column.
func (t *table) add(c column) {
	t.mirror, t.columns = append(t.mirror, len(t.columns)), append(t.columns, c)
}

// addWalk appends a walk that is its own reverse.
func (t *table) addWalk(steps ...step) { t.add(newWalkScores(steps, t.reaches)) }

// addBothWays appends a walk and its reverse.
func (t *table) addBothWays(steps ...step) {
	t.addWalk(steps...)
	t.addWalk(walk(steps).reversed()...)
	slices.Reverse(t.mirror[len(t.mirror)-2:])
}

// markHard has negatives drawn along the walk that was added last.
func (t *table) markHard() { t.hard = append(t.hard, len(t.columns)-1) }

// addTrait appends a feature of single proteins.
func (t *table) addTrait(values []float64) {
	for x, value := range values {
		t.traits[x] = append(t.traits[x], float32(value))
	}
}

// addPartnerTrait appends a trait that means nothing without partners. An
// isolated protein gets the median of the least connected ones.
func (t *table) addPartnerTrait(values []float64) {
	var lowest []float64
	least := math.MaxInt
	for x, value := range values {
		switch k := t.network.Degree(int32(x)); {
		case k == least:
			lowest = append(lowest, value)
		case k > 0 && k < least:
			least, lowest = k, append(lowest[:0], value)
		}
	}
	slices.Sort(lowest)
	values = slices.Clone(values)
	for x := range values {
		if t.network.Degree(int32(x)) == 0 && len(lowest) > 0 {
			values[x] = lowest[len(lowest)/2]
		}
	}
	t.addTrait(values)
}

// setTraits completes the row of a pair whose better-connected protein is first.
func (t *table) setTraits(row []float32, pair interfaces.Pair) {
	rest := row[len(t.columns):]
	rest = rest[copy(rest, t.traits[pair.A]):]
	clear(rest[copy(rest, t.traits[pair.B]):])
}

// fill writes the rows of pairs that are in the order of [byHub].
func (t *table) fill(ctx context.Context, pairs []interfaces.Pair, rows []float32) error {
	width, values := t.width(), make([]float64, len(pairs))
	for j, c := range t.columns {
		if err := c.Entries(ctx, pairs, values); err != nil {
			return err
		}
		for i, value := range values {
			rows[i*width+j] = float32(value)
		}
	}
	for i, pair := range pairs {
		t.setTraits(rows[i*width:][:width], pair)
	}
	return nil
}

func (t *table) close() error {
	var err error
	for _, m := range t.owned {
		err = errors.Join(err, m.Close())
	}
	return err
}
