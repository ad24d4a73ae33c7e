// Package source turns a path into the bytes that a reader wants: it unpacks
// gzip and zip, decodes text, refuses what is plainly no data, and takes the
// file's SHA-256 on the way.
package source

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// readSize is how many stored bytes are read at a time.
const readSize = 64 << 10

// A Kind says how content is stored once it is unpacked.
type Kind int

// The kinds of content.
const (
	Text     Kind = iota
	Columnar      // Arrow IPC or Parquet
	NumPy         // an .npz archive
	Workbook      // Excel's .xlsx
)

// A Source is one opened input. Its content can be read once.
type Source struct {
	// Name is what messages call the source.
	Name    string
	Kind    Kind
	Choices Choices

	ctx     context.Context
	cancel  context.CancelFunc
	stored  io.Reader // the bytes as stored, which pass through digest
	digest  hash.Hash
	content *bufio.Reader
	whole   *io.SectionReader // the content, while it can be read in any order
	member  string            // the innermost file name
	head    string
	cleanup sync.WaitGroup // of what may hold temporary files
}

// Open opens the file at path, or standard input for [Stdin].
func Open(ctx context.Context, path string) (*Source, error) {
	if path == Stdin {
		return New(ctx, "standard input", os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, interfaces.Invalidf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	var whole *io.SectionReader
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		whole = io.NewSectionReader(file, 0, info.Size())
	}
	s := start(ctx, path, file, whole)
	context.AfterFunc(s.ctx, func() { _ = file.Close() })
	return s.prepare()
}

// New reads a source from a stream.
func New(ctx context.Context, name string, stream io.Reader) (*Source, error) {
	return start(ctx, name, stream, nil).prepare()
}

// start copies the stream through a pipe, so that cancelling also ends a read
// that is waiting for a terminal or another program.
func start(ctx context.Context, name string, stream io.Reader, whole *io.SectionReader) *Source {
	out, in := io.Pipe()
	s := &Source{Name: name, member: name, stored: out, whole: whole, digest: sha256.New()}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.content = bufio.NewReaderSize(out, readSize)
	context.AfterFunc(s.ctx, func() { in.CloseWithError(s.ctx.Err()) })
	go func() {
		_, err := io.CopyBuffer(in, io.TeeReader(stream, s.digest), make([]byte, readSize))
		in.CloseWithError(err)
	}()
	return s
}

func (s *Source) prepare() (*Source, error) {
	err := s.unpack()
	if err == nil && s.Kind == Text {
		err = s.decode()
	}
	if err != nil {
		err = s.Explain(err)
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close releases the source.
func (s *Source) Close() {
	s.cancel()
	s.cleanup.Wait()
}

// Ending returns the file name's ending in lower case, without any ".gz".
func (s *Source) Ending() string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(s.member), ".gz"))
}

// Whole returns the content of a source that is not [Text].
func (s *Source) Whole() (*io.SectionReader, error) {
	if s.whole == nil {
		data, err := io.ReadAll(s.content)
		if err != nil {
			return nil, s.Explain(err)
		}
		s.whole = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	return s.whole, nil
}

// SHA256 returns the digest of the bytes as stored. Call it after reading.
func (s *Source) SHA256() (string, error) {
	if _, err := io.Copy(io.Discard, s.stored); err != nil {
		return "", s.Explain(err)
	}
	return hex.EncodeToString(s.digest.Sum(nil)), nil
}

// Explain words an error that arose while reading the source for the user.
func (s *Source) Explain(err error) error {
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	if errors.Is(err, interfaces.ErrInvalid) {
		return err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return interfaces.Invalidf("cannot read %s: %w", s.Name, failure.Err)
	}
	return interfaces.Invalidf("%s is damaged or cut short (%w); download or write it again", s.Name, err)
}
