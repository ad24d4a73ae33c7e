package simd

import (
	"os"
	"testing"
)

// TestMain runs all tests with each width of vectors that the processor has.
func TestMain(m *testing.M) {
	code := m.Run()
	if useWide {
		useWide = false
		code |= m.Run()
	}
	os.Exit(code)
}
