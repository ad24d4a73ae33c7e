package arrowio

import (
	"encoding/json"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/interfaces"
)

// namesKey is the schema metadata that names the columns of examples, as a JSON array.
const namesKey = "ppilab.names"

// EncodeVectors returns vectors as one column.
func EncodeVectors(x *interfaces.Vectors) arrow.RecordBatch {
	var c columns
	c.add("vector", vectorsData(x))
	return c.batch(nil)
}

// DecodeVectors undoes [EncodeVectors].
func DecodeVectors(b Batches) (*interfaces.Vectors, error) {
	d := &decoder{Batches: b}
	x := d.vectors("vector")
	return x, d.err
}

// EncodeExamples returns vectors with their classes, and any weights, offsets and names.
func EncodeExamples(e interfaces.Examples) (arrow.RecordBatch, error) {
	classes := make([]int32, len(e.Y))
	for i, class := range e.Y {
		classes[i] = int32(class)
	}
	var c columns
	c.add("vector", vectorsData(e.X))
	c.add("class", numberData(classes))
	if e.Weights != nil {
		c.add("weight", numberData(e.Weights))
	}
	if e.Offsets != nil {
		c.add("offset", numberData(e.Offsets))
	}
	if e.Names == nil {
		return c.batch(nil), nil
	}
	names, err := json.Marshal(e.Names)
	return c.batch(map[string]string{namesKey: string(names)}), err
}

// DecodeExamples undoes [EncodeExamples].
func DecodeExamples(b Batches) (interfaces.Examples, error) {
	d := &decoder{Batches: b}
	e := interfaces.Examples{X: d.vectors("vector")}
	for _, class := range numbers[int32](d, "class") {
		e.Y = append(e.Y, int(class))
	}
	if b.has("weight") {
		e.Weights = numbers[float32](d, "weight")
	}
	if b.has("offset") {
		e.Offsets = numbers[float32](d, "offset")
	}
	if d.err == nil && b.Schema.Metadata().FindKey(namesKey) >= 0 {
		d.metadata(namesKey, &e.Names)
	}
	return e, d.err
}

// EncodeComplexes returns predicted complexes, followed by their evidence.
func EncodeComplexes(p *interfaces.Prediction) (arrow.RecordBatch, error) {
	names, scores, members := make([]string, len(p.Complexes)), make([]float64, len(p.Complexes)), make([][]int32, len(p.Complexes))
	for i, found := range p.Complexes {
		names[i], scores[i], members[i] = found.Name, found.Score, found.Members
	}
	var c columns
	c.add("complex", stringData(names))
	c.add("score", numberData(scores))
	c.addSets("members", members)
	if err := c.addTable(p.Evidence); err != nil {
		return nil, err
	}
	return c.batch(nil), nil
}

// DecodeComplexes undoes [EncodeComplexes] for n proteins.
func DecodeComplexes(b Batches, n int) (*interfaces.Prediction, error) {
	d := &decoder{Batches: b}
	names := d.texts("complex")
	scores, members := numbers[float64](d, "score"), d.sets("members", n)
	if d.err != nil {
		return nil, d.err
	}
	p := &interfaces.Prediction{Complexes: make([]interfaces.Complex, len(names))}
	for i := range p.Complexes {
		p.Complexes[i] = interfaces.Complex{Name: names[i], Members: members[i], Score: scores[i]}
	}
	p.Evidence = slices.DeleteFunc(DecodeTable(b), func(c interfaces.Column) bool {
		return c.Name == "complex" || c.Name == "score" || c.Name == "members"
	})
	return p, nil
}
