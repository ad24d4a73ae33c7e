package sets

import "slices"

// An Index holds numbered sets and finds those that meet a given one, at the
// cost of the meetings alone. It is not safe for concurrent use.
type Index struct {
	sets    [][]int32
	holders [][]int32 // for each protein, the sets that hold it
	shared  []int32   // for each set; zero between calls
	met     []int32
	matches []Meeting
}

// A Meeting is a set of an [Index] with the number of proteins that it shares
// with another.
type Meeting struct{ ID, Shared int }

// NewIndex returns an empty index for sets of the n proteins.
func NewIndex(n int) *Index { return &Index{holders: make([][]int32, n)} }

// Set returns the set with the given number.
func (x *Index) Set(id int) []int32 { return x.sets[id] }

// Add stores the set and returns its number. Numbers count from 0.
func (x *Index) Add(set []int32) int {
	x.sets, x.shared = append(x.sets, nil), append(x.shared, 0)
	x.Replace(len(x.sets)-1, set)
	return len(x.sets) - 1
}

// Replace puts another set, which may be empty, under a number.
func (x *Index) Replace(id int, set []int32) {
	old := x.sets[id]
	for _, p := range old {
		if !Contains(set, p) {
			at := slices.Index(x.holders[p], int32(id))
			x.holders[p] = slices.Delete(x.holders[p], at, at+1)
		}
	}
	for _, p := range set {
		if !Contains(old, p) {
			x.holders[p] = append(x.holders[p], int32(id))
		}
	}
	x.sets[id] = set
}

// Meetings returns the stored sets that share a protein with set. The result is
// in no useful order, and is valid until the next call.
func (x *Index) Meetings(set []int32) []Meeting {
	// Gathering the holders before counting them lets the reads that miss the cache overlap.
	count := 0
	for _, p := range set {
		count += len(x.holders[p])
	}
	all := slices.Grow(x.met[:0], count)
	for _, p := range set {
		all = append(all, x.holders[p]...)
	}
	shared, met := x.shared, all[:0]
	for _, id := range all {
		if shared[id]++; shared[id] == 1 {
			met = append(met, id)
		}
	}
	x.met, x.matches = met, x.matches[:0]
	for _, id := range met {
		x.matches = append(x.matches, Meeting{int(id), int(shared[id])})
		shared[id] = 0
	}
	return x.matches
}
