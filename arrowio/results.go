package arrowio

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/interfaces"
)

// EncodeVectors returns vectors, with their classes unless those are nil.
func EncodeVectors(x *interfaces.Vectors, classes []int) arrow.RecordBatch {
	var c columns
	c.add("vector", vectorsData(x))
	if classes != nil {
		labels := make([]int32, len(classes))
		for i, class := range classes {
			labels[i] = int32(class)
		}
		c.add("class", numberData(labels))
	}
	return c.batch(nil)
}

// DecodeVectors undoes [EncodeVectors].
func DecodeVectors(b Batches) (x *interfaces.Vectors, classes []int, err error) {
	d := &decoder{Batches: b}
	x = d.vectors("vector")
	if b.has("class") {
		for _, label := range numbers[int32](d, "class") {
			classes = append(classes, int(label))
		}
	}
	return x, classes, d.err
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
	names := convert(d.column("complex", arrow.BinaryTypes.String, false), b.Rows(), textAt)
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
