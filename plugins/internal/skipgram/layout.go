package skipgram

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/alias"
)

const (
	// maxParts is a power of two, and the most threads that training can use.
	maxParts = 16
	// minPartSize keeps a batch from being the same few rows over and over.
	minPartSize = 64
	noisePower  = 0.75
)

// A layout deals the proteins into parts, each a run of rows in the tables.
type layout struct {
	places []place // by protein
	parts  []part
}

type place struct{ row, part int32 }

type part struct {
	firstRow int32
	noise    alias.Table
	// weight is the part's share of the noise over an even share. It makes up for
	// each part being asked for negatives equally often.
	weight float64
	// topShare is the share of the part's occurrences that its commonest protein has.
	topShare float64
}

func newLayout(frequency []float64) layout {
	var order []int32
	for protein, f := range frequency {
		if f > 0 {
			order = append(order, int32(protein))
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(frequency[b], frequency[a]) })
	count := maxParts
	for count > 1 && count*minPartSize > len(order) {
		count /= 2
	}

	// The next protein joins the part with least work, so blocks take equal times.
	members, work := make([][]int32, count), make([]float64, count)
	for _, protein := range order {
		p := slices.Index(work, slices.Min(work))
		members[p] = append(members[p], protein)
		work[p] += frequency[protein]
	}

	l := layout{places: make([]place, len(frequency))}
	row, total := int32(0), 0.0
	for p, proteins := range members {
		if len(proteins) == 0 {
			continue // no protein occurs, so nothing is trained
		}
		next, noise := part{firstRow: row, topShare: frequency[proteins[0]] / work[p]}, make([]float64, len(proteins))
		for k, protein := range proteins {
			l.places[protein] = place{row, int32(p)}
			noise[k] = math.Pow(frequency[protein], noisePower)
			next.weight += noise[k]
			row++
		}
		next.noise = alias.New(noise)
		l.parts, total = append(l.parts, next), total+next.weight
	}
	for p := range l.parts {
		l.parts[p].weight *= float64(count) / total
	}
	for protein, f := range frequency {
		if f <= 0 {
			l.places[protein].row = row
			row++
		}
	}
	return l
}

// draw appends the rows of count negatives.
func (p *part) draw(rows []int32, count int, rng *rand.Rand) []int32 {
	for range count {
		rows = append(rows, p.firstRow+p.noise.Pick(rng.Uint64()))
	}
	return rows
}

// Pairs collects training pairs, and sorts them into blocks as they come.
type Pairs struct {
	places []place
	blocks blocks
}

// Add records that the protein occurs with each of the contexts.
func (p *Pairs) Add(protein int32, contexts ...int32) {
	x := p.places[protein]
	byPart := &p.blocks[x.part]
	for _, context := range contexts {
		y := p.places[context]
		byPart[y.part] = append(byPart[y.part], [2]int32{x.row, y.row})
	}
}

// blocks holds pairs of rows by the parts of the two.
type blocks [maxParts][maxParts][][2]int32

// take moves the pairs of from into b.
func (b *blocks) take(from *blocks) {
	for i := range b {
		for j := range b[i] {
			b[i][j] = append(b[i][j], from[i][j]...)
		}
	}
	from.reset()
}

func (b *blocks) reset() {
	for i := range b {
		for j, block := range b[i] {
			b[i][j] = block[:0]
		}
	}
}
