package arrowio

import (
	"io"
	"maps"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/interfaces"
)

// WriteState writes what a plugin has learned as an Arrow IPC file, with a row for each array.
func WriteState(w io.Writer, state interfaces.State, metadata map[string]string) error {
	names := slices.Sorted(maps.Keys(state))
	numbers, texts := make([][]float64, len(names)), make([][]string, len(names))
	for i, name := range names {
		numbers[i], texts[i] = state[name].Numbers, state[name].Texts
	}
	start, items := flatten(numbers)
	var c columns
	c.add("name", stringData(names))
	c.add("numbers", listData(start, numberData(items)))
	c.add("texts", columnData(texts))
	return writeFile(w, c.batch(metadata))
}

// ReadState undoes [WriteState]. Every error is an [interfaces.ErrInvalid].
func ReadState(content []byte) (state interfaces.State, metadata map[string]string, err error) {
	state = interfaces.State{}
	metadata, err = readWith(content, func(b Batches) error {
		d := &decoder{Batches: b}
		names, numbers := d.texts("name"), unflatten(numberLists[float64](d, "numbers"))
		texts := convert(d.column("texts", arrow.BinaryTypes.String, true), b.Rows(), textsAt)
		for i := 0; d.err == nil && i < len(names); i++ {
			state[names[i]] = interfaces.Array{Numbers: numbers[i], Texts: texts[i]}
		}
		return d.err
	})
	return state, metadata, err
}
