package report

import (
	"regexp"
	"strings"
)

// A Command is what to type to repeat a run.
type Command struct {
	// Parts are the program with its arguments, and then each flag with its value.
	Parts [][]string
	// Caveat says what else it takes, if anything.
	Caveat string
}

// commandWidth is where a long command goes on to the next line.
const commandWidth = 90

var needsNoQuotes = regexp.MustCompile(`^[\w./-][\w./:,+=@%-]*$`)

// String returns the command as a POSIX shell takes it.
func (c Command) String() string {
	var lines []string
	for _, part := range c.Parts {
		words := make([]string, len(part))
		for i, word := range part {
			if words[i] = word; !needsNoQuotes.MatchString(word) {
				words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		text := strings.Join(words, " ")
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(text) < commandWidth {
			lines[last] += " " + text
		} else {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, " \\\n    ")
}
