package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

// The sizes of the types in package simd, in bytes.
const (
	blockRows      = 256
	histogramBytes = 8 * 264
	panelWidth     = 16
)

// binValues searches 256 cuts in two steps of sixteen.
func binValues() {
	asm.Begin("binValuesAVX2", "func(bins *int8, values *float32, n, stride int, pivots *[16]float32, cuts *[256]float32)")
	bins, values, n, stride := asm.Argument("bins"), asm.Argument("values"), asm.Argument("n"), asm.Argument("stride")
	pivots, cuts := asm.Argument("pivots"), asm.Argument("cuts")
	value := build.YMM()
	twiceBelow := func(sixteen operand.Mem) reg.GPVirtual {
		low, high, count := build.YMM(), build.YMM(), build.GP64()
		build.VCMPPS(greater, sixteen, value, low)
		build.VCMPPS(greater, sixteen.Offset(32), value, high)
		build.VPACKSSDW(high, low, low)
		build.VPMOVMSKB(low, count.As32())
		build.POPCNTL(count.As32(), count.As32())
		return count
	}
	asm.Repeat("value", n, func() {
		build.VBROADCASTSS(asm.At(values, 0), value)
		group := twiceBelow(asm.At(pivots, 0))
		build.SHLL(operand.U8(3), group.As32())
		within := twiceBelow(operand.Mem{Base: cuts, Index: group, Scale: 4})
		build.SHRL(operand.U8(1), within.As32())
		build.LEAL(operand.Mem{Base: group, Index: within, Scale: 1, Disp: -128}, group.As32())
		build.MOVB(group.As8(), asm.At(bins, 0))
		build.INCQ(bins)
		build.LEAQ(operand.Mem{Base: values, Index: stride, Scale: 4}, values)
	})
	asm.End()
}

func fillHistograms() {
	const rowsAhead = 24
	asm.Begin("fillHistogramsAVX2", "func(histograms *[16][264]int64, panel *[16]uint8, rows *int32, sums *int64, n int)")
	histograms, panel, rows, sums, n := asm.Argument("histograms"), asm.Argument("panel"), asm.Argument("rows"), asm.Argument("sums"), asm.Argument("n")
	row, sum, bin := build.GP64(), build.GP64(), build.GP64()
	asm.Repeat("row", n, func() {
		build.CMPQ(n, operand.U8(rowsAhead))
		build.JLE(operand.LabelRef("fetched"))
		build.MOVLQZX(asm.At(rows, 4*rowsAhead), row)
		build.SHLQ(operand.U8(4), row)
		build.PREFETCHT0(asm.At(panel, 0).Idx(row, 1))
		build.Label("fetched")
		build.MOVLQZX(asm.At(rows, 0), row)
		build.SHLQ(operand.U8(4), row)
		build.ADDQ(panel, row)
		build.MOVQ(asm.At(sums, 0), sum)
		for feature := range panelWidth {
			build.MOVBLZX(asm.At(row, feature), bin.As32())
			build.ADDQ(sum, asm.At(histograms, feature*histogramBytes).Idx(bin, 8))
		}
		build.ADDQ(operand.U8(4), rows)
		build.ADDQ(operand.U8(8), sums)
	})
	build.RET()
}

func subtractHistograms() {
	asm.Begin("subtractHistogramsAVX2", "func(whole, part *[16][264]int64)")
	whole, part, count := asm.Argument("whole"), asm.Argument("part"), build.GP64()
	build.MOVQ(operand.U32(panelWidth*histogramBytes/64), count)
	asm.Repeat("line", count, func() {
		for _, offset := range []int{0, 32} {
			sums := build.YMM()
			build.VMOVDQU(asm.At(whole, offset), sums)
			build.VPSUBQ(asm.At(part, offset), sums, sums)
			build.VMOVDQU(sums, asm.At(whole, offset))
		}
		build.ADDQ(operand.U8(64), whole)
		build.ADDQ(operand.U8(64), part)
	})
	asm.End()
}

func splitGains() {
	build.TEXT("splitGainsAVX2", 0, "func(gains *[256]float32, histogram *[264]int64, lambda float32, least int32) float32")
	build.Pragma("noescape")
	gains, histogram, left := asm.Argument("gains"), asm.Argument("histogram"), build.GP64()
	running, count := build.GP64(), build.GP64()
	prefixes := build.AllocLocal(8 * 256)
	build.LEAQ(prefixes, left)
	build.XORL(running.As32(), running.As32())
	build.MOVQ(operand.U32(256/8), count)
	asm.Repeat("prefix", count, func() {
		for bin := range 8 {
			build.ADDQ(asm.At(histogram, 8*bin), running)
			build.MOVQ(running, asm.At(left, 8*bin))
		}
		build.ADDQ(operand.U8(64), histogram)
		build.ADDQ(operand.U8(64), left)
	})

	lambda, least, totalH, totalG, best := broadcast("lambda"), broadcastInt("least"), build.YMM(), build.YMM(), build.YMM()
	build.VPBROADCASTD(asm.At(left, -8), totalH)
	build.VPBROADCASTD(asm.At(left, -4), totalG)
	build.VXORPS(best, best, best)
	build.LEAQ(prefixes, left)
	build.MOVQ(operand.U32(256/8), count)
	asm.Repeat("gain", count, func() {
		gl, hl, gr, hr, light := build.YMM(), build.YMM(), build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(asm.At(left, 0), gl)
		build.VSHUFPS(operand.U8(0x88), asm.At(left, 32), gl, hl)
		build.VSHUFPS(operand.U8(0xdd), asm.At(left, 32), gl, gl)
		build.VPSUBD(gl, totalG, gr)
		build.VPSUBD(hl, totalH, hr)
		build.VPMINSD(hl, hr, light)
		build.VPCMPGTD(light, least, light)
		for _, side := range [][2]reg.VecVirtual{{gl, hl}, {gr, hr}} {
			g, h := side[0], side[1]
			build.VCVTDQ2PS(g, g)
			build.VCVTDQ2PS(h, h)
			build.VMULPS(g, g, g)
			build.VADDPS(lambda, h, h)
			build.VDIVPS(h, g, g)
		}
		build.VADDPS(gr, gl, gl)
		build.VANDNPS(gl, light, gl)
		build.VPERMPD(operand.U8(0xd8), gl, gl) // undoes the order that VSHUFPS left
		build.VADDPS(asm.At(gains, 0), gl, gl)
		build.VMOVUPS(gl, asm.At(gains, 0))
		build.VMAXPS(gl, best, best)
		build.ADDQ(operand.U8(64), left)
		build.ADDQ(operand.U8(32), gains)
	})
	other := build.XMM()
	build.VEXTRACTF128(operand.U8(1), best, other)
	build.VMAXPS(other, best.AsX(), best.AsX())
	for _, order := range []operand.U8{0x4e, 0xb1} {
		build.VPERMILPS(order, best.AsX(), other)
		build.VMAXPS(other, best.AsX(), best.AsX())
	}
	build.VZEROUPPER()
	build.Store(best.AsX(), build.ReturnIndex(0))
	build.RET()
}

