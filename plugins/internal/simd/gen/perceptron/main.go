// Command perceptron generates the float32 routines of a small neural network.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	stripRows    = 4 // with two vectors a row, eight sums keep both FMA units busy
	stripVectors = 2
	vectorBytes  = 32
	oneBits      = 0x3f800000
)

func main() {
	build.ConstraintExpr("amd64")
	layerStrip()
	squashRows()
	gate()
	build.Generate()
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func stride(name string) reg.Register {
	floats := argument(name)
	build.SHLQ(operand.Imm(2), floats)
	return floats
}

func copyOf(r reg.Register) reg.Register {
	twin := build.GP64()
	build.MOVQ(r, twin)
	return twin
}

func vector(base reg.Register, i int) operand.Mem {
	return operand.Mem{Base: base, Disp: i * vectorBytes}
}

// loop runs body count times, which is at least once, and uses count up.
func loop(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

func layerStrip() {
	build.TEXT("layerStripAVX2", build.NOSPLIT, "func(c, a, b, bias, floor *float32, tiles, depth, width, rowStride, depthStride int)")
	build.Pragma("noescape")
	c, a := argument("c"), argument("a")
	width, rowStride, depthStride := stride("width"), stride("rowStride"), stride("depthStride")
	threeRows := build.GP64()
	build.LEAQ(operand.Mem{Base: rowStride, Index: rowStride, Scale: 2}, threeRows)
	loop("tile", argument("tiles"), func() {
		var sums [stripRows][stripVectors]reg.VecVirtual
		bias := argument("bias")
		for i := range sums {
			for v := range sums[i] {
				sums[i][v] = build.YMM()
				build.VMOVUPS(vector(bias, v), sums[i][v])
			}
		}
		column, b := copyOf(a), argument("b")
		loop("step", argument("depth"), func() {
			right := [stripVectors]reg.VecVirtual{build.YMM(), build.YMM()}
			for v := range right {
				build.VMOVUPS(vector(b, v), right[v])
			}
			for i, place := range [stripRows]operand.Mem{
				{Base: column},
				{Base: column, Index: rowStride, Scale: 1},
				{Base: column, Index: rowStride, Scale: 2},
				{Base: column, Index: threeRows, Scale: 1},
			} {
				left := build.YMM()
				build.VBROADCASTSS(place, left)
				for v := range right {
					build.VFMADD231PS(right[v], left, sums[i][v])
				}
			}
			build.ADDQ(depthStride, column)
			build.ADDQ(width, b)
		})
		floor := argument("floor")
		for _, row := range sums {
			for v, sum := range row {
				build.VMAXPS(vector(floor, v), sum, sum)
				build.VMOVUPS(sum, vector(c, v))
			}
			build.ADDQ(width, c)
		}
		build.LEAQ(operand.Mem{Base: a, Index: rowStride, Scale: stripRows}, a)
	})
	build.VZEROUPPER()
	build.RET()
}

func broadcast(bits uint32) reg.VecVirtual {
	scalar, all := build.GP32(), build.YMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, all.AsX())
	build.VPBROADCASTD(all.AsX(), all)
	return all
}

func squashRows() {
	build.TEXT("squashRowsAVX2", build.NOSPLIT, "func(x, inner, outer, shift *float32, rows, vectors int)")
	build.Pragma("noescape")
	x, one, signBit, largest := argument("x"), broadcast(oneBits), broadcast(1<<31), broadcast(0x7f7fffff)
	loop("row", argument("rows"), func() {
		inner, outer, shift := argument("inner"), argument("outer"), argument("shift")
		loop("vector", argument("vectors"), func() {
			value, sign, result := build.YMM(), build.YMM(), build.YMM()
			build.VMOVUPS(vector(x, 0), value)
			build.VANDPS(signBit, value, sign)
			build.VXORPS(sign, value, value)
			build.VFMADD132PS(vector(inner, 0), one, value)
			build.VMINPS(largest, value, value)
			build.VPSUBD(one, value, value)
			build.VCVTDQ2PS(value, value)
			build.VXORPS(sign, value, value)
			build.VMOVUPS(vector(shift, 0), result)
			build.VFMADD231PS(vector(outer, 0), value, result)
			build.VMOVUPS(result, vector(x, 0))
			for _, pointer := range []reg.Register{x, inner, outer, shift} {
				build.ADDQ(operand.Imm(vectorBytes), pointer)
			}
		})
	})
	build.VZEROUPPER()
	build.RET()
}

func gate() {
	build.TEXT("gateAVX2", build.NOSPLIT, "func(slopes, outputs *float32, vectors int)")
	build.Pragma("noescape")
	slopes, outputs, zero := argument("slopes"), argument("outputs"), broadcast(0)
	loop("vector", argument("vectors"), func() {
		const notEqual = 4
		open := build.YMM()
		build.VCMPPS(operand.Imm(notEqual), vector(outputs, 0), zero, open)
		build.VANDPS(vector(slopes, 0), open, open)
		build.VMOVUPS(open, vector(slopes, 0))
		build.ADDQ(operand.Imm(vectorBytes), slopes)
		build.ADDQ(operand.Imm(vectorBytes), outputs)
	})
	build.VZEROUPPER()
	build.RET()
}
