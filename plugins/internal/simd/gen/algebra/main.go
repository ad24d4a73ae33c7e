// Command algebra generates the float64 routines behind matrix products.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows    = 6 // with two vectors a row, twelve of the sixteen registers hold sums
	tileVectors = 2
	vectorBytes = 32
	floatBytes  = 8
)

func main() {
	build.ConstraintExpr("amd64")
	multiplyTile()
	sparseProduct()
	fourDots()
	dotAndAdd()
	build.Generate()
}

func pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func zeroed(count int, register func() reg.VecVirtual) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, count)
	for i := range sums {
		sums[i] = register()
		build.VXORPD(sums[i], sums[i], sums[i])
	}
	return sums
}

// repeat runs body count times, which may be none, and uses count up.
func repeat(label string, count reg.Register, body func()) {
	build.TESTQ(count, count)
	build.JZ(operand.LabelRef(label + "_done"))
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
	build.Label(label + "_done")
}

func multiplyTile() {
	build.TEXT("multiplyTileAVX2", build.NOSPLIT, "func(c *float64, stride int, a, b *float64, depth int, add bool)")
	build.Pragma("noescape")
	c, stride, a, b, depth := pointer("c"), pointer("stride"), pointer("a"), pointer("b"), pointer("depth")
	build.SHLQ(operand.Imm(3), stride)
	sums := zeroed(tileRows*tileVectors, build.YMM)
	eachSum := func(do func(sum reg.VecVirtual, home operand.Mem)) {
		row := build.GP64()
		build.MOVQ(c, row)
		for i := range tileRows {
			for v := range tileVectors {
				do(sums[i*tileVectors+v], at(row, v*vectorBytes))
			}
			build.ADDQ(stride, row)
		}
	}

	add := build.Load(build.Param("add"), build.GP8())
	build.TESTB(add, add)
	build.JZ(operand.LabelRef("multiply"))
	eachSum(func(sum reg.VecVirtual, home operand.Mem) {
		build.VMOVUPD(home, sum)
		if home.Disp > 0 {
			home.Disp += 2*vectorBytes - floatBytes
			build.PREFETCHT0(home) // the tile to the right comes soon
		}
	})
	build.Label("multiply")
	repeat("step", depth, func() {
		var right [tileVectors]reg.VecVirtual
		for v := range right {
			right[v] = build.YMM()
			build.VMOVUPD(at(b, v*vectorBytes), right[v])
		}
		for i := range tileRows {
			left := build.YMM()
			build.VBROADCASTSD(at(a, i*floatBytes), left)
			for v := range right {
				build.VFMADD231PD(right[v], left, sums[i*tileVectors+v])
			}
		}
		build.ADDQ(operand.Imm(tileRows*floatBytes), a)
		build.ADDQ(operand.Imm(tileVectors*vectorBytes), b)
	})
	eachSum(func(sum reg.VecVirtual, home operand.Mem) { build.VMOVUPD(sum, home) })
	build.VZEROUPPER()
	build.RET()
}

