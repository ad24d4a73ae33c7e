package sets

// Holders inverts a list of sets of the n items: it returns, for each item, the
// positions of the sets that hold it.
func Holders(sets [][]int32, n int) [][]int32 {
	holders := make([][]int32, n)
	for i, set := range sets {
		for _, item := range set {
			holders[item] = append(holders[item], int32(i))
		}
	}
	return holders
}
