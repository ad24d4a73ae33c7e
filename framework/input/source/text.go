package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ppilab/ppilab/interfaces"
)

// headSize is how much text a format is recognised from.
const headSize = 1 << 20

// notData lists what arrives in place of data, by how its text begins.
var notData = []struct {
	start *regexp.Regexp
	what  string
}{
	{regexp.MustCompile(`(?is)^\s*(<[?!][^>]*>\s*)*<(!doctype html|html|head|body)\b`), "a web page, not data; its download may have failed or moved"},
	{regexp.MustCompile(`^version https://git-lfs`), "a Git LFS pointer, not data; run git lfs pull"},
	{regexp.MustCompile(`^>.*\n[A-Z*]{20}`), "FASTA, which ppilab does not read; give the proteins' names, BLAST hits or vectors instead"},
	{regexp.MustCompile(`^\{\\rtf`), "rich text; save it as plain text"},
	{regexp.MustCompile(`^(BZh\d1AY|.7zXZ\x00|7z..'\x1c)`), "packed with something other than gzip or zip; unpack it first"},
}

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
	for _, wrong := range notData {
		if wrong.start.Match(head[:min(len(head), 2048)]) {
			return interfaces.Invalidf("%s is %s", s.Name, wrong.what)
		}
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
