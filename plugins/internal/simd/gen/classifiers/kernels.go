package main

import (
	"fmt"
	"math"
	"sync"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

// stripBytes is the size of one column of a strip's 64 rows.
const stripBytes = 256

// A pass is a strip's meeting with as many vectors as the registers have room for.
type pass struct {
	asm.Width
	vectors int
}

var passes = []pass{{asm.AVX2, 1}, {asm.AVX512, 4}}

// A term adds what a strip's values and a vector's value give to a sum.
type term func(sum reg.VecVirtual, values operand.Op, value reg.VecVirtual)

// eachVector sums the terms over the dimensions, and calls finish with the sums of one
// vector after another. The argument n counts passes.
func (p pass) eachVector(start func() reg.VecVirtual, add term, finish func(vector int, sums []reg.VecVirtual)) {
	vectors, step := asm.Argument("vectors"), asm.Argument("dim")
	build.SHLQ(operand.U8(2), step)
	asm.Repeat("pass", asm.Argument("n"), func() {
		sums, cursors := make([][]reg.VecVirtual, p.vectors), make([]reg.Register, p.vectors)
		for v := range sums {
			for range stripBytes / p.Bytes {
				sums[v] = append(sums[v], start())
			}
			cursors[v] = build.GP64()
			build.MOVQ(vectors, cursors[v])
			build.ADDQ(step, vectors)
		}
		column, k := asm.Argument("strip"), build.GP64()
		build.XORL(k.As32(), k.As32())
		build.Label("dimension")
		values := make([]operand.Op, len(sums[0]))
		for i := range values {
			if values[i] = asm.At(column, i*p.Bytes); p.vectors > 1 {
				loaded := p.Register()
				build.VMOVUPS(values[i], loaded)
				values[i] = loaded
			}
		}
		for v, cursor := range cursors {
			value := p.Register()
			build.VBROADCASTSS(asm.At(cursor, 0).Idx(k, 1), value)
			for i, sum := range sums[v] {
				add(sum, values[i], value)
			}
		}
		build.ADDQ(operand.U32(stripBytes), column)
		build.ADDQ(operand.U8(4), k)
		build.CMPQ(k, step)
		build.JNE(operand.LabelRef("dimension"))
		for v := range sums {
			finish(v, sums[v])
		}
	})
}

func (p pass) eachSquaredDistance(finish func(vector int, sums []reg.VecVirtual)) {
	p.eachVector(func() reg.VecVirtual { return asm.Zeroed(1, p.Register)[0] }, func(sum reg.VecVirtual, values operand.Op, value reg.VecVirtual) {
		difference := p.Register()
		build.VSUBPS(values, value, difference)
		build.VFMADD231PS(difference, difference, sum)
	}, finish)
}

// accumulate adds the weight times the values to the sums, from register first on.
func (p pass) accumulate(sums, weights reg.Register, first int, values []reg.VecVirtual) {
	weight := p.Register()
	build.VBROADCASTSS(asm.At(weights, 0), weight)
	for i, value := range values {
		build.VFMADD213PS(asm.At(sums, p.Bytes*(first+i)), weight, value)
		build.VMOVUPS(value, asm.At(sums, p.Bytes*(first+i)))
	}
}

// advance goes to the next vector's weight, and to its sums, which are stride bytes on.
func advance(sums, weights reg.Register) {
	build.ADDQ(asm.Address("stride"), sums)
	build.ADDQ(operand.U8(4), weights)
}

func (p pass) addPolynomials() {
	asm.Begin("addPolynomials"+p.Name, "func(sums, strip *[64]float32, stride, dim int, vectors, weights *float32, n, degree int, offset float32)")
	sums, weights := asm.Argument("sums"), asm.Argument("weights")
	p.eachVector(func() reg.VecVirtual {
		offset := p.Register()
		build.VBROADCASTSS(asm.Address("offset"), offset)
		return offset
	}, func(sum reg.VecVirtual, values operand.Op, value reg.VecVirtual) {
		build.VFMADD231PS(values, value, sum)
	}, func(vector int, dots []reg.VecVirtual) {
		powers := make([]reg.VecVirtual, len(dots))
		for i := range powers {
			powers[i] = p.Register()
			build.VMOVAPS(dots[i], powers[i])
		}
		degree := asm.Argument("degree")
		build.DECQ(degree)
		asm.RepeatIfAny(fmt.Sprint("raise", vector), degree, func() {
			for i, power := range powers {
				build.VMULPS(dots[i], power, power)
			}
		})
		p.accumulate(sums, weights, 0, powers)
		advance(sums, weights)
	})
	asm.End()
}

// decayConstants are the largest argument, -log₂e, and the series of 2ʳ.
var decayConstants = sync.OnceValue(func() []operand.Mem {
	values := []float32{50, -math.Log2E, 1}
	for k, term := 1.0, 1.0; k <= 6; k++ {
		term *= math.Ln2 / k
		values = append(values, float32(term))
	}
	return table("decayConstants", values...)
})

// decay returns exp(-x) as 2ᵏ·2ʳ, with k whole and |r| at most a half. It uses up
// its arguments, whose steps it interleaves.
func decay(w asm.Width, xs ...reg.VecVirtual) (powers []reg.VecVirtual) {
	largest, toBase2, series := decayConstants()[0], decayConstants()[1], decayConstants()[2:]
	var wholes []reg.VecVirtual
	for _, x := range xs {
		whole, power := w.Register(), w.Register()
		build.VMINPS(largest, x, x)
		build.VMULPS(toBase2, x, x)
		build.VCVTPS2DQ(x, whole)
		build.VCVTDQ2PS(whole, power)
		build.VSUBPS(power, x, x)
		build.VPSLLD(operand.U8(23), whole, whole)
		build.VMOVUPS(series[len(series)-1], power)
		wholes, powers = append(wholes, whole), append(powers, power)
	}
	for k := len(series) - 2; k >= 0; k-- {
		for i, x := range xs {
			build.VFMADD213PS(series[k], x, powers[i])
		}
	}
	for i, power := range powers {
		build.VPADDD(wholes[i], power, power)
	}
	return powers
}

func (p pass) addGaussians() {
	asm.Begin("addGaussians"+p.Name, "func(sums, strip *[64]float32, stride, dim int, vectors, weights *float32, n int)")
	sums, weights := asm.Argument("sums"), asm.Argument("weights")
	p.eachSquaredDistance(func(_ int, distances []reg.VecVirtual) {
		for first := 0; first < len(distances); first += 4 {
			p.accumulate(sums, weights, first, decay(p.Width, distances[first:first+4]...))
		}
		advance(sums, weights)
	})
	asm.End()
}

func (p pass) markNearer() {
	asm.Begin("markNearer"+p.Name, "func(nearer *uint64, distances, bounds, strip *[64]float32, dim int, vectors *float32, n int)")
	nearer, distances, bounds := asm.Argument("nearer"), asm.Argument("distances"), asm.Argument("bounds")
	p.eachSquaredDistance(func(_ int, sums []reg.VecVirtual) {
		for i, sum := range sums {
			build.VMOVUPS(sum, asm.At(distances, p.Bytes*i))
			if p.Name == asm.AVX512.Name {
				below := build.K()
				build.VCMPPS(less, asm.At(bounds, p.Bytes*i), sum, below)
				build.KMOVW(below, asm.At(nearer, 2*i))
				continue
			}
			bits := build.GP32()
			build.VCMPPS(less, asm.At(bounds, p.Bytes*i), sum, sum)
			build.VMOVMSKPS(sum, bits)
			build.MOVB(bits.As8(), asm.At(nearer, i))
		}
		build.ADDQ(operand.U32(stripBytes), distances)
		build.ADDQ(operand.U8(8), nearer)
	})
	asm.End()
}

func moveGradient() {
	asm.Begin("moveGradientAVX2", "func(best *byte, gradient *float64, rounded, barriers, rowI, rowJ *float32, eights int, step, shift float64)")
	gradient, rounded, barriers := asm.Argument("gradient"), asm.Argument("rounded"), asm.Argument("barriers")
	rowI, rowJ, i := asm.Argument("rowI"), asm.Argument("rowJ"), build.GP64()
	step, shift := build.YMM(), build.YMM()
	build.VBROADCASTSD(asm.Address("step"), step)
	build.VBROADCASTSD(asm.Address("shift"), shift)
	best := newLeader(constant(math.Float32bits(float32(math.Inf(-1)))))
	build.XORL(i.As32(), i.As32())
	asm.Repeat("eight", asm.Argument("eights"), func() {
		var halves [2]reg.VecVirtual
		for half := range halves {
			a, b, place := build.YMM(), build.YMM(), asm.At(gradient, 32*half).Idx(i, 2)
			build.VCVTPS2PD(asm.At(rowI, 16*half).Idx(i, 1), a)
			build.VCVTPS2PD(asm.At(rowJ, 16*half).Idx(i, 1), b)
			build.VSUBPD(b, a, a)
			build.VFNMADD213PD(place, step, a)
			build.VMOVUPD(a, place)
			build.VSUBPD(shift, a, a)
			build.VCVTPD2PSY(a, a.AsX())
			halves[half] = a
		}
		build.VINSERTF128(operand.U8(1), halves[1].AsX(), halves[0], halves[0])
		build.VMOVUPS(halves[0], asm.At(rounded, 0).Idx(i, 1))
		build.VSUBPS(asm.At(barriers, 0).Idx(i, 1), halves[0], halves[0])
		best.offer(halves[0])
		build.ADDQ(operand.U8(32), i)
	})
	best.store("best")
	asm.End()
}

func bestPartner() {
	asm.Begin("bestPartnerAVX2", "func(best *byte, gaps *[8]int32, rounded, barriers, diagonal, row *float32, eights int, top, self, least float32)")
	rounded, barriers, diagonal, row, i := asm.Argument("rounded"), asm.Argument("barriers"), asm.Argument("diagonal"), asm.Argument("row"), build.GP64()
	top, self, least := broadcast("top"), broadcast("self"), broadcast("least")
	best, widest, none, two := newLeader(zero()), zero(), zero(), constant(math.Float32bits(2))
	build.XORL(i.As32(), i.As32())
	asm.Repeat("eight", asm.Argument("eights"), func() {
		gap, curvature := build.YMM(), build.YMM()
		build.VSUBPS(asm.At(rounded, 0).Idx(i, 1), top, gap)
		build.VSUBPS(asm.At(barriers, 0).Idx(i, 1), gap, gap)
		build.VMAXPS(none, gap, gap)
		build.VMAXPS(gap, widest, widest)
		build.VADDPS(asm.At(diagonal, 0).Idx(i, 1), self, curvature)
		build.VFNMADD231PS(asm.At(row, 0).Idx(i, 1), two, curvature)
		build.VMAXPS(least, curvature, curvature)
		build.VMULPS(gap, gap, gap)
		build.VDIVPS(curvature, gap, gap)
		best.offer(gap)
		build.ADDQ(operand.U8(32), i)
	})
	build.VMOVUPS(widest, asm.At(asm.Argument("gaps"), 0))
	best.store("best")
	asm.End()
}
