// Command algebra generates the float64 routines behind matrix products.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

const (
	tileRows    = 6 // with two vectors a row, twelve of the sixteen registers hold sums
	tileVectors = 2
	vectorBytes = 32
	floatBytes  = 8
	sliceBytes  = 24
	panelBytes  = 64 // of one row of a panel
)

func main() {
	build.ConstraintExpr("amd64")
	for _, width := range []asm.Width{asm.AVX2, asm.AVX512} {
		multiplyTile(width)
		sparseProduct(width)
	}
	fourDots()
	dotsAndAdd()
	build.Generate()
}

// multiplyTile takes one panel of b, or with the wider vectors two side by side.
func multiplyTile(w asm.Width) {
	asm.Begin("multiplyTile"+w.Name, "func(c *float64, stride int, a, b *float64, depth int, add bool)")
	c, stride, a, b, depth := asm.Argument("c"), asm.Argument("stride"), asm.Argument("a"), asm.Argument("b"), asm.Argument("depth")
	build.SHLQ(operand.Imm(3), stride)
	sums := asm.Zeroed(tileRows*tileVectors, w.Register)
	eachSum := func(do func(sum reg.VecVirtual, home operand.Mem)) {
		row := build.GP64()
		build.MOVQ(c, row)
		for i := range tileRows {
			for v := range tileVectors {
				do(sums[i*tileVectors+v], asm.At(row, v*w.Bytes))
			}
			build.ADDQ(stride, row)
		}
	}

	add := build.Load(build.Param("add"), build.GP8())
	build.TESTB(add, add)
	build.JZ(operand.LabelRef("multiply"))
	eachSum(func(sum reg.VecVirtual, home operand.Mem) {
		build.VMOVUPD(home, sum)
		build.PREFETCHT1(home.Offset((tileVectors+1)*w.Bytes - floatBytes)) // the tile to the right comes soon
	})
	build.Label("multiply")
	second := asm.At(b, vectorBytes)
	if w.Bytes == panelBytes {
		second = asm.At(b, 0).Idx(build.GP64(), 1)
		build.IMUL3Q(operand.U32(panelBytes), depth, second.Index)
	}
	asm.RepeatIfAny("step", depth, func() {
		var right [tileVectors]reg.VecVirtual
		for v, place := range []operand.Mem{asm.At(b, 0), second} {
			right[v] = w.Register()
			build.VMOVUPD(place, right[v])
		}
		for i := range tileRows {
			left := w.Register()
			build.VBROADCASTSD(asm.At(a, i*floatBytes), left)
			for v := range right {
				build.VFMADD231PD(right[v], left, sums[i*tileVectors+v])
			}
		}
		build.ADDQ(operand.Imm(tileRows*floatBytes), a)
		build.ADDQ(operand.Imm(panelBytes), b)
	})
	eachSum(func(sum reg.VecVirtual, home operand.Mem) { build.VMOVUPD(sum, home) })
	asm.End()
}

