package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Both routines take four rows at a time, and leave columns past a multiple of
// four to their callers.

// fourRows returns the places of four rows' next values.
func fourRows(x, stride, triple reg.Register) [4]operand.Mem {
	return [4]operand.Mem{at(x, 0), at(x, 0).Idx(stride, 1), at(x, 0).Idx(stride, 2), at(x, 0).Idx(triple, 1)}
}

// eachFourRows calls before, column for each four columns, and after.
func eachFourRows(vector string, before func(), column func(values [4]reg.VecVirtual, place operand.Mem), after func()) {
	x, stride, triple := argument("x"), argument("dim"), build.GP64()
	build.IMUL3Q(operand.U8(12), stride, triple)
	build.SHLQ(operand.U8(2), stride)
	repeat("rows", argument("fours"), func() {
		before()
		next, place, count := build.GP64(), argument(vector), argument("dim")
		build.MOVQ(x, next)
		build.SHRQ(operand.U8(2), count)
		repeat("columns", count, func() {
			var values [4]reg.VecVirtual
			for i, row := range fourRows(next, stride, triple) {
				values[i] = build.YMM()
				build.VCVTPS2PD(row, values[i])
			}
			column(values, at(place, 0))
			build.ADDQ(operand.U8(16), next)
			build.ADDQ(operand.U8(32), place)
		})
		after()
		build.LEAQ(at(x, 0).Idx(stride, 4), x)
	})
	end()
}

func rowDots() {
	begin("rowDotsAVX2", "func(out *float64, x *float32, dim, fours int, weights *float64)")
	out := argument("out")
	var sums [4]reg.VecVirtual
	eachFourRows("weights", func() {
		sums = [4]reg.VecVirtual{zero(), zero(), zero(), zero()}
	}, func(values [4]reg.VecVirtual, weights operand.Mem) {
		weight := build.YMM()
		build.VMOVUPD(weights, weight)
		for i, value := range values {
			build.VFMADD231PD(weight, value, sums[i])
		}
	}, func() {
		build.VHADDPD(sums[1], sums[0], sums[0])
		build.VHADDPD(sums[3], sums[2], sums[2])
		build.VPERM2F128(operand.U8(0x20), sums[2], sums[0], sums[1])
		build.VPERM2F128(operand.U8(0x31), sums[2], sums[0], sums[3])
		build.VADDPD(sums[3], sums[1], sums[1])
		build.VMOVUPD(sums[1], at(out, 0))
		build.ADDQ(operand.U8(32), out)
	})
}

func addRows() {
	begin("addRowsAVX2", "func(sums *float64, x *float32, dim, fours int, factors *float64)")
	next := argument("factors")
	var factors [4]reg.VecVirtual
	eachFourRows("sums", func() {
		for i := range factors {
			factors[i] = build.YMM()
			build.VBROADCASTSD(at(next, 8*i), factors[i])
		}
	}, func(values [4]reg.VecVirtual, sums operand.Mem) {
		build.VFMADD213PD(sums, factors[0], values[0])
		for i := 1; i < len(values); i++ {
			build.VFMADD231PD(factors[i], values[i], values[0])
		}
		build.VMOVUPD(values[0], sums)
	}, func() {
		build.ADDQ(operand.U8(32), next)
	})
}