func sparseProduct() {
	build.TEXT("sparseProductAVX2", build.NOSPLIT, "func(dst *float64, dstStride int, x *float64, xStride, width int, "+
		"start *int, rows int, index *int32, value *float64, scale, keep float64, keeps bool)")
	build.Pragma("noescape")
	dstRow, xStride, start, index, value := pointer("dst"), pointer("xStride"), pointer("start"), pointer("index"), pointer("value")
	build.SHLQ(operand.Imm(3), xStride)
	scale, keep := build.YMM(), build.YMM()
	build.VBROADCASTSD(build.Load(build.Param("scale"), build.XMM()), scale)
	build.VBROADCASTSD(build.Load(build.Param("keep"), build.XMM()), keep)

	repeat("row", pointer("rows"), func() {
		dst, x, width := build.GP64(), pointer("x"), pointer("width")
		build.MOVQ(dstRow, dst)
		// The columns are taken in strips, the widest that still fits first.
		for _, columns := range []int{32, 16, 8, 4, 1} {
			register, load, multiply, fma, store := build.YMM, build.VBROADCASTSD, build.VMULPD, build.VFMADD231PD, build.VMOVUPD
			var scale, keep operand.Op = scale, keep
			if columns == 1 {
				register, load, multiply, fma, store = build.XMM, build.VMOVSD, build.VMULSD, build.VFMADD231SD, build.VMOVSD
				scale, keep = scale.(reg.VecVirtual).AsX(), keep.(reg.VecVirtual).AsX()
			}
			strip := fmt.Sprintf("strip%d", columns)
			build.Label(strip)
			build.CMPQ(width, operand.Imm(uint64(columns)))
			build.JL(operand.LabelRef(strip + "_done"))
			sums := zeroed(max(1, columns/4), register)
			k, count := build.GP64(), build.GP64()
			build.MOVQ(at(start, 0), k)
			build.MOVQ(at(start, floatBytes), count)
			build.SUBQ(k, count)
			repeat(strip+"_entry", count, func() {
				row, weight := build.GP64(), register()
				build.MOVLQSX(operand.Mem{Base: index, Index: k, Scale: 4}, row)
				build.IMULQ(xStride, row)
				build.ADDQ(x, row)
				load(operand.Mem{Base: value, Index: k, Scale: floatBytes}, weight)
				for v, sum := range sums {
					fma(at(row, v*vectorBytes), weight, sum)
				}
				build.INCQ(k)
			})
			for _, sum := range sums {
				multiply(scale, sum, sum)
			}
			keeps := build.Load(build.Param("keeps"), build.GP8())
			build.TESTB(keeps, keeps)
			build.JZ(operand.LabelRef(strip + "_store"))
			for v, sum := range sums {
				fma(at(dst, v*vectorBytes), keep, sum)
			}
			build.Label(strip + "_store")
			for v, sum := range sums {
				store(sum, at(dst, v*vectorBytes))
			}
			build.ADDQ(operand.U32(columns*floatBytes), dst)
			build.ADDQ(operand.U32(columns*floatBytes), x)
			build.SUBQ(operand.Imm(uint64(columns)), width)
			build.JNZ(operand.LabelRef(strip))
			build.JMP(operand.LabelRef("next_row"))
			build.Label(strip + "_done")
		}
		build.Label("next_row")
		build.LEAQ(operand.Mem{Base: dstRow, Index: pointer("dstStride"), Scale: floatBytes}, dstRow)
		build.ADDQ(operand.Imm(floatBytes), start)
	})
	build.VZEROUPPER()
	build.RET()
}

func fourDots() {
	build.TEXT("fourDotsAVX2", build.NOSPLIT, "func(dst *[4]float64, a, b *[4][]float64)")
	build.Pragma("noescape")
	const sliceBytes = 24
	a, b, count, k := pointer("a"), pointer("b"), build.GP64(), build.GP64()
	build.MOVQ(at(a, floatBytes), count)
	build.XORQ(k, k)
	sums := zeroed(4, build.XMM)
	var left, right [4]operand.Mem
	for i := range sums {
		left[i] = operand.Mem{Base: build.GP64(), Index: k, Scale: floatBytes}
		right[i] = operand.Mem{Base: build.GP64(), Index: k, Scale: floatBytes}
		build.MOVQ(at(a, i*sliceBytes), left[i].Base)
		build.MOVQ(at(b, i*sliceBytes), right[i].Base)
	}
	repeat("step", count, func() {
		for i, sum := range sums {
			factor := build.XMM()
			build.VMOVSD(left[i], factor)
			build.VFMADD231SD(right[i], factor, sum)
		}
		build.INCQ(k)
	})
	dst := pointer("dst")
	for i, sum := range sums {
		build.VMOVSD(sum, at(dst, i*floatBytes))
	}
	build.RET()
}

func dotAndAdd() {
	build.TEXT("dotAndAddAVX2", build.NOSPLIT, "func(row, x, dst *float64, rounds int, scale float64, dots *[16]float64)")
	build.Pragma("noescape")
	const vectors, readAhead = 4, 2048
	row, x, dst, scale := pointer("row"), pointer("x"), pointer("dst"), build.YMM()
	build.VBROADCASTSD(build.Load(build.Param("scale"), build.XMM()), scale)
	sums := zeroed(vectors, build.YMM)
	repeat("round", pointer("rounds"), func() {
		build.PREFETCHT0(at(row, readAhead))
		build.PREFETCHT0(at(row, readAhead+2*vectorBytes))
		for v, sum := range sums {
			values := build.YMM()
			build.VMOVUPD(at(row, v*vectorBytes), values)
			build.VFMADD231PD(at(x, v*vectorBytes), values, sum)
			build.VFMADD213PD(at(dst, v*vectorBytes), scale, values)
			build.VMOVUPD(values, at(dst, v*vectorBytes))
		}
		for _, cursor := range []reg.Register{row, x, dst} {
			build.ADDQ(operand.U32(vectors*vectorBytes), cursor)
		}
	})
	dots := pointer("dots")
	for v, sum := range sums {
		build.VMOVUPD(sum, at(dots, v*vectorBytes))
	}
	build.VZEROUPPER()
	build.RET()
}
