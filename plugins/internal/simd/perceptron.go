package simd

import "math"

//go:generate go run ./gen/perceptron -out perceptron_amd64.s -stubs perceptron_amd64.go -pkg simd

// The multiples that the shapes of this file's routines come in.
const (
	LayerRows    = 4
	LayerColumns = 16
	SquashWidth  = 8
)

// Strided is a matrix whose entry (i, k) is at i·RowStride + k·ColumnStride.
type Strided struct {
	Data                    []float32
	RowStride, ColumnStride int
}

// Layer overwrites c with max(floor, bias + a·b). The rows of c and b are as long
// as bias and floor. Neither is empty, and a row of c depends on no other.
func Layer(c []float32, a Strided, b, bias, floor []float32) {
	if !useVector && !useNEON {
		layerPortable(c, a, b, bias, floor)
		return
	}
	width := len(bias)
	rows, depth := len(c)/width, len(b)/width
	_, _ = a.Data[(rows-1)*a.RowStride+(depth-1)*a.ColumnStride], floor[width-1]
	if rows%LayerRows != 0 || width%LayerColumns != 0 {
		panic("simd: a layer's shape is not in whole tiles")
	}
	for j := 0; j < width; {
		routine, strips := layerStripAVX2, 1
		switch {
		case useNEON:
			routine = layerStripNEON
		case useWide && width-j > LayerColumns:
			routine, strips = layerTwoStripsAVX512, 2
		case useWide:
			routine = layerStripAVX512
		}
		routine(&c[j], &a.Data[0], &b[j], &bias[j], &floor[j], rows/LayerRows, depth, width, a.RowStride, a.ColumnStride)
		j += strips * LayerColumns
	}
}

func layerPortable(c []float32, a Strided, b, bias, floor []float32) {
	const strip = 8
	width := len(bias)
	for i := range len(c) / width {
		for j := 0; j < width; j += strip {
			s, least := (*[strip]float32)(bias[j:]), (*[strip]float32)(floor[j:])
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for left, right := i*a.RowStride, j; right < len(b); left, right = left+a.ColumnStride, right+width {
				x, y := a.Data[left], (*[strip]float32)(b[right:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			for k, sum := range [strip]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
				c[i*width+j+k] = max(sum, least[k])
			}
		}
	}
}

// SquashRows replaces each x in column j by outer[j]·s + shift[j], where s has the
// sign of x and is about 2²³·log₂(1 + inner[j]·|x|). That logarithm is the bits
// of the number: exact at powers of two, straight between them, and always finite.
func SquashRows(x, inner, outer, shift []float32) {
	if !useVector && !useNEON || len(x) == 0 {
		squashRowsPortable(x, inner, outer, shift)
		return
	}
	width := len(inner)
	_, _, _ = outer[width-1], shift[width-1], x[max(width, SquashWidth)-1]
	routine := squashRowsAVX2
	if useNEON {
		routine = squashRowsNEON
	}
	routine(&x[0], &inner[0], &outer[0], &shift[0], len(x)/width, width/SquashWidth)
}

func squashRowsPortable(x, inner, outer, shift []float32) {
	const signBit = 1 << 31
	for ; len(x) > 0; x = x[len(inner):] {
		for j, scale := range inner {
			bits := math.Float32bits(x[j])
			grown := min(1+scale*math.Float32frombits(bits&^signBit), math.MaxFloat32)
			size := float32(int32(math.Float32bits(grown) - math.Float32bits(1)))
			x[j] = outer[j]*math.Float32frombits(math.Float32bits(size)^bits&signBit) + shift[j]
		}
	}
}

// Gate zeroes the slopes whose outputs are zero. They are a multiple of 8 in number.
func Gate(slopes, outputs []float32) {
	if !useVector || len(slopes) < 8 {
		gatePortable(slopes, outputs)
		return
	}
	_ = outputs[len(slopes)-1]
	gateAVX2(&slopes[0], &outputs[0], len(slopes)/8)
}

func gatePortable(slopes, outputs []float32) {
	for i := range slopes {
		if outputs[i] == 0 {
			slopes[i] = 0
		}
	}
}
