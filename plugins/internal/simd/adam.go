package simd

import "math"

//go:generate go run ./gen/adam -out adam_amd64.s -stubs adam_amd64.go -pkg simd

// gradientFloor is added to every gradient. It moves no weight, but keeps the
// averages of an idle one from decaying into denormal numbers, which are slow.
const gradientFloor = 1e-18

// Adam moves the running mean and mean square towards the gradient, and then
// subtracts rate·mean/(√square + epsilon) from the weights.
func Adam(weights, mean, square, gradient []float32, beta1, beta2, rate, epsilon float32) {
	done := 0
	if useVector && len(weights) >= 8 {
		done = len(weights) &^ 7
		adamAVX2(weights[:done], mean[:done], square[:done], gradient[:done], beta1, beta2, rate, epsilon, gradientFloor)
	}
	adamPortable(weights[done:], mean[done:], square[done:], gradient[done:], beta1, beta2, rate, epsilon)
}

func adamPortable(weights, mean, square, gradient []float32, beta1, beta2, rate, epsilon float32) {
	for i := range weights {
		g := gradient[i] + gradientFloor
		mean[i] = g + beta1*(mean[i]-g)
		square[i] = g*g + beta2*(square[i]-g*g)
		weights[i] -= rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
	}
}
