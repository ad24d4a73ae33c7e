package trees

import (
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// LogLoss is the cross-entropy of the classes Y, numbered from 0. Two classes
// have one output, the log-odds of class 1; more have one each, under a softmax.
type LogLoss struct {
	Y       []int
	Weights []float32 // one a row, or nil for 1
	Offsets []float32 // for two classes, the log-odds that each row starts from, or nil
}

// leastHessian keeps the step of a leaf finite when its rows are certain. It is
// about the least distance of a float32 from 1.
const leastHessian = 1e-7

// derive writes the first and second derivatives by each margin, indexed by output
// and then row, for the rows from start up to end. With several classes it doubles
// the hessians, as XGBoost does, since the classes' trees all step at once.
func (l LogLoss) derive(start, end int, margins, gradients, hessians [][]float32) {
	if len(margins) == 1 {
		gradient, hessian := gradients[0][start:end], hessians[0][start:end]
		simd.Sigmoids(gradient, margins[0][start:end])
		for i, p := range gradient {
			w := classify.Weight(l.Weights, start+i)
			gradient[i], hessian[i] = w*(p-float32(l.Y[start+i])), w*(p*(1-p)+leastHessian)
		}
		return
	}
	shares := make([]float64, len(margins))
	for row := start; row < end; row++ {
		for class := range shares {
			shares[class] = float64(margins[class][row])
		}
		classify.Softmax(shares)
		w := float64(classify.Weight(l.Weights, row))
		for class, p := range shares {
			gradients[class][row], hessians[class][row] = float32(w*p), float32(w*(2*p*(1-p)+leastHessian))
		}
		gradients[l.Y[row]][row] = float32(w * (shares[l.Y[row]] - 1))
	}
}
