package main

import (
	"bufio"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/demo"
	"github.com/ppilab/ppilab/interfaces"
)

const resumedStudy = `
set: {embed.embedder: hope, hope.dimensions: 8}
datasets: [{network: network.tsv, known: complexes.gmt}]
links: {splits: [random:0.1, sparse:0.25], repeats: 4, methods: [l3, embed]}
complexes: {repeats: 3, methods: [mcl, ewca]}
`

const resumedCells = 2*4*3 + 3*2

type studyFolder struct {
	*testing.T
	config, out string
}

func (s studyFolder) start() (*exec.Cmd, *bufio.Scanner) {
	run := exec.CommandContext(s.Context(), "ppilab", "bench", "run", s.config, "-o", s.out, "--events=json")
	stderr, _ := run.StderrPipe()
	if err := run.Start(); err != nil {
		s.Fatal(err)
	}
	return run, bufio.NewScanner(stderr)
}

func (s studyFolder) finish(run *exec.Cmd, stderr *bufio.Scanner) {
	var last string
	for stderr.Scan() {
		last = stderr.Text()
	}
	if err := run.Wait(); err != nil {
		s.Fatal(err, last)
	}
}

// cells returns the content of each finished cell. As that holds its seconds, it would change if the cell ran again.
func (s studyFolder) cells() map[string]string {
	paths, _ := filepath.Glob(filepath.Join(s.out, "cells", "*.arrow"))
	cells := map[string]string{}
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		cells[path] = string(content)
	}
	return cells
}

// metrics returns the results but for what the machine decides, and a table of their statistics.
func (s studyFolder) metrics() string {
	content, _ := os.ReadFile(filepath.Join(s.out, "results.arrow"))
	table, _, err := arrowio.Read(content)
	differences, _ := os.ReadFile(filepath.Join(s.out, "tables", "links-network-tsv-sparse-0-25-differences.tsv"))
	if err != nil || table.Len() != resumedCells || len(differences) == 0 {
		s.Fatal(table.Len(), err)
	}
	return fmt.Sprint(slices.DeleteFunc(table, func(c interfaces.Column) bool { return c.Name == "seconds" || c.Name == "peak_mb" }), string(differences))
}

func TestAStudySurvivesItsRuns(t *testing.T) {
	folder := t.TempDir()
	config := filepath.Join(folder, "study.yaml")
	if err := demo.WriteFiles(folder, 300, 1); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(config, []byte(resumedStudy), 0o600); err != nil {
		t.Fatal(err)
	}
	unbroken, began := studyFolder{t, config, t.TempDir()}, time.Now()
	unbroken.finish(unbroken.start())
	whole, want := time.Since(began), unbroken.metrics()

	t.Run("killed ten times", func(t *testing.T) {
		s, finished, rng := studyFolder{t, config, t.TempDir()}, map[string]string{}, rand.New(rand.NewPCG(1, 2))
		for range 10 {
			run, stderr := s.start()
			for stderr.Scan() && !strings.Contains(stderr.Text(), "to run") {
				continue
			}
			time.Sleep(time.Duration(rng.Float64() * float64(whole) / 8))
			_, _ = run.Process.Kill(), run.Wait()
			// The first content of a file is the one to keep.
			now := s.cells()
			maps.Copy(now, finished)
			finished = now
			t.Logf("killed with %d of %d cells finished", len(finished), resumedCells)
		}
		s.finish(s.start())
		for path, content := range s.cells() {
			if before, found := finished[path]; found && before != content {
				t.Errorf("%s was computed again", path)
			}
		}
		if got := s.metrics(); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})

	t.Run("two at once", func(t *testing.T) {
		s, other := studyFolder{t, config, t.TempDir()}, make(chan error)
		go func() { other <- exec.CommandContext(t.Context(), "ppilab", "bench", "run", config, "-o", s.out).Run() }()
		s.finish(s.start())
		if err := <-other; err != nil || len(s.cells()) != resumedCells || s.metrics() != want {
			t.Errorf("%d cells, %v", len(s.cells()), err)
		}
	})
}
