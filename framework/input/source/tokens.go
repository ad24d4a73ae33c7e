package source

import (
	"io"

	"github.com/ppilab/ppilab/interfaces"
)

// Tokens feeds a decoder of XML or JSON, which would hold a token of any length.
// It fails once [MaxLine] bytes have been read since the last [Tokens.Mark].
type Tokens struct {
	source *Source
	read   int
}

// Tokens returns the text of a [Text] source.
func (s *Source) Tokens() *Tokens { return &Tokens{source: s} }

// Mark says that a token has ended.
func (t *Tokens) Mark() { t.read = 0 }

// Read implements [io.Reader].
func (t *Tokens) Read(p []byte) (int, error) {
	if t.read > MaxLine {
		return 0, interfaces.Invalidf("%s: one of its values is longer than the limit of %d MiB", t.source.Name, MaxLine>>20)
	}
	n, err := io.LimitReader(t.source, readSize).Read(p)
	t.read += n
	return n, err
}
