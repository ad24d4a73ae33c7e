// Package diamond searches protein sequences with DIAMOND (Buchfink et al. 2021), where that is installed.
package diamond

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/google/renameio/v2"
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

// Search aligns the queries to the subjects, of which any may be empty. It takes half a
// minute of one core for 8,000 of each, so it is announced, and its result kept in the user's cache.
func Search(ctx context.Context, queries, subjects []string, announce func(format string, args ...any)) ([]Hit, error) {
	if _, err := exec.LookPath(program); err != nil {
		return nil, ErrMissing
	}
	version, err := run(ctx, "", "version")
	if err != nil {
		return nil, err
	}
	queryText, subjectText := fasta(queries), fasta(subjects)
	kept := cachePath(version, strings.Join(settings, " "), queryText, subjectText)
	if table, err := os.ReadFile(kept); err == nil {
		if hits, err := parse(string(table), len(queries), len(subjects)); err == nil {
			return hits, nil
		}
	}
	if announce != nil {
		announce("searching the sequences with DIAMOND, which can take minutes; later runs reuse the hits")
	}
	table, err := align(ctx, queryText, subjectText)
	if err != nil {
		return nil, err
	}
	// Without a cache that can be written, the next run only searches again.
	if kept != "" && os.MkdirAll(filepath.Dir(kept), 0o700) == nil {
		_ = renameio.WriteFile(kept, []byte(table), 0o600)
	}
	return parse(table, len(queries), len(subjects))
}

// cachePath names a file by all that a search depends on, or is empty if the user has no cache.
func cachePath(parts ...string) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "ppilab", program, fmt.Sprintf("%x.tsv", sha256.Sum256([]byte(strings.Join(parts, "\x00")))))
}

func align(ctx context.Context, queries, subjects string) (string, error) {
	folder, err := os.MkdirTemp("", "ppilab-diamond-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	for name, text := range map[string]string{"queries.fa": queries, "subjects.fa": subjects} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	common := []string{"--db", "subjects", "--quiet", "--threads", strconv.Itoa(runtime.GOMAXPROCS(0))}
	if _, err := run(ctx, folder, append([]string{"makedb", "--in", "subjects.fa"}, common...)...); err != nil {
		return "", err
	}
	return run(ctx, folder, slices.Concat([]string{"blastp", "--query", "queries.fa"}, common, settings)...)
}

func parse(table string, queries, subjects int) ([]Hit, error) {
	var hits []Hit
	for line := range strings.Lines(table) {
		var hit Hit
		if _, err := fmt.Sscan(line, &hit.Query, &hit.Subject, &hit.Bits); err != nil || uint(hit.Query) >= uint(queries) || uint(hit.Subject) >= uint(subjects) {
			return nil, fmt.Errorf("DIAMOND wrote %q, which is no hit", line)
		}
		hits = append(hits, hit)
	}
	return hits, nil
}

// fasta names each sequence by its position, so that no user's name reaches the program.
func fasta(sequences []string) string {
	var text strings.Builder
	for i, residues := range sequences {
		if residues != "" {
			fmt.Fprintf(&text, ">%d\n%s\n", i, residues)
		}
	}
	return text.String()
}

func run(ctx context.Context, folder string, arguments ...string) (string, error) {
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
