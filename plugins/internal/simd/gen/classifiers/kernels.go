package main

import (
	"math"
	"sync"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

// A strip's 64 rows fill eight registers.
type strip [8]reg.VecVirtual

// sweep calls term with each of the strip's registers, its place in the strip and
// the vector's value, for one dimension after another. It advances vectors.
func sweep(sums strip, vectors reg.Register, term func(sum reg.VecVirtual, place operand.Mem, value reg.VecVirtual)) {
	column := asm.Argument("strip")
	asm.Repeat("dimension", asm.Argument("dim"), func() {
		value := build.YMM()
		build.VBROADCASTSS(asm.At(vectors, 0), value)
		for i, sum := range sums {
			term(sum, asm.At(column, 32*i), value)
		}
		build.ADDQ(operand.U32(256), column)
		build.ADDQ(operand.U8(4), vectors)
	})
}

func squaredDistances(vectors reg.Register) (sums strip) {
	for i := range sums {
		sums[i] = zero()
	}
	sweep(sums, vectors, func(sum reg.VecVirtual, place operand.Mem, value reg.VecVirtual) {
		difference := build.YMM()
		build.VSUBPS(place, value, difference)
		build.VFMADD231PS(difference, difference, sum)
	})
	return sums
}

// accumulate adds the weight times the values to the sums, from register first on.
func accumulate(sums, weights reg.Register, first int, values []reg.VecVirtual) {
	weight := build.YMM()
	build.VBROADCASTSS(asm.At(weights, 0), weight)
	for i, value := range values {
		build.VFMADD213PS(asm.At(sums, 32*(first+i)), weight, value)
		build.VMOVUPS(value, asm.At(sums, 32*(first+i)))
	}
}

func addPolynomials() {
	asm.Begin("addPolynomialsAVX2", "func(sums, strip *[64]float32, dim int, vectors, weights *float32, n, degree int, offset float32)")
	sums, vectors, weights := asm.Argument("sums"), asm.Argument("vectors"), asm.Argument("weights")
	asm.Repeat("vector", asm.Argument("n"), func() {
		var dots, powers strip
		for i := range dots {
			dots[i] = broadcast("offset")
		}
		sweep(dots, vectors, func(sum reg.VecVirtual, place operand.Mem, value reg.VecVirtual) {
			build.VFMADD231PS(place, value, sum)
		})
		for i := range powers {
			powers[i] = build.YMM()
			build.VMOVAPS(dots[i], powers[i])
		}
		degree := asm.Argument("degree")
		build.DECQ(degree)
		build.JZ(operand.LabelRef("raised"))
		asm.Repeat("raise", degree, func() {
			for i, power := range powers {
				build.VMULPS(dots[i], power, power)
			}
		})
		build.Label("raised")
		accumulate(sums, weights, 0, powers[:])
		build.ADDQ(operand.U8(4), weights)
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
func decay(xs ...reg.VecVirtual) (powers []reg.VecVirtual) {
	largest, toBase2, series := decayConstants()[0], decayConstants()[1], decayConstants()[2:]
	var wholes []reg.VecVirtual
	for _, x := range xs {
		whole, power := build.YMM(), build.YMM()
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

func addGaussians() {
	asm.Begin("addGaussiansAVX2", "func(sums, strip *[64]float32, dim int, vectors, weights *float32, n int)")
	sums, vectors, weights := asm.Argument("sums"), asm.Argument("vectors"), asm.Argument("weights")
	asm.Repeat("vector", asm.Argument("n"), func() {
		distances := squaredDistances(vectors)
		accumulate(sums, weights, 0, decay(distances[:4]...))
		accumulate(sums, weights, 4, decay(distances[4:]...))
		build.ADDQ(operand.U8(4), weights)
	})
	asm.End()
}

func nextNearer() {
	asm.Begin("nextNearerAVX2", "func(distances, bounds, strip *[64]float32, dim int, vectors *float32, n int) (left int, nearer uint64)")
	bounds, vectors, n, mask := asm.Argument("bounds"), asm.Argument("vectors"), asm.Argument("n"), build.GP64()
	build.XORL(mask.As32(), mask.As32())
	build.Label("vector")
	sums, found, below := squaredDistances(vectors), zero(), build.YMM()
	for i, sum := range sums {
		build.VCMPPS(less, asm.At(bounds, 32*i), sum, below)
		build.VORPS(below, found, found)
	}
	build.VTESTPS(found, found)
	build.JNZ(operand.LabelRef("found"))
	build.DECQ(n)
	build.JNZ(operand.LabelRef("vector"))
	build.JMP(operand.LabelRef("done"))
	build.Label("found")
	distances, bits := asm.Argument("distances"), build.GP64()
	for i, sum := range sums {
		build.VMOVUPS(sum, asm.At(distances, 32*i))
		build.VCMPPS(less, asm.At(bounds, 32*i), sum, below)
		build.VMOVMSKPS(below, bits.As32())
		build.SHLQ(operand.U8(8*i), bits)
		build.ORQ(bits, mask)
	}
	build.Label("done")
	build.Store(n, build.ReturnIndex(0))
	build.Store(mask, build.ReturnIndex(1))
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
