package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ppilab/ppilab/interfaces"
)

// headSize is how much text a format is recognised from.
const headSize = 1 << 20

// decode turns the content into UTF-8 with "\n" line ends, and looks at its head.
func (s *Source) decode() error {
	decoded := transform.NewReader(s.content, unicode.BOMOverride(transform.Nop))
	s.content = bufio.NewReaderSize(&lineEnds{text: decoded}, headSize)
	head, err := s.content.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	s.head = string(head)
	if end := strings.LastIndexByte(s.head, '\n'); err == nil && end > 0 {
		s.head = s.head[:end]
	}
	if err := s.refuseForeign(head); err != nil {
		return err
	}
	if at := bytes.IndexByte(head, 0); at >= 0 {
		return interfaces.Invalidf("%s, line %d: binary data (a NUL byte) where text should be; save the file as UTF-8 text",
			s.Name, 1+bytes.Count(head[:at], []byte("\n")))
	}
	if len(bytes.TrimSpace(head)) == 0 && err != nil {
		return interfaces.Invalidf("%s is empty", s.Name)
	}
	return nil
}

// Head returns the first lines of a [Text] source, and consumes nothing.
func (s *Source) Head() string { return s.head }

// Read reads a [Text] source as UTF-8 with "\n" line ends.
func (s *Source) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.content.Read(p)
}

// lineEnds rewrites "\r\n" and "\r" as "\n".
type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := 0
	for _, c := range p[:n] {
		skip := l.afterCR && c == '\n'
		if l.afterCR = c == '\r'; l.afterCR {
			c = '\n'
		}
		if !skip {
			p[kept] = c
			kept++
		}
	}
	return kept, err
}
