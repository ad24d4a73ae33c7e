package networks

import (
	"hash/maphash"
	"strings"
)

// keys maps the text of names to nodes. Looking names up is most of the work of
// reading a large network. A Go map follows three pointers for each, where this
// table of a proteome's names fits the processor's cache.
type keys struct {
	slots   []int32 // positions in entries, from 1; a power of two long, and at most half full
	entries []shortKey
	long    map[string]int32
	seed    maphash.Seed
}

// A shortKey fills half a line of the processor's cache.
type shortKey struct {
	text   [27]byte
	length uint8
	node   int32
}

func newKeys() *keys {
	return &keys{slots: make([]int32, 2), long: map[string]int32{}, seed: maphash.MakeSeed()}
}

func isLong(key string) bool { return len(key) > len(shortKey{}.text) }

// slot returns the slot that holds the key, or the free one that would.
func (k *keys) slot(key string) *int32 {
	for at := maphash.String(k.seed, key); ; at++ {
		slot := &k.slots[at&uint64(len(k.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if entry := &k.entries[*slot-1]; string(entry.text[:entry.length]) == key {
			return slot
		}
	}
}

// add adds a key that is new.
func (k *keys) add(key string, node int32) {
	if isLong(key) {
		k.long[strings.Clone(key)] = node
		return
	}
	if 2*len(k.entries) >= len(k.slots) {
		k.slots = make([]int32, 2*len(k.slots))
		for i, entry := range k.entries {
			*k.slot(string(entry.text[:entry.length])) = int32(i + 1)
		}
	}
	entry := shortKey{length: uint8(len(key)), node: node}
	copy(entry.text[:], key)
	k.entries = append(k.entries, entry)
	*k.slot(key) = int32(len(k.entries))
}

func (k *keys) find(key string) (node int32, found bool) {
	if isLong(key) {
		node, found = k.long[key]
		return node, found
	}
	if slot := *k.slot(key); slot > 0 {
		return k.entries[slot-1].node, true
	}
	return 0, false
}
