// Package simd holds the few hot loops that are written in assembly. Each has a
// portable twin, which runs on other processors and under GODEBUG=cpu.avx2=off.
package simd

import "golang.org/x/sys/cpu"

// useVector is false on every architecture but amd64.
var useVector = cpu.X86.HasAVX2 && cpu.X86.HasFMA
