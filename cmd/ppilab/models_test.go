package main

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestModelsOfFormat1GiveWhatTheyGave(t *testing.T) {
	folder := filepath.Join("..", "..", "testdata", "models-1")
	for _, task := range []string{"links", "complexes"} {
		command := exec.CommandContext(t.Context(), "ppilab", task, "network.tsv", "--model", task+".model", "--quiet")
		command.Dir = folder
		printed, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		got := strings.Split(string(printed), "\n")
		for row, want := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(folder, task+".tsv"))))), "\n") {
			for column, cell := range strings.Split(want, "\t") {
				if !sameCell(strings.Split(got[row], "\t")[column], cell) {
					t.Fatalf("%s: got %q, want %q", task, got[row], want)
				}
			}
		}
	}
}

// sameCell allows for the rounding of another kind of processor.
func sameCell(got, want string) bool {
	number, err := strconv.ParseFloat(want, 64)
	other, _ := strconv.ParseFloat(got, 64)
	return got == want || err == nil && math.Abs(other-number) < 1e-2
}
