package metrics

import (
	"math"
	"slices"
)

// An offer is what a row gains by taking a column.
type offer struct {
	column int
	gain   float64
}

// bestMatching returns what each row gains in a one-to-one matching of the
// largest total gain. It is the Hungarian method on a sparse graph: rows enter
// one at a time, along the augmenting path that loses least at the current prices.
func bestMatching(offers [][]offer, columns int) []float64 {
	m := matching{offers: make([][]offer, len(offers)), gain: make([]float64, len(offers))}
	for row, own := range offers {
		stayUnmatched := offer{column: columns + row}
		if len(own) > 0 {
			m.offers[row] = append(slices.Clip(own), stayUnmatched)
		}
	}
	m.columns = slices.Repeat([]matchingColumn{{owner: -1, loss: math.Inf(1)}}, columns+len(offers))
	for row, own := range offers {
		if len(own) > 0 {
			m.enter(row)
		}
	}
	return m.gain
}

type matching struct {
	offers        [][]offer
	gain          []float64
	columns       []matchingColumn
	open, settled []int // the columns that the current search has reached
}

type matchingColumn struct {
	owner int
	price float64

	// The best path found so far ends with row moving here, from the column before.
	loss, gain  float64
	row, before int
	settled     bool
}

func (m *matching) enter(row int) {
	m.reach(row, -1, 0)
	last := m.settleNearest()
	for ; m.columns[last].owner >= 0; last = m.settleNearest() {
		taken := m.columns[last]
		m.reach(taken.owner, last, taken.loss+m.gain[taken.owner]-taken.price)
	}
	for at := last; at >= 0; at = m.columns[at].before {
		c := &m.columns[at]
		c.owner, m.gain[c.row] = c.row, c.gain
	}
	pathLoss := m.columns[last].loss
	for _, at := range append(m.settled, m.open...) {
		c := &m.columns[at]
		if c.settled {
			c.price += pathLoss - c.loss
		}
		c.loss, c.settled = math.Inf(1), false
	}
	m.open, m.settled = m.open[:0], m.settled[:0]
}

// reach extends the search by the offers of a row that gives up the column before.
func (m *matching) reach(row, before int, lost float64) {
	for _, o := range m.offers[row] {
		c := &m.columns[o.column]
		if loss := lost - o.gain + c.price; !c.settled && loss < c.loss {
			if math.IsInf(c.loss, 1) {
				m.open = append(m.open, o.column)
			}
			c.loss, c.gain, c.row, c.before = loss, o.gain, row, before
		}
	}
}

// settleNearest closes the open column of least loss, a free one if there is a tie.
func (m *matching) settleNearest() int {
	nearest := 0
	for i, at := range m.open {
		c, best := &m.columns[at], &m.columns[m.open[nearest]]
		if c.loss < best.loss || c.loss == best.loss && c.owner < 0 {
			nearest = i
		}
	}
	at := m.open[nearest]
	m.open, m.settled = slices.Delete(m.open, nearest, nearest+1), append(m.settled, at)
	m.columns[at].settled = true
	return at
}
