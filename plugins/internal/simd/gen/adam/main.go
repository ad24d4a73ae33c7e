// Command adam generates the update of the Adam optimiser.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

func main() {
	build.ConstraintExpr("amd64")
	asm.Begin("adamAVX2", "func(weights, mean, square, gradient []float32, beta1, beta2, rate, epsilon, floor float32)")
	i, n := build.GP64(), build.Load(build.Param("weights").Len(), build.GP64())
	element := func(name string) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64()), Index: i, Scale: 4}
	}
	constant := func(name string) reg.VecVirtual {
		lanes := build.YMM()
		build.VBROADCASTSS(build.Load(build.Param(name), build.XMM()), lanes)
		return lanes
	}
	weights, mean, square, gradient := element("weights"), element("mean"), element("square"), element("gradient")
	beta1, beta2, rate, epsilon, floor := constant("beta1"), constant("beta2"), constant("rate"), constant("epsilon"), constant("floor")

	// average moves the running average at home towards sample, and returns it.
	average := func(home operand.Mem, sample, beta reg.VecVirtual) reg.VecVirtual {
		value := build.YMM()
		build.VMOVUPS(home, value)
		build.VSUBPS(sample, value, value)
		build.VFMADD213PS(sample, beta, value)
		build.VMOVUPS(value, home)
		return value
	}

	build.XORQ(i, i)
	build.Label("step")
	g := build.YMM()
	build.VADDPS(gradient, floor, g)
	m := average(mean, g, beta1)
	build.VMULPS(g, g, g)
	v := average(square, g, beta2)
	build.VSQRTPS(v, v)
	build.VADDPS(epsilon, v, v)
	build.VDIVPS(v, m, m)
	build.VFNMADD213PS(weights, rate, m)
	build.VMOVUPS(m, weights)
	build.ADDQ(operand.Imm(8), i)
	build.CMPQ(i, n)
	build.JL(operand.LabelRef("step"))
	asm.End()
	build.Generate()
}
