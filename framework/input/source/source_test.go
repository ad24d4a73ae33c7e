package source_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/interfaces"
)

func readLines(ctx context.Context, stream io.Reader) ([]string, error) {
	src, err := source.New(ctx, "stream", stream)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	var all []string
	lines := src.Lines()
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		all = append(all, line)
	}
	return all, lines.Err()
}

func TestLineEndsMayBeMixedAndSplitBetweenReads(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		want := rapid.SliceOfN(rapid.StringMatching(`[aé\t]{0,3}x`), 1, 10).Draw(r, "lines")
		var text strings.Builder
		for _, line := range want {
			text.WriteString(line + rapid.SampledFrom([]string{"\n", "\r", "\r\n"}).Draw(r, "end"))
		}
		if got, err := readLines(t.Context(), iotest.OneByteReader(strings.NewReader(text.String()))); err != nil || !slices.Equal(got, want) {
			r.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestLinesCrossBlocks(t *testing.T) {
	want := slices.Repeat([]string{"short", strings.Repeat("long", 200_000), ""}, 4)
	if got, err := readLines(t.Context(), strings.NewReader(strings.Join(want, "\r\n")+"\r\n")); err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %d lines, %v", len(got), err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'x'
	}
	return len(p), nil
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	_, err := readLines(t.Context(), io.MultiReader(strings.NewReader("A\tB\n"), endless{}))
	if !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), "line 2: longer than the limit of 16 MiB") {
		t.Fatal(err)
	}
}

func TestAFailedReadYieldsNoPartialLine(t *testing.T) {
	text := strings.Repeat("whole\n", 300_000) + "part"
	got, err := readLines(t.Context(), io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !errors.Is(err, interfaces.ErrInvalid) || slices.Contains(got, "part") {
		t.Fatalf("got %d lines, %v", len(got), err)
	}
}

func TestCancellingEndsAWaitingRead(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(writer, "A\tB\n")
		cancel()
	}()
	if _, err := readLines(ctx, silent); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}
