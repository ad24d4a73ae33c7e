// Command fit-classifier times a built-in classifier for classifiers.py.
//
//	fit-classifier FOLDER THREADS REPEATS NAME [SETTING]...
//
// FOLDER holds train.npy, y.npy and test.npy. It gets p.npy, the probabilities of
// the test rows. The shortest times of fitting and of scoring go to stdout.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"time"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

func main() {
	check(os.Chdir(os.Args[1]))
	env, repeats := interfaces.Env{Threads: must(strconv.Atoi(os.Args[2]))}, must(strconv.Atoi(os.Args[3]))
	classifier := must(assemble.Local[interfaces.Classifier](plugins.Builtin, os.Args[4], env, os.Args[5:]...))
	train, test := read("train.npy"), read("test.npy")
	var y []int
	for _, class := range read("y.npy").Data {
		y = append(y, int(class))
	}

	fitting, scoring := math.Inf(1), math.Inf(1)
	var p []float64
	for range repeats {
		began := time.Now()
		model := must(classifier.Fit(context.Background(), train, y))
		fitting, began = min(fitting, time.Since(began).Seconds()), time.Now()
		p = must(model.Probabilities(context.Background(), test))
		scoring = min(scoring, time.Since(began).Seconds())
	}
	var out bytes.Buffer
	check(npy.Write(&out, p))
	check(os.WriteFile("p.npy", out.Bytes(), 0o600))
	fmt.Println(fitting, scoring)
}

func read(path string) *interfaces.Vectors {
	reader := must(npy.NewReader(bytes.NewReader(must(os.ReadFile(path)))))
	x := interfaces.NewVectors(reader.Header.Descr.Shape[0], reader.Header.Descr.Shape[1])
	check(reader.Read(&x.Data))
	return x
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
