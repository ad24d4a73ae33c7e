package assemble

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

var errNothing = errors.New("returned neither a result nor an error")

// FirstNotFinite returns the position of the first NaN or infinity, or -1.
func FirstNotFinite[T float32 | float64](values []T) int {
	for i, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat64) {
			return i
		}
	}
	return -1
}

func checkMatrix(m interfaces.Matrix, data *interfaces.Dataset) error {
	if m == nil {
		return errNothing
	}
	if m.Size() != len(data.Proteins) {
		return WrongShape.Errorf("returned the wrong shape: a matrix of size %d for %d proteins", m.Size(), len(data.Proteins))
	}
	features := interfaces.FeaturesOf(m).Features()
	if err := features.Check(m.Size()); err != nil || len(features.Protein) == 0 {
		return WrongShape.Mark(err)
	}
	return checkEmbedding(features.ProteinValues, data)
}

func checkPrediction(p *interfaces.Prediction, task interfaces.Task, data *interfaces.Dataset) error {
	switch {
	case p == nil:
		return errNothing
	case task == interfaces.Complexes:
		return checkComplexes(p, data)
	case p.Calibration != nil:
		return cmp.Or(checkMatrix(p.Links, data), p.Calibration.Check())
	default:
		return checkMatrix(p.Links, data)
	}
}

func checkEmbedding(v *interfaces.Vectors, data *interfaces.Dataset) error {
	switch {
	case v == nil:
		return errNothing
	case v.Rows != len(data.Proteins) || v.Dim < 1 || len(v.Data) != v.Rows*v.Dim || v.Missing != nil && len(v.Missing) != v.Rows:
		return WrongShape.Errorf("returned the wrong shape: %d rows of %d (%d values) for %d proteins", v.Rows, v.Dim, len(v.Data), len(data.Proteins))
	}
	if i := FirstNotFinite(v.Data); i >= 0 {
		return NotFinite.Errorf("returned %v in the vector of %s; values must be finite", v.Data[i], data.Proteins[i/v.Dim])
	}
	return nil
}

func checkModel(m interfaces.Model, y []int) error {
	if m == nil {
		return errNothing
	}
	if classes := slices.Max(y) + 1; m.Classes() != classes {
		return WrongShape.Errorf("returned the wrong shape: a model of %d classes for %d", m.Classes(), classes)
	}
	return nil
}

// checkComplexes also sorts members, which is not worth troubling authors with.
func checkComplexes(p *interfaces.Prediction, data *interfaces.Dataset) error {
	for i, c := range p.Complexes {
		members := slices.Compact(slices.Sorted(slices.Values(c.Members)))
		switch {
		case len(members) == 0:
			return errors.New("returned a complex without members")
		case members[0] < 0 || int(members[len(members)-1]) >= len(data.Proteins):
			return fmt.Errorf("returned a complex with the members %v, but the proteins are numbered from 0 to %d", members, len(data.Proteins)-1)
		case FirstNotFinite([]float64{c.Score}) >= 0:
			return NotFinite.Errorf("returned a complex with the score %v; scores must be finite", c.Score)
		}
		p.Complexes[i].Members = members
	}
	return CheckRows(p.Evidence, len(p.Complexes))
}

// CheckRows refuses evidence whose columns do not all have the given length.
func CheckRows(evidence interfaces.Table, rows int) error {
	for _, column := range evidence {
		if column.Len() != rows {
			return WrongShape.Errorf("returned the wrong shape: %d rows in the column %q for %d predictions", column.Len(), column.Name, rows)
		}
	}
	return nil
}
