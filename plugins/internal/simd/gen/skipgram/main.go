// Command skipgram generates the AVX2 updates of skip-gram with negative sampling.
//
// Both routines take eight pairs at once. Their eight dot products fold into one
// vector, so the sigmoid is computed once for all of them.
package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

const (
	lanes       = 8
	vectorBytes = 32
	lineBytes   = 64
	pairBytes   = 8
)

var constants = map[string]operand.Mem{}

func main() {
	build.ConstraintExpr("amd64")
	declare("minusLog2E", -math.Log2E)
	// Beyond 2^±30 the sigmoid is flat, and stopping there keeps subnormals out.
	declare("highest", 30)
	declare("lowest", -30)
	// 2^f for |f| ≤ ½, by its Taylor series.
	declare("one", 1)
	declare("term1", math.Ln2)
	declare("term2", math.Ln2*math.Ln2/2)
	declare("term3", math.Ln2*math.Ln2*math.Ln2/6)
	declare("term4", math.Ln2*math.Ln2*math.Ln2*math.Ln2/24)
	attract()
	repel()
	build.Generate()
}

func declare(name string, value float32) {
	constants[name] = build.GLOBL(name, build.RODATA|build.NOPTR)
	bits := uint64(math.Float32bits(value))
	for offset := 0; offset < vectorBytes; offset += 8 {
		build.DATA(offset, operand.U64(bits<<32|bits))
	}
}

func attract() {
	asm.Begin("attractAVX2", "func(in, out *float32, rowBytes int, pairs, next *[8][2]int32, rates *[8]float32)")
	// Sixteen rows would need more pointers than there are registers.
	const half = lanes / 2
	sums := asm.Zeroed(lanes, build.YMM)
	for first, label := range []string{"dotLow", "dotHigh"} {
		x, y := rows("pairs", "in", 0, first*half, half), rows("pairs", "out", 1, first*half, half)
		overColumns(label, vectorBytes, func(at reg.Register) {
			for i := range half {
				build.VFMADD231PS(cell(y[i], at), loaded(cell(x[i], at)), sums[first*half+i])
			}
		})
	}

	build.Comment("steps = rates · (1 − σ(x·y))")
	steps, stored := loaded(operand.Mem{Base: asm.Argument("rates")}), build.AllocLocal(vectorBytes)
	build.VFNMADD231PS(sigmoid(fold(sums)), steps, steps)
	build.VMOVUPS(steps, stored)

	build.Comment("Move each pair, and meanwhile fetch the rows of the batch to come")
	for i := range lanes {
		x, y := rows("pairs", "in", 0, i, 1)[0], rows("pairs", "out", 1, i, 1)[0]
		nextX, nextY := rows("next", "in", 0, i, 1)[0], rows("next", "out", 1, i, 1)[0]
		step := broadcast(stored.Offset(4 * i))
		overColumns(fmt.Sprint("move", i), lineBytes, func(at reg.Register) {
			build.PREFETCHT0(cell(nextX, at))
			build.PREFETCHT0(cell(nextY, at))
			for offset := 0; offset < lineBytes; offset += vectorBytes {
				xCell, yCell := cell(x, at).Offset(offset), cell(y, at).Offset(offset)
				oldX, newY, newX := loaded(xCell), loaded(yCell), build.YMM()
				build.VMOVAPS(oldX, newX)
				build.VFMADD231PS(step, newY, newX)
				build.VFMADD231PS(step, oldX, newY)
				build.VMOVUPS(newX, xCell)
				build.VMOVUPS(newY, yCell)
			}
		})
	}
	asm.End()
}

