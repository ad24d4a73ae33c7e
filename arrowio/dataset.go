package arrowio

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/interfaces"
)

// A dataset is one table with a row for each protein. What is not about one
// protein is in the schema metadata, under this key.
const datasetKey = "ppilab.dataset"

type datasetHeader struct {
	Complexes []string                                `json:"complexes,omitempty"`
	Terms     map[interfaces.Input][]interfaces.Term  `json:"terms,omitempty"`
	Vectors   []interfaces.Input                      `json:"vectors,omitempty"`
	Pairs     []interfaces.Input                      `json:"pairs,omitempty"`
	Groups    map[interfaces.Input][]interfaces.Group `json:"groups,omitempty"`
	Tables    map[interfaces.Input]tableHeader        `json:"tables,omitempty"`
	Sequences []interfaces.Input                      `json:"sequences,omitempty"`
}

// EncodeDataset returns a table with one row for each protein.
func EncodeDataset(data *interfaces.Dataset) (arrow.RecordBatch, error) {
	header := datasetHeader{
		Terms:     map[interfaces.Input][]interfaces.Term{},
		Vectors:   slices.Sorted(maps.Keys(data.Vectors)),
		Pairs:     slices.Sorted(maps.Keys(data.Pairs)),
		Groups:    map[interfaces.Input][]interfaces.Group{},
		Tables:    map[interfaces.Input]tableHeader{},
		Sequences: slices.Sorted(maps.Keys(data.Sequences)),
	}
	var c columns
	c.add("protein", stringData(data.Proteins))
	c.addSparse("network", data.Network)
	memberships := make([][]int32, len(data.Proteins))
	for i, known := range data.Complexes {
		header.Complexes = append(header.Complexes, known.Name)
		for _, member := range known.Members {
			memberships[member] = append(memberships[member], int32(i))
		}
	}
	c.addSets("complexes", memberships)
	for _, in := range slices.Sorted(maps.Keys(data.Terms)) {
		header.Terms[in] = data.Terms[in].Terms
		c.addSets(string(in)+".direct", data.Terms[in].Direct)
		c.addSets(string(in)+".propagated", data.Terms[in].Propagated)
	}
	for _, in := range header.Vectors {
		c.add(string(in), vectorsData(data.Vectors[in]))
		if groups := data.Vectors[in].Groups; groups != nil {
			header.Groups[in] = groups
		}
	}
	for _, in := range header.Pairs {
		c.addSparse(string(in), data.Pairs[in])
	}
	for _, in := range slices.Sorted(maps.Keys(data.Tables)) {
		header.Tables[in] = tableHeader{data.Tables[in].Columns, in.OfNetwork()}
		c.addPairTable(string(in), data.Tables[in], len(data.Proteins))
	}
	for _, in := range header.Sequences {
		c.add(string(in), stringData(data.Sequences[in]))
	}
	text, err := json.Marshal(header)
	return c.batch(map[string]string{datasetKey: string(text)}), err
}

// DecodeDataset undoes [EncodeDataset].
func DecodeDataset(b Batches) (*interfaces.Dataset, error) {
	d := &decoder{Batches: b}
	data := &interfaces.Dataset{
		Proteins:  d.texts("protein"),
		Network:   d.sparse("network"),
		Terms:     map[interfaces.Input]*interfaces.TermSets{},
		Vectors:   map[interfaces.Input]*interfaces.Vectors{},
		Pairs:     map[interfaces.Input]*interfaces.Sparse{},
		Tables:    map[interfaces.Input]*interfaces.PairTable{},
		Sequences: map[interfaces.Input][]string{},
	}
	var header datasetHeader
	d.metadata(datasetKey, &header)
	for _, name := range header.Complexes {
		data.Complexes = append(data.Complexes, interfaces.Complex{Name: name})
	}
	for protein, complexes := range d.sets("complexes", len(data.Complexes)) {
		for _, i := range complexes {
			data.Complexes[i].Members = append(data.Complexes[i].Members, int32(protein))
		}
	}
	for in, terms := range header.Terms {
		data.Terms[in] = &interfaces.TermSets{
			Terms:      terms,
			Direct:     d.sets(string(in)+".direct", len(terms)),
			Propagated: d.sets(string(in)+".propagated", len(terms)),
		}
	}
	for _, in := range header.Vectors {
		data.Vectors[in] = d.vectors(string(in))
		if d.err == nil {
			data.Vectors[in].Groups = header.Groups[in]
		}
	}
	for in, table := range header.Tables {
		data.Tables[in] = d.pairTable(string(in), table.Columns)
	}
	for _, in := range header.Sequences {
		data.Sequences[in] = d.texts(string(in))
	}
	for _, in := range header.Pairs {
		data.Pairs[in] = d.sparse(string(in))
	}
	return data, d.err
}

func (c *columns) addSets(name string, sets [][]int32) {
	start, items := flatten(sets)
	c.add(name, listData(start, numberData(items)))
}

func (c *columns) addSparse(name string, s *interfaces.Sparse) {
	c.add(name+".index", listData(s.Start, numberData(s.Index)))
	c.add(name+".value", listData(s.Start, numberData(s.Value)))
}

func (d *decoder) failf(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

func (d *decoder) metadata(key string, into any) {
	if d.err != nil {
		return
	}
	text, _ := d.Schema.Metadata().GetValue(key)
	if err := json.Unmarshal([]byte(text), into); err != nil {
		d.failf("the metadata %s: %w", key, err)
	}
}

// positions reads lists of numbers below limit.
func (d *decoder) positions(name string, limit int) (start []int, items []int32) {
	start, items = numberLists[int32](d, name)
	if slices.ContainsFunc(items, func(i int32) bool { return i < 0 || int(i) >= limit }) {
		d.failf("the column %q holds a position outside 0 to %d", name, limit-1)
		return []int{0}, nil
	}
	return start, items
}

func (d *decoder) texts(name string) []string {
	return convert(d.column(name, arrow.BinaryTypes.String, false), d.Rows(), textAt)
}

func (d *decoder) sets(name string, limit int) [][]int32 { return unflatten(d.positions(name, limit)) }

func (d *decoder) sparse(name string) *interfaces.Sparse {
	start, index := d.positions(name+".index", d.Rows())
	valueStart, value := numberLists[float64](d, name+".value")
	if !slices.Equal(start, valueStart) {
		d.failf("the lists of %s.index and %s.value differ in length", name, name)
	}
	return &interfaces.Sparse{Start: start, Index: index, Value: value}
}

func (d *decoder) vectors(name string) *interfaces.Vectors {
	vectors := decodeVectors(d.column(name, arrow.PrimitiveTypes.Float32, true), d.Rows())
	if vectors == nil {
		d.failf("the vectors of the column %q differ in length", name)
	}
	return vectors
}
