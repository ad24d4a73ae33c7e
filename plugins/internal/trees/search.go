package trees

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// search gives each node of a level its best split in each panel. Threads share a
// large node's rows, and the last to finish a panel joins their histograms.
func (g *grower) search(ctx context.Context, rows []int32, level []siblings, limits limits) error {
	byPanel := make([][]func(), len(g.data.panels))
	most := g.crew.size // pieces of a node
	if len(byPanel)%g.crew.size == 0 {
		most = 1
	}
	var borrowed []histograms
	for _, twins := range level {
		n, panels := twins.smaller, len(g.data.panels)
		pieces := make([]histograms, max(min(most, (n.end-n.start)/rowsPerTask), 1))
		for i := range pieces {
			pieces[i] = g.takeHistograms()
		}
		n.histograms, n.candidates, borrowed = pieces[0], make([]split, panels), append(borrowed, pieces[1:]...)
		if twins.larger != nil {
			twins.larger.candidates = make([]split, panels)
		}
		for panel := range panels {
			var filled atomic.Int64
			for i, piece := range pieces {
				start, end := n.start+i*(n.end-n.start)/len(pieces), n.start+(i+1)*(n.end-n.start)/len(pieces)
				byPanel[panel] = append(byPanel[panel], func() {
					g.fill(g.panelOf(piece, panel), panel, rows, start, end)
					if int(filled.Add(1)) == len(pieces) {
						g.searchPanel(twins, pieces[1:], panel, limits)
					}
				})
			}
		}
	}
	tasks := slices.Concat(byPanel...)
	err := g.crew.each(ctx, len(tasks), func(i int) { tasks[i]() })
	g.spare = append(g.spare, borrowed...)
	return err
}

func (g *grower) panelOf(h histograms, panel int) histograms {
	return h[panel*len(g.targets):][:len(g.targets)]
}

func (g *grower) fill(own histograms, panel int, rows []int32, start, end int) {
	clear(own)
	for target := range own {
		simd.FillHistograms(&own[target], g.data.panels[panel], rows[start:end], g.gathered[target][start:end])
	}
}

func (g *grower) takeHistograms() histograms {
	if len(g.spare) == 0 {
		return make(histograms, len(g.data.panels)*len(g.targets))
	}
	last := g.spare[len(g.spare)-1]
	g.spare = g.spare[:len(g.spare)-1]
	return last
}

// searchPanel adds the other pieces to the smaller sibling's histograms, and finds
// both siblings' best splits among one panel's features.
func (g *grower) searchPanel(twins siblings, pieces []histograms, panel int, limits limits) {
	own := g.panelOf(twins.smaller.histograms, panel)
	for _, piece := range pieces {
		own.add(g.panelOf(piece, panel))
	}
	twins.smaller.candidates[panel] = g.bestSplit(own, panel, limits)
	if twins.larger == nil {
		return
	}
	inherited := g.panelOf(twins.larger.histograms, panel)
	for target := range own {
		simd.SubtractHistograms(&inherited[target], &own[target])
	}
	twins.larger.candidates[panel] = g.bestSplit(inherited, panel, limits)
}

func (h histograms) add(other histograms) {
	for i := range h {
		for lane := range simd.PanelWidth {
			for bin, sum := range &other[i][lane] {
				h[i][lane][bin] += sum
			}
		}
	}
}

func (g *grower) bestSplit(targets histograms, panel int, limits limits) split {
	var unsplit float32
	for target := range targets {
		var total int64
		for _, sum := range &targets[target][0] {
			total += sum
		}
		if int32(total)/2 < limits.childWeight {
			return split{}
		}
		unsplit += simd.SideGain(total, limits.lambda)
	}
	// The margin keeps rounding from splitting a node whose rows all agree.
	best := split{gain: unsplit * (1 + 1e-6)}
	for lane := range min(simd.PanelWidth, g.data.dim-panel*simd.PanelWidth) {
		feature := panel*simd.PanelWidth + lane
		if limits.columns != nil && !limits.columns[feature] {
			continue
		}
		var gains [simd.Bins]float32
		var top float32
		for target := range targets {
			top = simd.SplitGains(&gains, &targets[target][lane], limits.lambda, limits.childWeight)
		}
		if top > best.gain {
			best = split{feature, middleOfGap(&gains, top, &targets[0][lane]), top}
		}
	}
	if best.bin == 0 {
		return split{}
	}
	best.gain -= unsplit
	return best
}

// middleOfGap returns the first bin to the right of the split with the top gain,
// giving half of the empty bins that follow it to each side.
func middleOfGap(gains *[simd.Bins]float32, top float32, histogram *simd.Histogram) int {
	first := 1
	for gains[first-1] != top {
		first++
	}
	last := first
	for histogram[last] == 0 {
		last++
	}
	return (first + last) / 2
}
