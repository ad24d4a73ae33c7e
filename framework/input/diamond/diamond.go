// Package diamond searches protein sequences with DIAMOND (Buchfink et al. 2021), where that is installed.
package diamond

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const program = "diamond"

// ErrMissing says how to get DIAMOND.
var ErrMissing = errors.New("DIAMOND is not installed; get it with `apt install diamond-aligner`, `brew install diamond` or `conda install -c bioconda diamond`")

// The default mode finds hits above 60% identity, and paralogues and far orthologues are below that.
var settings = []string{"--sensitive", "--evalue", "1e-5", "--max-target-seqs", "50", "--outfmt", "6", "qseqid", "sseqid", "bitscore"}

// A Hit is two sequences, by their positions, and the bit score of their alignment.
type Hit struct {
	Query, Subject int32
	Bits           float64
}

// Search aligns the queries to the subjects. Either list may hold empty sequences. With 0 threads it uses all cores.
func Search(ctx context.Context, queries, subjects []string, threads int) ([]Hit, error) {
	if _, err := exec.LookPath(program); err != nil {
		return nil, ErrMissing
	}
	folder, err := os.MkdirTemp("", "ppilab-diamond-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := errors.Join(writeFASTA(filepath.Join(folder, "queries.fa"), queries), writeFASTA(filepath.Join(folder, "subjects.fa"), subjects)); err != nil {
		return nil, err
	}
	if _, err := run(ctx, folder, threads, "makedb", "--in", "subjects.fa", "--db", "subjects"); err != nil {
		return nil, err
	}
	table, err := run(ctx, folder, threads, append([]string{"blastp", "--query", "queries.fa", "--db", "subjects"}, settings...)...)
	if err != nil {
		return nil, err
	}
	var hits []Hit
	for line := range strings.Lines(table) {
		var hit Hit
		if _, err := fmt.Sscan(line, &hit.Query, &hit.Subject, &hit.Bits); err != nil || uint(hit.Query) >= uint(len(queries)) || uint(hit.Subject) >= uint(len(subjects)) {
			return nil, fmt.Errorf("DIAMOND wrote %q, which is no hit", line)
		}
		hits = append(hits, hit)
	}
	return hits, nil
}

// writeFASTA names each sequence by its position, so that no user's text reaches the program.
func writeFASTA(path string, sequences []string) error {
	var text bytes.Buffer
	for i, residues := range sequences {
		if residues != "" {
			fmt.Fprintf(&text, ">%d\n%s\n", i, residues)
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}

func run(ctx context.Context, folder string, threads int, arguments ...string) (string, error) {
	if arguments = append(arguments, "--quiet"); threads > 0 {
		arguments = append(arguments, "--threads", strconv.Itoa(threads))
	}
	command := exec.CommandContext(ctx, program, arguments...)
	var complaint strings.Builder
	command.Dir, command.Stderr = folder, &complaint
	out, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("DIAMOND failed (%w): %s", err, strings.TrimSpace(complaint.String()))
	}
	return string(out), nil
}
