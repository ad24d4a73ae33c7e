package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

// eachFourColumns widens the next four values of the rows a, b, c and d, and calls
// body with them and the place of those columns in the float64 vector.
func eachFourColumns(vector string, body func(values [4]reg.VecVirtual, place operand.Mem)) {
	const readAhead = 1024
	rows := []reg.Register{asm.Argument("a"), asm.Argument("b"), asm.Argument("c"), asm.Argument("d")}
	wide, column := asm.Argument(vector), build.GP64()
	build.XORL(column.As32(), column.As32())
	asm.Repeat("columns", asm.Argument("fours"), func() {
		var values [4]reg.VecVirtual
		for i, row := range rows {
			values[i] = build.YMM()
			build.PREFETCHT0(asm.At(row, readAhead).Idx(column, 4))
			build.VCVTPS2PD(asm.At(row, 0).Idx(column, 4), values[i])
		}
		body(values, asm.At(wide, 0).Idx(column, 8))
		build.ADDQ(operand.U8(4), column)
	})
}

func rowDots() {
	asm.Begin("rowDotsAVX2", "func(out *[4]float64, a, b, c, d *float32, fours int, weights *float64)")
	sums := [4]reg.VecVirtual{zero(), zero(), zero(), zero()}
	eachFourColumns("weights", func(values [4]reg.VecVirtual, weights operand.Mem) {
		weight := build.YMM()
		build.VMOVUPD(weights, weight)
		for i, value := range values {
			build.VFMADD231PD(weight, value, sums[i])
		}
	})
	build.VHADDPD(sums[1], sums[0], sums[0])
	build.VHADDPD(sums[3], sums[2], sums[2])
	build.VPERM2F128(operand.U8(0x20), sums[2], sums[0], sums[1])
	build.VPERM2F128(operand.U8(0x31), sums[2], sums[0], sums[3])
	build.VADDPD(sums[3], sums[1], sums[1])
	build.VMOVUPD(sums[1], asm.At(asm.Argument("out"), 0))
	asm.End()
}

func addRows() {
	asm.Begin("addRowsAVX2", "func(sums *float64, a, b, c, d *float32, fours int, factors *float64)")
	next := asm.Argument("factors")
	var factors [4]reg.VecVirtual
	for i := range factors {
		factors[i] = build.YMM()
		build.VBROADCASTSD(asm.At(next, 8*i), factors[i])
	}
	eachFourColumns("sums", func(values [4]reg.VecVirtual, sums operand.Mem) {
		build.VFMADD213PD(sums, factors[0], values[0])
		for i := 1; i < len(values); i++ {
			build.VFMADD231PD(factors[i], values[i], values[0])
		}
		build.VMOVUPD(values[0], sums)
	})
	asm.End()
}

// sigmoids computes 1/(1+exp(-x)) from exp(-|x|), which cannot overflow.
func sigmoids() {
	asm.Begin("sigmoidsAVX2", "func(out, x *float32, eights int)")
	out, x := asm.Argument("out"), asm.Argument("x")
	magnitude, one := constant(1<<31-1), constant(0x3f800000)
	asm.Repeat("eight", asm.Argument("eights"), func() {
		value, size, total := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(asm.At(x, 0), value)
		build.VANDPS(magnitude, value, size)
		odds := decay(asm.AVX2, size)[0]
		build.VADDPS(one, odds, total)
		build.VBLENDVPS(value, odds, one, odds)
		build.VDIVPS(total, odds, odds)
		build.VMOVUPS(odds, asm.At(out, 0))
		build.ADDQ(operand.U8(32), x)
		build.ADDQ(operand.U8(32), out)
	})
	asm.End()
}
