package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ppilab/ppilab/plugins/internal/simd/gen/asm"
)

func gatherKeys() {
	asm.Begin("gatherKeysAVX2", "func(keys *[8]int32, ranks *int32, samples *byte, n int, features *[8]int32)")
	features := asm.Argument("features")
	var columns [8]reg.GPVirtual
	ranks := asm.Argument("ranks")
	for lane := range columns {
		columns[lane] = build.GP64()
		build.MOVLQZX(asm.At(features, 4*lane), columns[lane])
		build.LEAQ(asm.At(ranks, 0).Idx(columns[lane], 4), columns[lane])
	}
	keys, samples, n := asm.Argument("keys"), asm.Argument("samples"), asm.Argument("n")
	asm.Repeat("sample", n, func() {
		row, key, other := build.GP64(), build.YMM(), build.YMM()
		build.MOVLQZX(asm.At(samples, 0), row)
		build.VPBROADCASTD(asm.At(columns[0], 0).Idx(row, 4), key)
		for lane := 1; lane < len(columns); lane++ {
			build.VPBROADCASTD(asm.At(columns[lane], 0).Idx(row, 4), other)
			build.VPBLENDD(operand.U8(1<<lane), other, key, key)
		}
		build.VPBROADCASTD(asm.At(samples, 4), other)
		build.VPOR(other, key, key)
		build.VMOVDQU(key, asm.At(keys, 0))
		build.ADDQ(operand.U8(8), samples)
		build.ADDQ(operand.U8(32), keys)
	})
	asm.End()
}

// exchange loads the places, orders each listed pair of them, and stores them.
func exchange(places []operand.Mem, pairs [][2]int) {
	keys := make([]reg.VecVirtual, len(places))
	for i, place := range places {
		keys[i] = build.YMM()
		build.VMOVDQU(place, keys[i])
	}
	for _, pair := range pairs {
		low, a, b := build.YMM(), keys[pair[0]], keys[pair[1]]
		build.VPMINSD(a, b, low)
		build.VPMAXSD(a, b, b)
		keys[pair[0]] = low
	}
	for i, place := range places {
		build.VMOVDQU(keys[i], place)
	}
}

// cleaners returns the stages of a bitonic merge of eight places, from a distance down.
func cleaners(distance int) (pairs [][2]int) {
	for ; distance > 0; distance /= 2 {
		for i := range 8 {
			if i&distance == 0 {
				pairs = append(pairs, [2]int{i, i + distance})
			}
		}
	}
	return pairs
}

func adjacent(keys reg.Register) (places []operand.Mem) {
	for i := range 8 {
		places = append(places, asm.At(keys, 32*i))
	}
	return places
}

// sortingPasses generates the passes of a bitonic sort. Each does up to three
// stages in registers, on a number of blocks.
func sortingPasses() {
	small := map[string][][2]int{
		"sortEights": {
			{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 1}, {2, 3},
			{4, 5}, {6, 7}, {2, 4}, {3, 5}, {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6},
		},
		"cleanTwos": cleaners(1), "cleanFours": cleaners(2), "cleanEights": cleaners(4),
	}
	for _, name := range []string{"sortEights", "cleanTwos", "cleanFours", "cleanEights"} {
		asm.Begin(name+"AVX2", "func(keys *[8]int32, eights int)")
		keys := asm.Argument("keys")
		asm.Repeat("block", asm.Argument("eights"), func() {
			exchange(adjacent(keys), small[name])
			build.ADDQ(operand.U32(8*32), keys)
		})
		asm.End()
	}
	stridedPass("flip", append([][2]int{{0, 7}, {1, 6}, {2, 5}, {3, 4}}, cleaners(2)...), true)
	stridedPass("clean", cleaners(4), false)
}

// stridedPass works on eight places an eighth of a block apart. If mirrored, the
// upper half of a block is read backwards.
func stridedPass(name string, pairs [][2]int, mirrored bool) {
	asm.Begin(name+"BlocksAVX2", "func(keys *[8]int32, eighth, blocks int)")
	keys, eighth, one, three := asm.Argument("keys"), asm.Argument("eighth"), build.GP64(), build.GP64()
	build.IMUL3Q(operand.U8(32), eighth, one)
	build.IMUL3Q(operand.U8(96), eighth, three)
	asm.Repeat("block", asm.Argument("blocks"), func() {
		lower, upper, count := build.GP64(), build.GP64(), build.GP64()
		build.MOVQ(keys, lower)
		build.LEAQ(asm.At(keys, 0).Idx(one, 4), upper)
		step := operand.I8(32)
		if mirrored {
			build.LEAQ(asm.At(upper, -32).Idx(one, 1), upper)
			step = -32
		}
		build.MOVQ(eighth, count)
		asm.Repeat("group", count, func() {
			var places []operand.Mem
			for _, half := range []operand.Mem{asm.At(lower, 0), asm.At(upper, 0)} {
				places = append(places, half, half.Idx(one, 1), half.Idx(one, 2), half.Idx(three, 1))
			}
			exchange(places, pairs)
			build.ADDQ(operand.U8(32), lower)
			build.ADDQ(step, upper)
		})
		build.LEAQ(asm.At(keys, 0).Idx(one, 8), keys)
	})
	asm.End()
}

