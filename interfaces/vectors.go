package interfaces

// Vectors is a dense table of float32, row after row.
//
// Only an input of measurements, such as [Expression] or [Elution], may hold NaN,
// where one measurement of a protein is missing.
type Vectors struct {
	Rows, Dim int
	Data      []float32
	// Missing marks the rows of proteins that have no data; those rows are zero.
	// It may be nil when no row is missing.
	Missing []bool
	// Groups may divide an input's columns, in order, by the file or run that they came from.
	Groups []Group
}

// A Group is some neighbouring columns of [Vectors].
type Group struct {
	Name string `json:"name"`
	Dim  int    `json:"dim"`
}

// NewVectors returns zeroed vectors.
func NewVectors(rows, dim int) *Vectors {
	return &Vectors{Rows: rows, Dim: dim, Data: make([]float32, rows*dim)}
}

// Row returns row i, sharing its storage.
func (v *Vectors) Row(i int) []float32 { return v.Data[i*v.Dim : (i+1)*v.Dim : (i+1)*v.Dim] }

// Has reports whether row i holds data.
func (v *Vectors) Has(i int) bool { return v.Missing == nil || !v.Missing[i] }

// Slice returns the rows from start up to end, sharing their storage.
func (v *Vectors) Slice(start, end int) *Vectors {
	part := &Vectors{Rows: end - start, Dim: v.Dim, Data: v.Data[start*v.Dim : end*v.Dim]}
	if v.Missing != nil {
		part.Missing = v.Missing[start:end]
	}
	return part
}

// Take returns a copy of the given rows, in the order given.
func (v *Vectors) Take(rows []int) *Vectors {
	taken := NewVectors(len(rows), v.Dim)
	if v.Missing != nil {
		taken.Missing = make([]bool, len(rows))
	}
	for i, row := range rows {
		copy(taken.Row(i), v.Row(row))
		if !v.Has(row) {
			taken.Missing[i] = true
		}
	}
	return taken
}
