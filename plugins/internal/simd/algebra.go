package simd

//go:generate go run ./gen/algebra -out algebra_amd64.s -stubs algebra_amd64.go -pkg simd

// MultiplyTile, SparseRows.Multiply and FourDots add their products one by one,
// in order, so they give the same bits for the same sum.

// The shape of the tile that [MultiplyTile] computes.
const (
	TileRows    = 6
	TileColumns = 8
)

// TilesAtOnce is how many tiles side by side [MultiplyTile] should be given.
func TilesAtOnce() int {
	if useWide {
		return 2
	}
	return 1
}

// MultiplyTile stores a·b in the tile at the start of c, whose rows are stride
// apart, or adds it to the tile. The factors are packed: a holds one column
// after another, and b one row after another. If further panels follow in b,
// their tiles follow to the right.
func MultiplyTile(c []float64, stride int, a, b []float64, add bool) {
	depth := len(a) / TileRows
	for panel := depth * TileColumns; len(b) > 0; {
		tiles := 1
		if useWide && len(b) > panel {
			tiles = 2
		}
		_, _ = c[(TileRows-1)*stride+tiles*TileColumns-1], b[tiles*panel-1]
		switch {
		case tiles == 2:
			multiplyTileAVX512(&c[0], stride, &a[0], &b[0], depth, add)
		case useVector:
			multiplyTileAVX2(&c[0], stride, &a[0], &b[0], depth, add)
		case useNEON:
			multiplyTileNEON(&c[0], stride, &a[0], &b[0], depth, add)
		default:
			multiplyTilePortable(c, stride, a, b, add)
		}
		b, c = b[tiles*panel:], c[tiles*TileColumns:]
	}
}

func multiplyTilePortable(c []float64, stride int, a, b []float64, add bool) {
	for i := range TileRows {
		row := (*[TileColumns]float64)(c[i*stride:])
		if !add {
			clear(row[:])
		}
		s0, s1, s2, s3, s4, s5, s6, s7 := row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7]
		for k := range len(a) / TileRows {
			x, y := a[k*TileRows+i], (*[TileColumns]float64)(b[k*TileColumns:])
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
		}
		*row = [TileColumns]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

// SparseRows are consecutive rows of a sparse matrix. Row r has the entries from
// Start[r] up to Start[r+1], in the columns that Index gives in rising order.
type SparseRows struct {
	Start []int
	Index []int32
	Value []float64
}

// Multiply replaces dst by scale·m·x + keep·dst, and does not read dst if keep
// is 0. Both have the given width, and rows that are their strides apart. They
// share no storage. That x has a row for each column of m is not checked.
func (m SparseRows) Multiply(dst []float64, dstStride int, x []float64, xStride, width int, scale, keep float64) {
	rows := len(m.Start) - 1
	if !useVector && !useNEON || rows == 0 || width == 0 || m.Start[rows] == 0 {
		m.multiplyPortable(dst, dstStride, x, xStride, width, scale, keep)
		return
	}
	_, _, _ = dst[(rows-1)*dstStride+width-1], m.Index[m.Start[rows]-1], m.Value[m.Start[rows]-1]
	routine := sparseProductAVX2
	if useWide {
		routine = sparseProductAVX512
	} else if useNEON {
		routine = sparseProductNEON
	}
	routine(&dst[0], dstStride, &x[0], xStride, width, &m.Start[0], rows, &m.Index[0], &m.Value[0], scale, keep, keep != 0)
}

func (m SparseRows) multiplyPortable(dst []float64, dstStride int, x []float64, xStride, width int, scale, keep float64) {
	for r := range len(m.Start) - 1 {
		row, columns, weights := dst[r*dstStride:][:width], m.Index[m.Start[r]:m.Start[r+1]], m.Value[m.Start[r]:m.Start[r+1]]
		if keep == 0 {
			clear(row)
		}
		j := 0
		for ; j+4 <= width; j += 4 {
			var s0, s1, s2, s3 float64
			for k, weight := range weights {
				from := (*[4]float64)(x[int(columns[k])*xStride+j:])
				s0, s1, s2, s3 = s0+weight*from[0], s1+weight*from[1], s2+weight*from[2], s3+weight*from[3]
			}
			for i, sum := range [4]float64{s0, s1, s2, s3} {
				row[j+i] = scale*sum + keep*row[j+i]
			}
		}
		for ; j < width; j++ {
			sum := 0.0
			for k, weight := range weights {
				sum += weight * x[int(columns[k])*xStride+j]
			}
			row[j] = scale*sum + keep*row[j]
		}
	}
}

// FourDots stores the dot product of a[i] and b[i] in dst[i]. All eight vectors
// have one length. Four sums side by side hide the time that each addition takes.
func FourDots(dst *[4]float64, a, b *[4][]float64) {
	if useVector {
		fourDotsAVX2(dst, a, b)
	} else {
		fourDotsPortable(dst, a, b)
	}
}

func fourDotsPortable(dst *[4]float64, a, b *[4][]float64) {
	var s0, s1, s2, s3 float64
	for k := range a[0] {
		s0, s1, s2, s3 = s0+a[0][k]*b[0][k], s1+a[1][k]*b[1][k], s2+a[2][k]*b[2][k], s3+a[3][k]*b[3][k]
	}
	*dst = [4]float64{s0, s1, s2, s3}
}

// DotsAndAdd returns each row's dot product with x, and adds scales[i]·rows[i] to
// dst, reading the rows only once. All six vectors have one length.
func DotsAndAdd(rows *[4][]float64, x, dst []float64, scales *[4]float64) (dots [4]float64) {
	const round = 8
	var parts [4][round]float64
	done := 0
	if useVector && len(x) >= round {
		done = len(x) - len(x)%round
		_, _, _, _, _ = rows[0][done-1], rows[1][done-1], rows[2][done-1], rows[3][done-1], dst[done-1]
		dotsAndAddAVX2(&parts, rows, &x[0], &dst[0], done/round, scales)
	}
	for i, row := range rows {
		dots[i] = DotAndAdd(row[done:], x[done:], dst[done:], scales[i])
		for _, part := range parts[i] {
			dots[i] += part
		}
	}
	return dots
}

// DotAndAdd is [DotsAndAdd] for one row, in plain Go.
func DotAndAdd(row, x, dst []float64, scale float64) (dot float64) {
	for i, value := range row {
		dot += value * x[i]
		dst[i] += scale * value
	}
	return dot
}
