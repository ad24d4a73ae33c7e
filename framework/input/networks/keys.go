package networks

import (
	"hash/maphash"
	"strings"
)

// keys maps the text of names to nodes. Looking names up is most of the work of
// reading a large network, and a Go map follows three pointers for each. So a
// large set also has a cache, in which a lookup touches one line of memory.
type keys struct {
	all   map[string]int32
	cache [][2]cachedKey // a power of two long
	seed  maphash.Seed
}

// A cachedKey fills half a line of the processor's cache.
type cachedKey struct {
	text   [27]byte
	length uint8
	node   int32
}

// cacheFrom is the number of keys from which a map outgrows the processor's cache.
const cacheFrom = 4096

func (k *keys) add(key string, node int32) {
	if k.all == nil {
		k.all, k.seed = map[string]int32{}, maphash.MakeSeed()
	}
	if k.all[strings.Clone(key)] = node; len(k.all) >= max(cacheFrom, len(k.cache)) {
		k.cache = make([][2]cachedKey, max(4*cacheFrom, 2*len(k.cache)))
	}
}

func (k *keys) find(key string) (node int32, found bool) {
	if k.cache == nil || key == "" || len(key) > len(cachedKey{}.text) {
		node, found = k.all[key]
		return node, found
	}
	line := &k.cache[maphash.String(k.seed, key)&uint64(len(k.cache)-1)]
	for i := range line {
		if cached := &line[i]; string(cached.text[:cached.length]) == key {
			return cached.node, true
		}
	}
	if node, found = k.all[key]; found {
		line[1] = line[0]
		line[0].length, line[0].node = uint8(copy(line[0].text[:], key)), node
	}
	return node, found
}
