// Command fill generates the scaling of rows into a strip.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

const tile, columnBytes = 4, 64 * 4

func main() {
	build.ConstraintExpr("amd64")
	asm.Begin("fillTilesAVX2", "func(strip, rows *float32, rowBytes, tiles int, factor, low, high float64)")
	strip, rows, rowBytes := asm.Argument("strip"), asm.Argument("rows"), asm.Argument("rowBytes")
	constant := func(name string) reg.VecVirtual {
		lanes := build.YMM()
		build.VBROADCASTSD(asm.Address(name), lanes)
		return lanes
	}
	factor, low, high := constant("factor"), constant("low"), constant("high")
	asm.Repeat("tile", asm.Argument("tiles"), func() {
		var scaled, pairs [tile]reg.VecVirtual
		for i := range scaled {
			wide := build.YMM()
			scaled[i], pairs[i] = build.XMM(), build.XMM()
			build.VCVTPS2PD(asm.At(rows, 0), wide)
			build.VMULPD(factor, wide, wide)
			build.VMINPD(wide, high, wide) // in this order, NaN stays NaN
			build.VMAXPD(wide, low, wide)
			build.VCVTPD2PSY(wide, scaled[i])
			build.ADDQ(rowBytes, rows)
		}
		for i := 0; i < tile; i += 2 {
			build.VUNPCKLPS(scaled[i+1], scaled[i], pairs[i/2])
			build.VUNPCKHPS(scaled[i+1], scaled[i], pairs[2+i/2])
		}
		for i := 0; i < tile; i += 2 {
			build.VUNPCKLPD(pairs[i+1], pairs[i], scaled[i])
			build.VUNPCKHPD(pairs[i+1], pairs[i], scaled[i+1])
		}
		for k, column := range scaled {
			build.VMOVUPS(column, asm.At(strip, k*columnBytes))
		}
		build.ADDQ(operand.U8(4*tile), strip)
	})
	asm.End()
	build.Generate()
}
