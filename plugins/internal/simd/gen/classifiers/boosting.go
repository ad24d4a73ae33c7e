package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes of the types in package simd, in bytes.
const (
	blockRows      = 256
	histogramBytes = 8 * 264
	panelWidth     = 16
)

// binValues searches 256 cuts in two steps of sixteen.
func binValues() {
	begin("binValuesAVX2", "func(bins *int8, values *float32, n, stride int, pivots *[16]float32, cuts *[256]float32)")
	bins, values, n, stride := argument("bins"), argument("values"), argument("n"), argument("stride")
	pivots, cuts := argument("pivots"), argument("cuts")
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
	repeat("value", n, func() {
		build.VBROADCASTSS(at(values, 0), value)
		group := twiceBelow(at(pivots, 0))
		build.SHLL(operand.U8(3), group.As32())
		within := twiceBelow(operand.Mem{Base: cuts, Index: group, Scale: 4})
		build.SHRL(operand.U8(1), within.As32())
		build.LEAL(operand.Mem{Base: group, Index: within, Scale: 1, Disp: -128}, group.As32())
		build.MOVB(group.As8(), at(bins, 0))
		build.INCQ(bins)
		build.LEAQ(operand.Mem{Base: values, Index: stride, Scale: 4}, values)
	})
	end()
}

func fillHistograms() {
	const rowsAhead = 24
	begin("fillHistogramsAVX2", "func(histograms *[16][264]int64, panel *[16]uint8, rows *int32, sums *int64, n int)")
	histograms, panel, rows, sums, n := argument("histograms"), argument("panel"), argument("rows"), argument("sums"), argument("n")
	row, sum, bin := build.GP64(), build.GP64(), build.GP64()
	repeat("row", n, func() {
		build.CMPQ(n, operand.U8(rowsAhead))
		build.JLE(operand.LabelRef("fetched"))
		build.MOVLQZX(at(rows, 4*rowsAhead), row)
		build.SHLQ(operand.U8(4), row)
		build.PREFETCHT0(at(panel, 0).Idx(row, 1))
		build.Label("fetched")
		build.MOVLQZX(at(rows, 0), row)
		build.SHLQ(operand.U8(4), row)
		build.ADDQ(panel, row)
		build.MOVQ(at(sums, 0), sum)
		for feature := range panelWidth {
			build.MOVBLZX(at(row, feature), bin.As32())
			build.ADDQ(sum, at(histograms, feature*histogramBytes).Idx(bin, 8))
		}
		build.ADDQ(operand.U8(4), rows)
		build.ADDQ(operand.U8(8), sums)
	})
	build.RET()
}

func subtractHistograms() {
	begin("subtractHistogramsAVX2", "func(whole, part *[16][264]int64)")
	whole, part, count := argument("whole"), argument("part"), build.GP64()
	build.MOVQ(operand.U32(panelWidth*histogramBytes/64), count)
	repeat("line", count, func() {
		for _, offset := range []int{0, 32} {
			sums := build.YMM()
			build.VMOVDQU(at(whole, offset), sums)
			build.VPSUBQ(at(part, offset), sums, sums)
			build.VMOVDQU(sums, at(whole, offset))
		}
		build.ADDQ(operand.U8(64), whole)
		build.ADDQ(operand.U8(64), part)
	})
	end()
}