func sparseProduct(w asm.Width) {
	asm.Begin("sparseProduct"+w.Name, "func(dst *float64, dstStride int, x *float64, xStride, width int, "+
		"start *int, rows int, index *int32, value *float64, scale, keep float64, keeps bool)")
	dstRow, xStride, start, index, value := asm.Argument("dst"), asm.Argument("xStride"), asm.Argument("start"), asm.Argument("index"), asm.Argument("value")
	build.SHLQ(operand.Imm(3), xStride)
	scale, keep := w.Register(), w.Register()
	build.VBROADCASTSD(build.Load(build.Param("scale"), build.XMM()), scale)
	build.VBROADCASTSD(build.Load(build.Param("keep"), build.XMM()), keep)

	asm.RepeatIfAny("row", asm.Argument("rows"), func() {
		dst, x, width := build.GP64(), asm.Argument("x"), asm.Argument("width")
		build.MOVQ(dstRow, dst)
		// The columns are taken in strips, the widest that still fits first.
		for _, columns := range []int{32, 16, 8, 4, 1} {
			register, load, multiply, fma, store := w.Register, build.VBROADCASTSD, build.VMULPD, build.VFMADD231PD, build.VMOVUPD
			var scale, keep operand.Op = scale, keep
			switch columns {
			case 4:
				register, scale, keep = build.YMM, scale.(reg.VecVirtual).AsY(), keep.(reg.VecVirtual).AsY()
			case 1:
				register, scale, keep = build.XMM, scale.(reg.VecVirtual).AsX(), keep.(reg.VecVirtual).AsX()
				load, multiply, fma, store = build.VMOVSD, build.VMULSD, build.VFMADD231SD, build.VMOVSD
			}
			strip := fmt.Sprintf("strip%d", columns)
			build.Label(strip)
			build.CMPQ(width, operand.Imm(uint64(columns)))
			build.JL(operand.LabelRef(strip + "_done"))
			sums := asm.Zeroed(max(1, columns*floatBytes/w.Bytes), register)
			k, count := build.GP64(), build.GP64()
			build.MOVQ(asm.At(start, 0), k)
			build.MOVQ(asm.At(start, floatBytes), count)
			build.SUBQ(k, count)
			asm.RepeatIfAny(strip+"_entry", count, func() {
				row, weight := build.GP64(), register()
				build.MOVLQSX(operand.Mem{Base: index, Index: k, Scale: 4}, row)
				build.IMULQ(xStride, row)
				build.ADDQ(x, row)
				load(operand.Mem{Base: value, Index: k, Scale: floatBytes}, weight)
				for v, sum := range sums {
					fma(asm.At(row, v*w.Bytes), weight, sum)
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
				fma(asm.At(dst, v*w.Bytes), keep, sum)
			}
			build.Label(strip + "_store")
			for v, sum := range sums {
				store(sum, asm.At(dst, v*w.Bytes))
			}
			build.ADDQ(operand.U32(columns*floatBytes), dst)
			build.ADDQ(operand.U32(columns*floatBytes), x)
			build.SUBQ(operand.Imm(uint64(columns)), width)
			build.JNZ(operand.LabelRef(strip))
			build.JMP(operand.LabelRef("next_row"))
			build.Label(strip + "_done")
		}
		build.Label("next_row")
		build.LEAQ(operand.Mem{Base: dstRow, Index: asm.Argument("dstStride"), Scale: floatBytes}, dstRow)
		build.ADDQ(operand.Imm(floatBytes), start)
	})
	asm.End()
}

func fourDots() {
	asm.Begin("fourDotsAVX2", "func(dst *[4]float64, a, b *[4][]float64)")
	a, b, count, k := asm.Argument("a"), asm.Argument("b"), build.GP64(), build.GP64()
	build.MOVQ(asm.At(a, floatBytes), count)
	build.XORQ(k, k)
	sums := asm.Zeroed(4, build.XMM)
	var left, right [4]operand.Mem
	for i := range sums {
		left[i] = operand.Mem{Base: build.GP64(), Index: k, Scale: floatBytes}
		right[i] = operand.Mem{Base: build.GP64(), Index: k, Scale: floatBytes}
		build.MOVQ(asm.At(a, i*sliceBytes), left[i].Base)
		build.MOVQ(asm.At(b, i*sliceBytes), right[i].Base)
	}
	asm.RepeatIfAny("step", count, func() {
		for i, sum := range sums {
			factor := build.XMM()
			build.VMOVSD(left[i], factor)
			build.VFMADD231SD(right[i], factor, sum)
		}
		build.INCQ(k)
	})
	dst := asm.Argument("dst")
	for i, sum := range sums {
		build.VMOVSD(sum, asm.At(dst, i*floatBytes))
	}
	build.RET()
}

// dotsAndAdd takes four rows, so that x and dst are read a quarter as often.
func dotsAndAdd() {
	asm.Begin("dotsAndAddAVX2", "func(dots *[4][8]float64, rows *[4][]float64, x, dst *float64, rounds int, scales *[4]float64)")
	const vectors, readAhead = 2, 1024
	x, dst, headers, factors, k := asm.Argument("x"), asm.Argument("dst"), asm.Argument("rows"), asm.Argument("scales"), build.GP64()
	build.XORQ(k, k)
	var rows [4]reg.Register
	var scales [4]reg.VecVirtual
	for i := range rows {
		rows[i], scales[i] = build.GP64(), build.YMM()
		build.MOVQ(asm.At(headers, i*sliceBytes), rows[i])
		build.VBROADCASTSD(asm.At(factors, i*floatBytes), scales[i])
	}
	sums := asm.Zeroed(len(rows)*vectors, build.YMM)
	asm.RepeatIfAny("round", asm.Argument("rounds"), func() {
		for _, row := range rows {
			build.PREFETCHT0(asm.At(row, readAhead).Idx(k, 1))
		}
		for v := range vectors {
			at := func(base reg.Register) operand.Mem { return asm.At(base, v*vectorBytes).Idx(k, 1) }
			right, total := build.YMM(), build.YMM()
			build.VMOVUPD(at(x), right)
			build.VMOVUPD(at(dst), total)
			for i, row := range rows {
				values := build.YMM()
				build.VMOVUPD(at(row), values)
				build.VFMADD231PD(right, values, sums[i*vectors+v])
				build.VFMADD231PD(scales[i], values, total)
			}
			build.VMOVUPD(total, at(dst))
		}
		build.ADDQ(operand.U32(vectors*vectorBytes), k)
	})
	dots := asm.Argument("dots")
	for v, sum := range sums {
		build.VMOVUPD(sum, asm.At(dots, v*vectorBytes))
	}
	asm.End()
}
