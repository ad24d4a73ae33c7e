package networks

import (
	"strconv"
	"strings"
	"testing"
)

func TestKeysOfAnyLengthAreFound(t *testing.T) {
	const count = 100_000
	key := func(n int) string { return strings.Repeat("x", n%30) + strconv.Itoa(n) }
	k := newKeys()
	for n := range count {
		k.add(key(n), int32(n))
	}
	for n := range 2 * count {
		for range 2 {
			if node, found := k.find(key(n)); found != (n < count) || found && int(node) != n {
				t.Fatalf("%s: got %d, %v", key(n), node, found)
			}
		}
	}
	if _, found := k.find(""); found {
		t.Error("found the empty key")
	}
}