func splitGains() {
	build.TEXT("splitGainsAVX2", 0, "func(gains *[256]float32, histogram *[264]int64, lambda float32, least int32) float32")
	build.Pragma("noescape")
	gains, histogram, left := argument("gains"), argument("histogram"), build.GP64()
	running, count := build.GP64(), build.GP64()
	prefixes := build.AllocLocal(8 * 256)
	build.LEAQ(prefixes, left)
	build.XORL(running.As32(), running.As32())
	build.MOVQ(operand.U32(256/8), count)
	repeat("prefix", count, func() {
		for bin := range 8 {
			build.ADDQ(at(histogram, 8*bin), running)
			build.MOVQ(running, at(left, 8*bin))
		}
		build.ADDQ(operand.U8(64), histogram)
		build.ADDQ(operand.U8(64), left)
	})

	lambda, least, totalH, totalG, best := broadcast("lambda"), broadcastInt("least"), build.YMM(), build.YMM(), build.YMM()
	build.VPBROADCASTD(at(left, -8), totalH)
	build.VPBROADCASTD(at(left, -4), totalG)
	build.VXORPS(best, best, best)
	build.LEAQ(prefixes, left)
	build.MOVQ(operand.U32(256/8), count)
	repeat("gain", count, func() {
		gl, hl, gr, hr, light := build.YMM(), build.YMM(), build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(at(left, 0), gl)
		build.VSHUFPS(operand.U8(0x88), at(left, 32), gl, hl)
		build.VSHUFPS(operand.U8(0xdd), at(left, 32), gl, gl)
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
		build.VADDPS(at(gains, 0), gl, gl)
		build.VMOVUPS(gl, at(gains, 0))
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
	begin("routeBlockAVX2", "func(leaves *[256]uint8, bins *int8, stride int, forks *byte, n int)")
	leaves, bins, forks, n := argument("leaves"), argument("bins"), argument("forks"), argument("n")
	stride := argument("stride")
	var current [blockRows / 32]reg.VecVirtual
	for i := range current {
		current[i] = build.YMM()
		build.VPXOR(current[i], current[i], current[i])
	}
	repeat("fork", n, func() {
		column, bin, from, to := build.GP64(), build.YMM(), build.YMM(), build.YMM()
		build.MOVLQZX(at(forks, 0), column)
		build.IMULQ(stride, column)
		build.ADDQ(bins, column)
		build.VPBROADCASTB(at(forks, 4), bin)
		build.VPBROADCASTB(at(forks, 5), from)
		build.VPBROADCASTB(at(forks, 6), to)
		for i, leaf := range current {
			stays, moves := build.YMM(), build.YMM()
			build.VPCMPGTB(at(column, 32*i), bin, stays)
			build.VPCMPEQB(leaf, from, moves)
			build.VPANDN(moves, stays, moves)
			build.VPBLENDVB(moves, to, leaf, leaf)
		}
		build.ADDQ(operand.U8(8), forks)
	})
	for i, leaf := range current {
		build.VMOVDQU(leaf, at(leaves, 32*i))
	}
	end()
}

// addLeaves looks each byte of the values up apart, sixteen leaves at a time,
// which is faster than a gather.
func addLeaves() {
	begin("addLeavesAVX2", "func(sums *[256]float32, leaves *[256]uint8, groups *[4][16]uint8, n int)")
	sums, leaves, groups, n := argument("sums"), argument("leaves"), argument("groups"), argument("n")
	sixteen, saturate := constant(0x10101010), constant(0x70707070)
	order, count := build.YMM(), build.GP64()
	build.MOVQ(operand.U64(0x0705030106040200), count) // makes the unpacking below end in row order
	build.VMOVQ(count, order.AsX())
	build.VPMOVZXBD(order.AsX(), order)
	build.MOVQ(operand.U32(blockRows/32), count)
	repeat("rows", count, func() {
		leaf, group, remaining := build.YMM(), build.GP64(), build.GP64()
		build.VPERMD(at(leaves, 0), order, leaf)
		var planes [4]reg.VecVirtual
		for i := range planes {
			planes[i] = build.YMM()
			build.VPXOR(planes[i], planes[i], planes[i])
		}
		build.MOVQ(groups, group)
		build.MOVQ(n, remaining)
		repeat("group", remaining, func() {
			index := build.YMM()
			build.VPADDUSB(saturate, leaf, index) // leaves of other groups get the top bit, and so zero
			for i, plane := range planes {
				table := build.YMM()
				build.VBROADCASTI128(at(group, 16*i), table)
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
				values, sum := build.YMM(), at(sums, 64*half+32*quarter)
				unpackWords(high, low, values)
				build.VADDPS(sum, values, values)
				build.VMOVUPS(values, sum)
			}
		}
		build.ADDQ(operand.U8(32), leaves)
		build.SUBQ(operand.I8(-128), sums)
	})
	end()
}