// routeBlock keeps the leaves of all 256 rows in eight registers.
func routeBlock() {
	asm.Begin("routeBlockAVX2", "func(leaves *[256]uint8, bins *int8, stride int, forks *byte, n int)")
	leaves, bins, forks, n := asm.Argument("leaves"), asm.Argument("bins"), asm.Argument("forks"), asm.Argument("n")
	stride := asm.Argument("stride")
	var current [blockRows / 32]reg.VecVirtual
	for i := range current {
		current[i] = build.YMM()
		build.VPXOR(current[i], current[i], current[i])
	}
	asm.Repeat("fork", n, func() {
		column, bin, from, to := build.GP64(), build.YMM(), build.YMM(), build.YMM()
		build.MOVLQZX(asm.At(forks, 0), column)
		build.IMULQ(stride, column)
		build.ADDQ(bins, column)
		build.VPBROADCASTB(asm.At(forks, 4), bin)
		build.VPBROADCASTB(asm.At(forks, 5), from)
		build.VPBROADCASTB(asm.At(forks, 6), to)
		for i, leaf := range current {
			stays, moves := build.YMM(), build.YMM()
			build.VPCMPGTB(asm.At(column, 32*i), bin, stays)
			build.VPCMPEQB(leaf, from, moves)
			build.VPANDN(moves, stays, moves)
			build.VPBLENDVB(moves, to, leaf, leaf)
		}
		build.ADDQ(operand.U8(8), forks)
	})
	for i, leaf := range current {
		build.VMOVDQU(leaf, asm.At(leaves, 32*i))
	}
	asm.End()
}

// addLeaves looks each byte of the values up apart, sixteen leaves at a time,
// which is faster than a gather.
func addLeaves() {
	asm.Begin("addLeavesAVX2", "func(sums *[256]float32, leaves *[256]uint8, groups *[4][16]uint8, n int)")
	sums, leaves, groups, n := asm.Argument("sums"), asm.Argument("leaves"), asm.Argument("groups"), asm.Argument("n")
	sixteen, saturate := constant(0x10101010), constant(0x70707070)
	order, count := build.YMM(), build.GP64()
	build.MOVQ(operand.U64(0x0705030106040200), count) // makes the unpacking below end in row order
	build.VMOVQ(count, order.AsX())
	build.VPMOVZXBD(order.AsX(), order)
	build.MOVQ(operand.U32(blockRows/32), count)
	asm.Repeat("rows", count, func() {
		leaf, group, remaining := build.YMM(), build.GP64(), build.GP64()
		build.VPERMD(asm.At(leaves, 0), order, leaf)
		var planes [4]reg.VecVirtual
		for i := range planes {
			planes[i] = build.YMM()
			build.VPXOR(planes[i], planes[i], planes[i])
		}
		build.MOVQ(groups, group)
		build.MOVQ(n, remaining)
		asm.Repeat("group", remaining, func() {
			index := build.YMM()
			build.VPADDUSB(saturate, leaf, index) // leaves of other groups get the top bit, and so zero
			for i, plane := range planes {
				table := build.YMM()
				build.VBROADCASTI128(asm.At(group, 16*i), table)
				build.VPSHUFB(index, table, table)
				build.VPOR(table, plane, plane)
			}
			build.VPSUBB(sixteen, leaf, leaf)
			build.ADDQ(operand.U8(64), group)
		})
		for half, unpackBytes := range []func(...operand.Op){build.VPUNPCKLBW, build.VPUNPCKHBW} {
			low, high := build.YMM(), build.YMM()
			unpackBytes(planes[1], planes[0], low)
			unpackBytes(planes[3], planes[2], high)
			for quarter, unpackWords := range []func(...operand.Op){build.VPUNPCKLWD, build.VPUNPCKHWD} {
				values, sum := build.YMM(), asm.At(sums, 64*half+32*quarter)
				unpackWords(high, low, values)
				build.VADDPS(sum, values, values)
				build.VMOVUPS(values, sum)
			}
		}
		build.ADDQ(operand.U8(32), leaves)
		build.SUBQ(operand.I8(-128), sums)
	})
	asm.End()
}