func scoreSplits() {
	asm.Begin("scoreSplitsAVX2", "func(best *byte, keys *[8]int32, scores *[8]float32, n int, skip, payload, class int32, total, classTotal float32)")
	keys, scores := asm.Argument("keys"), asm.Argument("scores")
	skip, payload, class := broadcastInt("skip"), broadcastInt("payload"), broadcastInt("class")
	total, classTotal, weightMask := broadcast("total"), broadcast("classTotal"), constant(15)
	floor := table("leastImbalance", 1e-3)[0]
	left, classLeft, best := zero(), zero(), newLeader(zero())
	asm.Repeat("key", asm.Argument("n"), func() {
		weight, mine, score := build.YMM(), build.YMM(), build.YMM()
		build.VPAND(asm.At(keys, 0), weightMask, weight)
		build.VPAND(asm.At(keys, 0), payload, mine)
		build.VPXOR(weight, mine, mine)
		build.VPCMPEQD(class, mine, mine)
		build.VPAND(weight, mine, mine)
		build.VPADDD(weight, left, left)
		build.VPADDD(mine, classLeft, classLeft)

		build.VCVTDQ2PS(left, weight)
		build.VCVTDQ2PS(classLeft, score)
		build.VMULPS(total, score, score)
		build.VFNMADD231PS(classTotal, weight, score)
		build.VFMADD213PS(floor, score, score)
		build.VSUBPS(weight, total, mine)
		build.VMULPS(weight, mine, mine)
		build.VDIVPS(mine, score, score)
		build.TESTQ(scores, scores)
		build.JZ(operand.LabelRef("scored"))
		build.VADDPS(asm.At(scores, 0), score, score)
		build.VMOVUPS(score, asm.At(scores, 0))
		build.ADDQ(operand.U8(32), scores)
		build.Label("scored")

		build.VPOR(asm.At(keys, 0), payload, mine)
		build.VMOVDQU(asm.At(keys, 32), weight)
		build.VPCMPGTD(mine, weight, mine) // the next key has another rank
		build.VPCMPGTD(best.now, skip, weight)
		build.VPANDN(mine, weight, mine)
		build.VPAND(mine, score, score)
		best.offer(score)
		build.ADDQ(operand.U8(32), keys)
	})
	best.store("best")
	asm.End()
}

// descend moves every walker down one level, then those that remain, and so on.
// No step waits for another of its level, and none branches.
func descend() {
	asm.Begin("descendAVX2", "func(leaves *int32, walkers *uint64, n int, nodes *byte, columns *int32)")
	leaves, walkers, limit := asm.Argument("leaves"), asm.Argument("walkers"), asm.Argument("n")
	nodes, columns := asm.Argument("nodes"), asm.Argument("columns")
	from, kept := build.GP64(), build.GP64()
	build.Label("level")
	build.XORL(from.As32(), from.As32())
	build.XORL(kept.As32(), kept.As32())
	build.Label("walker")
	node, row, feature, next, value := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP32()
	build.MOVLQZX(asm.At(walkers, 0).Idx(from, 8), row)
	build.MOVLQZX(asm.At(walkers, 4).Idx(from, 8), node)
	build.MOVLQZX(asm.At(nodes, 4).Idx(node, 8), feature)
	build.ADDQ(row, feature)
	build.MOVL(asm.At(nodes, 0).Idx(node, 8), value)
	build.MOVLQZX(asm.At(nodes, 8).Idx(node, 8), next)
	build.CMPL(asm.At(columns, 0).Idx(feature, 4), value)
	build.CMOVLGT(asm.At(nodes, 12).Idx(node, 8), next.As32())
	build.MOVL(next.As32(), asm.At(leaves, 0).Idx(row, 4))
	build.MOVL(row.As32(), asm.At(walkers, 0).Idx(kept, 8))
	build.MOVL(next.As32(), asm.At(walkers, 4).Idx(kept, 8))
	build.ADDL(next.As32(), next.As32()) // carries for a leaf
	build.SBBQ(operand.I8(-1), kept)
	build.INCQ(from)
	build.CMPQ(from, limit)
	build.JLT(operand.LabelRef("walker"))
	build.MOVQ(kept, limit)
	build.TESTQ(kept, kept)
	build.JNZ(operand.LabelRef("level"))
	build.RET()
}
