// Command prefetch generates the hint that memory will soon be read.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

func main() {
	build.ConstraintExpr("amd64")
	asm.Begin("prefetchLines", "func(start *byte, lines int)")
	at := asm.Argument("start")
	asm.RepeatIfAny("line", asm.Argument("lines"), func() {
		build.PREFETCHT0(asm.At(at, 0))
		build.ADDQ(operand.U8(64), at)
	})
	build.RET()
	build.Generate()
}
