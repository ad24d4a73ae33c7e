// Command perceptron generates the float32 routines of a small neural network.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

const (
	stripRows   = 4 // with two vectors a row, eight sums keep both FMA units busy
	vectorBytes = 32
	oneBits     = 0x3f800000
)

func main() {
	build.ConstraintExpr("amd64")
	layerStrip("layerStripAVX2", asm.AVX2, 2)
	layerStrip("layerStripAVX512", asm.AVX512, 1)
	layerStrip("layerTwoStripsAVX512", asm.AVX512, 2)
	squashRows()
	gate()
	build.Generate()
}

func stride(name string) reg.Register {
	floats := asm.Argument(name)
	build.SHLQ(operand.Imm(2), floats)
	return floats
}

func copyOf(r reg.Register) reg.Register {
	twin := build.GP64()
	build.MOVQ(r, twin)
	return twin
}

func layerStrip(name string, w asm.Width, vectors int) {
	asm.Begin(name, "func(c, a, b, bias, floor *float32, tiles, depth, width, rowStride, depthStride int)")
	c, a := asm.Argument("c"), asm.Argument("a")
	width, rowStride, depthStride := stride("width"), stride("rowStride"), stride("depthStride")
	threeRows := build.GP64()
	build.LEAQ(operand.Mem{Base: rowStride, Index: rowStride, Scale: 2}, threeRows)
	asm.Repeat("tile", asm.Argument("tiles"), func() {
		var sums [stripRows][]reg.VecVirtual
		bias := asm.Argument("bias")
		for i := range sums {
			for v := range vectors {
				sums[i] = append(sums[i], w.Register())
				build.VMOVUPS(asm.At(bias, v*w.Bytes), sums[i][v])
			}
		}
		column, b := copyOf(a), asm.Argument("b")
		asm.Repeat("step", asm.Argument("depth"), func() {
			right := make([]reg.VecVirtual, vectors)
			for v := range right {
				right[v] = w.Register()
				build.VMOVUPS(asm.At(b, v*w.Bytes), right[v])
			}
			for i, place := range [stripRows]operand.Mem{
				{Base: column},
				{Base: column, Index: rowStride, Scale: 1},
				{Base: column, Index: rowStride, Scale: 2},
				{Base: column, Index: threeRows, Scale: 1},
			} {
				left := w.Register()
				build.VBROADCASTSS(place, left)
				for v := range right {
					build.VFMADD231PS(right[v], left, sums[i][v])
				}
			}
			build.ADDQ(depthStride, column)
			build.ADDQ(width, b)
		})
		floor := asm.Argument("floor")
		for _, row := range sums {
			for v, sum := range row {
				build.VMAXPS(asm.At(floor, v*w.Bytes), sum, sum)
				build.VMOVUPS(sum, asm.At(c, v*w.Bytes))
			}
			build.ADDQ(width, c)
		}
		build.LEAQ(operand.Mem{Base: a, Index: rowStride, Scale: stripRows}, a)
	})
	asm.End()
}

func broadcast(bits uint32) reg.VecVirtual {
	scalar, all := build.GP32(), build.YMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, all.AsX())
	build.VPBROADCASTD(all.AsX(), all)
	return all
}

func squashRows() {
	asm.Begin("squashRowsAVX2", "func(x, inner, outer, shift *float32, rows, vectors int)")
	x, one, signBit, largest := asm.Argument("x"), broadcast(oneBits), broadcast(1<<31), broadcast(0x7f7fffff)
	asm.Repeat("row", asm.Argument("rows"), func() {
		inner, outer, shift := asm.Argument("inner"), asm.Argument("outer"), asm.Argument("shift")
		asm.Repeat("vector", asm.Argument("vectors"), func() {
			value, sign, result := build.YMM(), build.YMM(), build.YMM()
			build.VMOVUPS(asm.At(x, 0), value)
			build.VANDPS(signBit, value, sign)
			build.VXORPS(sign, value, value)
			build.VFMADD132PS(asm.At(inner, 0), one, value)
			build.VMINPS(largest, value, value)
			build.VPSUBD(one, value, value)
			build.VCVTDQ2PS(value, value)
			build.VXORPS(sign, value, value)
			build.VMOVUPS(asm.At(shift, 0), result)
			build.VFMADD231PS(asm.At(outer, 0), value, result)
			build.VMOVUPS(result, asm.At(x, 0))
			for _, pointer := range []reg.Register{x, inner, outer, shift} {
				build.ADDQ(operand.Imm(vectorBytes), pointer)
			}
		})
	})
	asm.End()
}

func gate() {
	asm.Begin("gateAVX2", "func(slopes, outputs *float32, vectors int)")
	slopes, outputs, zero := asm.Argument("slopes"), asm.Argument("outputs"), broadcast(0)
	asm.Repeat("vector", asm.Argument("vectors"), func() {
		const notEqual = 4
		open := build.YMM()
		build.VCMPPS(operand.Imm(notEqual), asm.At(outputs, 0), zero, open)
		build.VANDPS(asm.At(slopes, 0), open, open)
		build.VMOVUPS(open, asm.At(slopes, 0))
		build.ADDQ(operand.Imm(vectorBytes), slopes)
		build.ADDQ(operand.Imm(vectorBytes), outputs)
	})
	asm.End()
}