func repel() {
	build.TEXT("repelAVX2", build.NOSPLIT,
		"func(in, out *float32, rowBytes int, pairs *[8][2]int32, rates *[8]float32, negatives *int32, count int, steps *[8]float32)")
	build.Pragma("noescape")
	x := rows("pairs", "in", 0, 0, lanes)

	build.Comment("For each negative y: steps = rates · σ(x·y)")
	overNegatives("score", func(y reg.Register, steps operand.Mem) {
		sums := asm.Zeroed(lanes, build.YMM)
		overColumns("dot", vectorBytes, func(at reg.Register) {
			column := loaded(cell(y, at))
			for i := range lanes {
				build.VFMADD231PS(cell(x[i], at), column, sums[i])
			}
		})
		build.VMOVUPS(fold(sums), steps)
	})
	overNegatives("squash", func(_ reg.Register, steps operand.Mem) {
		share := sigmoid(loaded(steps))
		build.VMULPS(operand.Mem{Base: asm.Argument("rates")}, share, share)
		build.VMOVUPS(share, steps)
	})

	build.Comment("Each y moves at once, and each x by the sum over the negatives")
	overColumns("move", vectorBytes, func(at reg.Register) {
		moves := asm.Zeroed(lanes, build.YMM)
		var old [lanes]operand.Op
		for i := range old {
			old[i] = cell(x[i], at)
			if i < lanes/2 { // as many as the registers hold
				old[i] = loaded(old[i])
			}
		}
		overNegatives("push", func(y reg.Register, steps operand.Mem) {
			oldY, newY := loaded(cell(y, at)), build.YMM()
			build.VMOVAPS(oldY, newY)
			for i := range lanes {
				step := broadcast(steps.Offset(4 * i))
				build.VFNMADD231PS(old[i], step, newY)
				build.VFNMADD231PS(oldY, step, moves[i])
			}
			build.VMOVUPS(newY, cell(y, at))
		})
		for i, move := range moves {
			build.VADDPS(cell(x[i], at), move, move)
			build.VMOVUPS(move, cell(x[i], at))
		}
	})
	asm.End()
}

// row returns a pointer to the table's row whose number is stored at index.
func row(table string, index operand.Mem) reg.Register {
	pointer := build.GP64()
	build.MOVLQSX(index, pointer)
	build.IMULQ(asm.Address("rowBytes"), pointer)
	build.ADDQ(asm.Address(table), pointer)
	return pointer
}

// rows returns pointers to the rows that one side of count pairs name.
func rows(batch, table string, side, first, count int) []reg.Register {
	pairs, pointers := asm.Argument(batch), make([]reg.Register, count)
	for i := range pointers {
		pointers[i] = row(table, operand.Mem{Base: pairs, Disp: (first+i)*pairBytes + 4*side})
	}
	return pointers
}

func cell(row, at reg.Register) operand.Mem { return operand.Mem{Base: row, Index: at, Scale: 1} }

func overColumns(label string, stride int, body func(at reg.Register)) {
	at := build.GP64()
	build.XORQ(at, at)
	build.Label(label)
	body(at)
	build.ADDQ(operand.U8(stride), at)
	build.CMPQ(at, asm.Address("rowBytes"))
	build.JLT(operand.LabelRef(label))
}

func overNegatives(label string, body func(y reg.Register, steps operand.Mem)) {
	k, negatives, steps := build.GP64(), asm.Argument("negatives"), asm.Argument("steps")
	build.XORQ(k, k)
	build.Label(label)
	body(row("out", operand.Mem{Base: negatives, Index: k, Scale: 4}), operand.Mem{Base: steps})
	build.ADDQ(operand.U8(vectorBytes), steps)
	build.INCQ(k)
	build.CMPQ(k, asm.Address("count"))
	build.JLT(operand.LabelRef(label))
}

func loaded(from operand.Op) reg.VecVirtual {
	vector := build.YMM()
	build.VMOVUPS(from, vector)
	return vector
}

func broadcast(from operand.Mem) reg.VecVirtual {
	vector := build.YMM()
	build.VBROADCASTSS(from, vector)
	return vector
}

// fold returns the vector whose lane i is the sum of the lanes of v[i].
func fold(v []reg.VecVirtual) reg.VecVirtual {
	for _, stride := range []int{1, 2} {
		for i := 0; i < lanes; i += 2 * stride {
			build.VHADDPS(v[i+stride], v[i], v[i])
		}
	}
	build.VPERM2F128(operand.U8(0x21), v[4], v[0], v[1])
	build.VBLENDPS(operand.U8(0xf0), v[4], v[0], v[0])
	build.VADDPS(v[1], v[0], v[0])
	return v[0]
}

// sigmoid returns 1/(1 + 2^t) for t = −x·log₂e, to about 1e-5. It spoils x.
func sigmoid(x reg.VecVirtual) reg.VecVirtual {
	whole, rounded := build.YMM(), build.YMM()
	build.VMULPS(constants["minusLog2E"], x, x)
	build.VMINPS(constants["highest"], x, x)
	build.VMAXPS(constants["lowest"], x, x)
	build.VCVTPS2DQ(x, whole)
	build.VCVTDQ2PS(whole, rounded)
	build.VSUBPS(rounded, x, x)
	power := loaded(constants["term4"])
	for _, term := range []string{"term3", "term2", "term1", "one"} {
		build.VFMADD213PS(constants[term], x, power)
	}
	build.VPSLLD(operand.U8(23), whole, whole)
	build.VPADDD(whole, power, power)
	one := loaded(constants["one"])
	build.VADDPS(one, power, power)
	build.VDIVPS(power, one, power)
	return power
}
