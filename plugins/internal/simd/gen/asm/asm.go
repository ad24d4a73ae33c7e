// Package asm holds what the generators share.
package asm

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Width is a size of vector registers, for routines that are generated for both.
type Width struct {
	Name     string
	Bytes    int
	Register func() reg.VecVirtual
}

// The two widths.
var (
	AVX2   = Width{"AVX2", 32, build.YMM}
	AVX512 = Width{"AVX512", 64, build.ZMM}
)

// Begin starts a routine that keeps no pointer.
func Begin(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

// End returns from it.
func End() {
	build.VZEROUPPER()
	build.RET()
}

// Argument loads a pointer or an int into a new register.
func Argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Address returns where an argument is.
func Address(name string) operand.Mem {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return parameter.Addr
}

// At returns the memory so many bytes after base.
func At(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

// Repeat runs body count times, which is at least once, and uses count up.
func Repeat(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

// RepeatIfAny is [Repeat] for a count that may be 0.
func RepeatIfAny(label string, count reg.Register, body func()) {
	build.TESTQ(count, count)
	build.JZ(operand.LabelRef(label + "_done"))
	Repeat(label, count, body)
	build.Label(label + "_done")
}

// Zeroed returns so many new registers of zeros.
func Zeroed(count int, register func() reg.VecVirtual) []reg.VecVirtual {
	zeros := make([]reg.VecVirtual, count)
	for i := range zeros {
		zeros[i] = register()
		build.VXORPS(zeros[i], zeros[i], zeros[i])
	}
	return zeros
}
