// Package evidence reads tables of pairs with numeric columns and gaps, such as
// AlphaFold's scores or STRING's channels.
package evidence

import (
	"cmp"
	"math"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Format is the name of a plain table's format.
const Format = "evidence"

// maxValues limits one table, to 4 GB. STRING's full file for humans has a fifth of that.
const maxValues = 1 << 30

// Options say how to read a file.
type Options struct {
	// Name heads the column of a table that has no headings, or no numbers.
	Name string
	// Ends chooses the columns of proteins in a plain table, where the user has.
	Ends func(*table.Reader) []string
	// Channels are the kinds of STRING's evidence to keep, and RefuseCurated insists on that choice.
	Channels      []string
	RefuseCurated bool
	// Locate gives the proteins that a name stands for.
	Locate func(name string) []int32
}

var gap = float32(math.NaN())

// Read returns a row for each pair. Of a pair's several values in a column, such as
// those of its two orders, it takes the mean. A table without numbers gives a column of ones.
func Read(r *table.Reader, o Options) (*interfaces.PairTable, error) {
	ends, columns, err := findColumns(r, o)
	if err != nil {
		return nil, err
	}
	var pairs chunked[interfaces.Pair]
	add := func(pair interfaces.Pair) error {
		if (pairs.length+1)*(len(columns)+2) > maxValues {
			return r.Errorf("more than the limit of %s values; leave out some columns, or the weakest rows", tally.Number(maxValues))
		}
		pairs.add(pair)
		for _, c := range columns {
			if err := c.addCell(r); err != nil {
				return err
			}
		}
		return nil
	}
	err = r.Each(func() error {
		if r.Text(ends[0]) == "" || r.Text(ends[1]) == "" {
			r.Tally.Drop("rows without two names", 1)
			return nil
		}
		return names.EachPair(o.Locate(r.Text(ends[0])), o.Locate(r.Text(ends[1])), r.Tally, add)
	})
	if err != nil {
		return nil, err
	}
	read, order, lastRows := sortPairs(&pairs)
	if repeated := len(order) - len(read.Pairs); repeated > 0 {
		r.Tally.Remarkf("took the mean where a pair is repeated or reversed (%s)", tally.Number(repeated))
	}
	var empty []string
	for _, c := range columns {
		release(len(order))
		values := c.means(order, lastRows)
		if c.isText || !slices.ContainsFunc(values, func(value float32) bool { return !table.IsGap(value) }) {
			empty = append(empty, c.name)
		} else {
			read.Columns = append(read.Columns, interfaces.PairColumn{Name: c.name, Values: values})
		}
	}
	release(len(order))
	if len(empty) > 0 {
		r.Tally.Remarkf("ignored columns without a number for these pairs: %s", tally.Examples(empty))
	}
	if len(read.Columns) == 0 {
		r.Tally.Remarkf("it has no numbers, so each of its pairs counts as 1")
		read.Columns = []interfaces.PairColumn{{Name: o.Name, Values: slices.Repeat([]float32{1}, len(read.Pairs))}}
	}
	return read, nil
}

// release hands a large table's spent rows back to the system, which the plugin's copy needs next.
func release(rows int) {
	if rows > 1<<20 {
		debug.FreeOSMemory()
	}
}

// A column gathers one column's values.
type column struct {
	name  string
	at    int
	scale float64
	// Where the first rows are empty, the first cell that is not tells numbers from text.
	hasNumbers, isText bool
	values             chunked[float32]
}

func (c *column) addCell(r *table.Reader) error {
	if c.isText {
		c.values.add(gap)
		return nil
	}
	value, err := r.Number(c.at)
	if err != nil {
		var isTruth bool
		if value, isTruth = truths[strings.ToLower(r.Text(c.at))]; !isTruth && c.hasNumbers {
			return err
		}
		c.isText = !isTruth
	}
	if math.Abs(value) > math.MaxFloat32 {
		return r.Errorf("%s holds %s, which is too large for single precision", r.Label(c.at), tally.Quote(r.Text(c.at)))
	}
	c.hasNumbers = c.hasNumbers || !math.IsNaN(value)
	c.values.add(float32(value / c.scale))
	return nil
}

// means returns the mean of each run of rows in the order, and lets go of the rows.
func (c *column) means(order, ends []int32) []float32 {
	means, start := make([]float32, len(ends)), int32(0)
	for pair, end := range ends {
		sum, count := 0.0, 0.0
		for _, row := range order[start:end] {
			if value := c.values.at(row); !table.IsGap(value) {
				sum, count = sum+float64(value), count+1
			}
		}
		means[pair], start = float32(sum/count), end // NaN where all are gaps
	}
	c.values = chunked[float32]{}
	return means
}

// sortPairs returns the distinct pairs, the rows in their order, and where each pair's rows end in that.
func sortPairs(pairs *chunked[interfaces.Pair]) (distinct *interfaces.PairTable, order, ends []int32) {
	type entry struct {
		pair uint64
		row  int32
	}
	entries := make([]entry, pairs.length)
	for row := range int32(pairs.length) {
		pair := pairs.at(row)
		entries[row] = entry{uint64(pair.A)<<32 | uint64(pair.B), row}
	}
	slices.SortFunc(entries, func(x, y entry) int { return cmp.Compare(x.pair, y.pair) })
	order = make([]int32, len(entries))
	for i, e := range entries {
		if order[i] = e.row; i+1 == len(entries) || entries[i+1].pair != e.pair {
			ends = append(ends, int32(i+1))
		}
	}
	distinct = &interfaces.PairTable{Pairs: make([]interfaces.Pair, len(ends))}
	for i, end := range ends {
		distinct.Pairs[i] = pairs.at(order[end-1])
	}
	return distinct, order, ends
}

// chunked is a list that grows without being copied, which would double a large table's memory.
type chunked[T any] struct {
	chunks []*[chunkSize]T
	length int
}

const chunkSize = 1 << 12

func (c *chunked[T]) add(value T) {
	if c.length%chunkSize == 0 {
		c.chunks = append(c.chunks, new([chunkSize]T))
	}
	c.chunks[c.length/chunkSize][c.length%chunkSize] = value
	c.length++
}

func (c *chunked[T]) at(i int32) T { return c.chunks[i/chunkSize][i%chunkSize] }
