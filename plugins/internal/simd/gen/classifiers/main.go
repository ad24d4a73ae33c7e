// Command classifiers generates the routines of trees, kernel machines and linear models.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

func main() {
	build.ConstraintExpr("amd64")
	binValues()
	fillHistograms()
	subtractHistograms()
	splitGains()
	routeBlock()
	addLeaves()
	gatherKeys()
	sortingPasses()
	scoreSplits()
	descend()
	for _, p := range passes {
		p.addPolynomials()
		p.addGaussians()
		p.markNearer()
	}
	moveGradient()
	bestPartner()
	rowDots()
	addRows()
	sigmoids()
	build.Generate()
}

// Predicates of VCMPPS.
const (
	less    = operand.U8(0x11)
	greater = operand.U8(0x1e)
)

func broadcast(name string) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(asm.Address(name), v)
	return v
}

func broadcastInt(name string) reg.VecVirtual {
	return spread(build.Load(build.Param(name), build.GP32()))
}

func spread(scalar reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVD(scalar, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

func constant(value uint32) reg.VecVirtual {
	scalar := build.GP32()
	build.MOVL(operand.U32(value), scalar)
	return spread(scalar)
}

func zero() reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// table returns rows of copies of each value, which fill a register of either width.
func table(name string, values ...float32) (rows []operand.Mem) {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, value := range values {
		rows = append(rows, data.Offset(64*i))
		for pair := range 8 {
			build.DATA(64*i+8*pair, operand.U64(uint64(math.Float32bits(value))*(1<<32+1)))
		}
	}
	return rows
}

// A leader is each lane's largest value so far, and the step that first gave it.
type leader struct{ value, step, now, minusOne reg.VecVirtual }

func newLeader(floor reg.VecVirtual) leader {
	return leader{floor, zero(), zero(), constant(math.MaxUint32)}
}

func (l leader) offer(value reg.VecVirtual) {
	better := build.YMM()
	build.VCMPPS(greater, l.value, value, better)
	build.VMAXPS(l.value, value, l.value)
	build.VBLENDVPS(better, l.now, l.step, l.step)
	build.VPSUBD(l.minusOne, l.now, l.now)
}

// store fills a simd.Leaders.
func (l leader) store(name string) {
	out := asm.Argument(name)
	build.VMOVUPS(l.value, asm.At(out, 0))
	build.VMOVUPS(l.step, asm.At(out, 32))
}
