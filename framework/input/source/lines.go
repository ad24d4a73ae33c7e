package source

import (
	"bufio"
	"bytes"
	"errors"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// MaxLine limits a line, in bytes. The longest real ones, in IntAct and in
	// wide expression matrices, stay under a tenth of it.
	MaxLine = 16 << 20

	// blockSize is how much text passes between goroutines at a time.
	blockSize = 256 << 10
)

// Lines yields text line by line. A line shares the memory of a whole block of
// text, so clone whatever you keep of it.
type Lines struct {
	// Number counts the lines yielded so far.
	Number int

	rest   string
	source *Source
	blocks chan string
	err    error // may be read once blocks is closed
}

// LinesOf returns the lines of a text.
func LinesOf(text string) *Lines { return &Lines{rest: text} }

// Lines returns the lines of a [Text] source. Another goroutine unpacks and
// decodes them ahead of the caller.
func (s *Source) Lines() *Lines {
	l := &Lines{source: s, blocks: make(chan string, 4)}
	go func() {
		defer close(l.blocks)
		l.err = s.sendBlocks(l.blocks)
	}()
	return l
}

func (s *Source) sendBlocks(blocks chan<- string) error {
	scanner := bufio.NewScanner(s)
	scanner.Buffer(make([]byte, blockSize), MaxLine)
	scanner.Split(wholeLines)
	// A failed read leaves a partial line, which must not pass for a row.
	for scanner.Scan() && scanner.Err() == nil {
		select {
		case blocks <- scanner.Text():
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	return scanner.Err()
}

// wholeLines is a [bufio.SplitFunc] that cuts off about a block of lines.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	end := len(data)
	if !atEOF {
		if end < blockSize/2 || bytes.IndexByte(data, '\n') < 0 {
			return 0, nil, nil
		}
		end = bytes.LastIndexByte(data, '\n') + 1
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// Next returns the next line without its end, or false after the last.
func (l *Lines) Next() (line string, ok bool) {
	if l.rest == "" {
		if l.blocks == nil {
			return "", false
		}
		if l.rest, ok = <-l.blocks; !ok {
			return "", false
		}
	}
	l.Number++
	if end := strings.IndexByte(l.rest, '\n'); end >= 0 {
		line, l.rest = l.rest[:end], l.rest[end+1:]
	} else {
		line, l.rest = l.rest, ""
	}
	return line, true
}

// Err returns what ended the lines early. Call it once [Lines.Next] returned false.
func (l *Lines) Err() error {
	switch {
	case l.err == nil:
		return nil
	case errors.Is(l.err, bufio.ErrTooLong):
		return interfaces.Invalidf("%s, line %d: longer than the limit of %d MiB; is this a text table?",
			l.source.Name, l.Number+1, MaxLine>>20)
	}
	return l.source.Explain(l.err)
}
