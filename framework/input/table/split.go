package table

import (
	"errors"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/source"
)

// Separators. A run of spaces and tabs counts as one space.
const (
	tab       = '\t'
	comma     = ','
	semicolon = ';'
	space     = ' '
)

var separatorNames = map[byte]string{
	tab: "tab-separated", comma: "comma-separated", semicolon: "semicolon-separated", space: "space-separated",
}

var errOpenQuote = errors.New(`a quote (") opens a value here and is never closed; close or remove it`)

// A splitter cuts lines into cells.
//
// It is more lenient than encoding/csv, which rejects real PSI-MITAB: quotes
// count only where they enclose a whole cell.
type splitter struct {
	separator byte
	oneLine   bool          // a quoted cell cannot go on in the next line
	lines     *source.Lines // where it goes on otherwise
}

// split appends the cells of the row that starts with line.
func (s *splitter) split(line string, cells []string) ([]string, error) {
	hasTabs := s.separator == space && strings.IndexByte(line, tab) >= 0
	if !hasTabs && strings.IndexByte(line, '"') < 0 {
		return s.splitBare(line, cells), nil
	}
	for more := true; more; {
		line = s.skipPadding(line)
		text, quoted := "", false
		if line != "" && line[0] == '"' {
			var err error
			if text, line, quoted, err = s.quoted(line); err != nil {
				return cells, err
			}
		}
		end := strings.IndexByte(line, s.separator)
		if hasTabs {
			end = strings.IndexAny(line, " \t")
		}
		if more = end >= 0; !more {
			end = len(line)
		}
		if !quoted {
			text = line[:end]
		}
		if text = strings.TrimSpace(text); text != "" || quoted || s.separator != space {
			cells = append(cells, cell.Unguard(text))
		}
		line = line[min(end+1, len(line)):]
	}
	return cells, nil
}

// splitBare is the fast path, for a line without quotes and with one kind of separator.
func (s *splitter) splitBare(line string, cells []string) []string {
	for {
		end := strings.IndexByte(line, s.separator)
		text := line
		if end >= 0 {
			text, line = line[:end], line[end+1:]
		}
		if isTidy(text) {
			cells = append(cells, text)
		} else if text = strings.TrimSpace(text); text != "" || s.separator != space {
			cells = append(cells, cell.Unguard(text))
		}
		if end < 0 {
			return cells
		}
	}
}

// isTidy reports whether both ends of a cell are visible ASCII, and it starts
// with no apostrophe.
func isTidy(text string) bool {
	return text != "" && text[0] > '\'' && text[0] <= '~' && text[len(text)-1] > ' ' && text[len(text)-1] <= '~'
}

func (s *splitter) skipPadding(text string) string {
	for text != "" && (text[0] == space || text[0] == tab && s.separator != tab) {
		text = text[1:]
	}
	return text
}

// quoted reads the cell whose opening quote starts the line, and returns what
// follows it. If the quotes turn out to be part of the text, rest is the line.
func (s *splitter) quoted(line string) (text, rest string, ok bool, err error) {
	var earlier strings.Builder
	rest = line[1:]
	end := closingQuote(rest)
	for end < 0 && !s.oneLine {
		earlier.WriteString(rest)
		earlier.WriteByte('\n')
		if rest, ok = s.lines.Next(); !ok || earlier.Len() > source.MaxLine {
			return "", "", false, errOpenQuote
		}
		end = closingQuote(rest)
	}
	switch {
	case end >= 0 && s.endsCell(rest[end+1:]):
		return strings.ReplaceAll(earlier.String()+rest[:end], `""`, `"`), rest[end+1:], true, nil
	case earlier.Len() > 0:
		return "", "", false, errOpenQuote
	}
	return "", line, false, nil
}

// closingQuote returns the position of the first quote that is not doubled.
func closingQuote(text string) int {
	for at := 0; ; at += 2 {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !strings.HasPrefix(text[at+1:], `"`) {
			return at
		}
	}
}

func (s *splitter) endsCell(rest string) bool {
	next := s.skipPadding(rest)
	return next == "" || next[0] == s.separator || s.separator == space && len(next) < len(rest)
}

// width returns the number of cells up to the last that is not empty.
func width(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}
