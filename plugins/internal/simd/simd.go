// Package simd holds the few hot loops that are written in assembly. Each has a
// portable twin, which runs on other processors and under GODEBUG=cpu.avx2=off.
// The matrix products and kernels are also generated for AVX-512, where they give the same bits.
// Those that the defaults spend their time in have a NEON form too, for arm64.
package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// useVector is false on every architecture but amd64.
var useVector = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// useWide chooses AVX-512 among the vector routines.
var useWide = useVector && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL

// useNEON is true on every arm64 processor.
var useNEON = runtime.GOARCH == "arm64"
