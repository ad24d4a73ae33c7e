package trees

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// MaxDepth is the depth of the deepest tree that grows on histograms.
const MaxDepth = 8

// limits stop a tree's growth. Weights and gains are in the units of the targets.
type limits struct {
	depth       int
	splitRows   int // a node with fewer rows is a leaf
	childWeight int32
	lambda      float32
	gain        float32
	columns     []bool // the features that may be used; nil for all
}

// A grower grows trees on histograms, level by level. A split maximises
// Σ G²/(H+λ) over its two sides and all targets, where G and H are the sums of
// the rows' gradients and weights.
type grower struct {
	crew *crew
	data *binned
	// targets holds, for each target and row, a gradient and a weight as in
	// simd.Histogram. Whole numbers sum exactly, in any order.
	targets       [][]int64
	gathered      [][]int64 // targets, in the order of the nodes' rows
	rows, scratch []int32
	leaves        [][simd.BlockRows]uint8 // each row's leaf in the last tree routed
	parts         [][simd.Bins]pair       // sums over each task's rows
	drawn         []int                   // how many of each task's rows are drawn
	spare         []histograms
}

// histograms holds a node's histograms by panel, then target.
type histograms [][simd.PanelWidth]simd.Histogram

type node struct {
	start, end  int // its stretch of the tree's rows
	histograms  histograms
	candidates  []split // the best of each panel
	split       split
	left, right *node
}

type split struct {
	feature, bin int // rows in this bin or above go right
	gain         float32
}

// siblings are nodes of which only the smaller needs its rows read: the larger
// inherits the parent's histograms and subtracts.
type siblings struct{ smaller, larger *node }

// newGrower bins x. The caller dismisses the grower's crew.
func newGrower(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, targets, depth int) (*grower, error) {
	const histogramBytes = 8 * len(simd.Histogram{})
	columns := float64(x.Dim + simd.PanelWidth)
	bytes := float64(x.Rows)*(2*columns+16*float64(targets)+24) + columns*float64(targets*histogramBytes<<(depth-1))
	if err := env.CheckMemory(bytes, "growing trees", "use fewer rows or columns, or a lower max_depth"); err != nil {
		return nil, err
	}
	data, err := newBinned(ctx, env, x)
	if err != nil {
		return nil, err
	}
	g := &grower{crew: newCrew(env), data: data, rows: make([]int32, x.Rows), scratch: make([]int32, x.Rows)}
	g.leaves = make([][simd.BlockRows]uint8, blocksOf(x.Rows))
	g.parts = make([][simd.Bins]pair, (x.Rows+rowsPerTask-1)/rowsPerTask)
	g.drawn = make([]int, len(g.parts))
	for range targets {
		g.targets, g.gathered = append(g.targets, make([]int64, x.Rows)), append(g.gathered, make([]int64, x.Rows))
	}
	return g, nil
}

// grow returns the root of a tree for the result of [grower.drawnRows].
func (g *grower) grow(ctx context.Context, rows []int32, limits limits) (*node, error) {
	root := &node{end: len(rows)}
	for depth, level := 1, []siblings{{smaller: root}}; len(level) > 0; depth++ {
		parents, err := g.chooseSplits(ctx, rows, level, limits)
		if err != nil {
			return nil, err
		}
		if depth == limits.depth {
			for _, parent := range parents {
				g.spare = append(g.spare, parent.histograms)
			}
			break
		}
		level = make([]siblings, len(parents))
		if err := g.crew.each(ctx, len(parents), func(i int) { level[i] = g.divide(rows, parents[i]) }); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// chooseSplits gives children to the nodes of a level that gain from a split,
// and returns those nodes.
func (g *grower) chooseSplits(ctx context.Context, rows []int32, level []siblings, limits limits) (parents []*node, err error) {
	if err := g.search(ctx, rows, level, limits); err != nil {
		return nil, err
	}
	var nodes []*node
	for _, twins := range level {
		if nodes = append(nodes, twins.smaller); twins.larger != nil {
			nodes = append(nodes, twins.larger)
		}
	}
	for _, n := range nodes {
		for _, candidate := range n.candidates {
			if candidate.gain > n.split.gain {
				n.split = candidate
			}
		}
		if n.split.gain > limits.gain && n.end-n.start >= limits.splitRows {
			n.left, n.right = &node{}, &node{}
			parents = append(parents, n)
		} else {
			g.spare = append(g.spare, n.histograms)
		}
	}
	return parents, nil
}

// divide shares a node's rows between its children, keeping their order.
func (g *grower) divide(rows []int32, parent *node) siblings {
	own, moved := rows[parent.start:parent.end], g.scratch[parent.start:parent.end]
	column, bin := g.data.column(parent.split.feature), parent.split.bin-128
	left := 0
	for i, row := range own {
		own[left], moved[i-left] = row, row
		left -= (int(column[row]) - bin) >> 63
	}
	copy(own[left:], moved)
	*parent.left = node{start: parent.start, end: parent.start + left}
	*parent.right = node{start: parent.start + left, end: parent.end}
	twins := siblings{parent.left, parent.right}
	if 2*left > len(own) {
		twins = siblings{parent.right, parent.left}
	}
	twins.larger.histograms = parent.histograms
	g.gather(rows, twins.smaller)
	return twins
}

func (g *grower) gather(rows []int32, n *node) {
	for target, values := range g.targets {
		gathered := g.gathered[target][n.start:n.end]
		for i, row := range rows[n.start:n.end] {
			gathered[i] = values[row]
		}
	}
}

// walk calls visit with each inner node and its fork, parents first. The leftmost
// leaf below n has the number first.
func (n *node) walk(first int, visit func(*node, simd.Fork)) {
	if n.left == nil {
		return
	}
	middle := first + n.left.leaves()
	visit(n, simd.Fork{Feature: int32(n.split.feature), Bin: int8(n.split.bin - 128), From: uint8(first), To: uint8(middle)})
	n.left.walk(first, visit)
	n.right.walk(middle, visit)
}

func (n *node) leaves() int {
	if n.left == nil {
		return 1
	}
	return n.left.leaves() + n.right.leaves()
}

func (n *node) forks() (forks []simd.Fork) {
	n.walk(0, func(_ *node, fork simd.Fork) { forks = append(forks, fork) })
	return forks
}
