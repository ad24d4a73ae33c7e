package sets

import "slices"

// An Index holds numbered sets and finds those that meet a given one, at the
// cost of the meetings alone. It is not safe for concurrent use.
type Index struct {
	sets    [][]int32
	holders [][]int32 // for each protein, the sets that hold it
	shared  []int32   // for each set; zero between calls

	// Buffers:
	byHolders, met, enough []int32
	matches                []Meeting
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
func (x *Index) Meetings(set []int32) []Meeting { return x.Sharing(set, 1) }

// Sharing is [Index.Meetings] for the sets that share at least so many proteins, which is 1 or more.
func (x *Index) Sharing(set []int32, least int) []Meeting {
	// Such a set is found without the proteins that most sets hold, which are then looked up in it.
	var common []int32
	if skipped := min((least-1)*2/3, len(set)); skipped > 0 {
		x.byHolders = append(x.byHolders[:0], set...)
		slices.SortFunc(x.byHolders, func(p, q int32) int { return len(x.holders[q]) - len(x.holders[p]) })
		common, set = x.byHolders[:skipped], x.byHolders[skipped:]
	}
	// Gathering the holders before counting them lets the reads that miss the cache overlap.
	all := x.met[:0]
	for _, p := range set {
		all = append(all, x.holders[p]...)
	}
	shared, enough, met := x.shared, int32(least-len(common)), x.enough[:0]
	for _, id := range all {
		if shared[id]++; shared[id] == enough {
			met = append(met, id)
		}
	}
	x.met, x.enough, x.matches = all, met, x.matches[:0]
	for _, id := range met {
		count := int(shared[id])
		for _, p := range common {
			if Contains(x.sets[id], p) {
				count++
			}
		}
		if count >= least {
			x.matches = append(x.matches, Meeting{int(id), count})
		}
	}
	for _, id := range all {
		shared[id] = 0
	}
	return x.matches
}
