package simd

import "unsafe"

//go:generate go run ./gen/prefetch -out prefetch_amd64.s -stubs prefetch_amd64.go -pkg simd

// Prefetch asks for the values to be brought into the cache, and does not wait for them.
// Other processors than amd64 ignore it.
func Prefetch[T any](values []T) {
	const lineBytes = 64
	bytes := len(values) * int(unsafe.Sizeof(values[0]))
	prefetchLines((*byte)(unsafe.Pointer(unsafe.SliceData(values))), (bytes+lineBytes-1)/lineBytes)
}
