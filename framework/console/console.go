// Package console tells the user, on stderr, what is going on.
package console

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

// shownRows is the longest recorded table that is printed.
const shownRows = 20

// shownFeatures is how many importances are printed.
const shownFeatures = 4

// A Console is safe for concurrent use.
type Console struct {
	out           io.Writer
	quiet, asJSON bool

	mutex sync.Mutex
	bars  *bars
	said  map[string]bool
}

// New returns a console that draws progress bars if out is a terminal. A quiet
// one shows only errors, and with asJSON each event is a line of JSON.
func New(out io.Writer, quiet, asJSON bool) *Console {
	return &Console{out: out, quiet: quiet, asJSON: asJSON, said: map[string]bool{}}
}

// IsTerminal reports whether a person reads what is written to w.
func IsTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

var numbers = regexp.MustCompile(`\b[0-9][0-9.,]*`)

// Hear shows a plugin's event. What a plugin says again, in each fold and repeat
// and with other numbers, is shown once.
func (c *Console) Hear(event assemble.Event) {
	if c.quiet || event.Cost != nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if event.Progress != nil {
		c.progress(event)
		return
	}
	gist := event.Plugin + ": " + numbers.ReplaceAllString(event.Note, "")
	if record := event.Record; record != nil {
		gist = event.Plugin + " recorded " + record.Name
		event.Note = describe(record)
	}
	if event.Note != "" && (event.Plugin == "" || !c.said[gist]) {
		c.said[gist] = true
		c.note(event.Plugin, event.Note)
	}
}

// Say shows a line of the host's own or, if from is not empty, of a plugin's output.
func (c *Console) Say(from, text string) {
	if !c.quiet {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.note(from, text)
	}
}

// Sayf formats a line of the host's own.
func (c *Console) Sayf(format string, args ...any) { c.Say("", fmt.Sprintf(format, args...)) }

// Show prints a table under a title.
func (c *Console) Show(title string, table interfaces.Table) { c.Say("", titled(title, table)) }

func describe(record *assemble.Record) string {
	features, _ := record.Table.Values("feature").([]string)
	importances, _ := record.Table.Values("importance").([]float64)
	covered, _ := record.Table.Values("covered").([]int64)
	proteins, _ := record.Table.Values("proteins").([]int64)
	switch {
	case record.Name == "coverage" && len(covered) == 1 && len(proteins) == 1:
		return fmt.Sprintf("coverage: usable data for %d of %d proteins", covered[0], proteins[0])
	case record.Name == interfaces.Importances && len(features) > 0 && len(features) == len(importances):
		return describeImportances(features, importances)
	case record.Name == interfaces.TrainingTable || record.Table.Len() > shownRows:
		return ""
	}
	return titled(record.Name, record.Table)
}

// describeImportances names the leading features in one line.
func describeImportances(features []string, importances []float64) string {
	order := make([]int, len(features))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(importances[b], importances[a]) })
	var leading []string
	for _, i := range order[:min(len(order), shownFeatures)] {
		leading = append(leading, fmt.Sprintf("%s %.2g", features[i], importances[i]))
	}
	return fmt.Sprintf("the most important of %d features: %s", len(features), strings.Join(leading, ", "))
}

func titled(title string, table interfaces.Table) string {
	var text strings.Builder
	_ = output.WriteAligned(&text, table)
	return title + ":\n  " + strings.ReplaceAll(strings.TrimRight(text.String(), "\n"), "\n", "\n  ")
}

func (c *Console) note(plugin, text string) {
	if c.asJSON {
		_ = json.NewEncoder(c.out).Encode(assemble.Event{Plugin: plugin, Note: text})
		return
	}
	if plugin != "" {
		text = plugin + ": " + text
	}
	out := c.out
	if c.bars != nil {
		out = c.bars.container
	}
	_, _ = fmt.Fprintln(out, printableLines(text))
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = output.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func (c *Console) progress(event assemble.Event) {
	switch {
	case c.asJSON:
		_ = json.NewEncoder(c.out).Encode(event)
	case IsTerminal(c.out):
		if c.bars == nil {
			c.bars = newBars(c.out)
		}
		c.bars.update(event.Plugin, *event.Progress)
	}
}

// Settle takes the progress bars away, so that results can be printed.
func (c *Console) Settle() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bars != nil {
		c.bars.close()
		c.bars = nil
	}
}

// Fail shows the error that ends the run.
func (c *Console) Fail(err error) {
	c.Settle()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.asJSON {
		failure := map[string]any{"message": err.Error(), "invalid": errors.Is(err, interfaces.ErrInvalid)}
		_ = json.NewEncoder(c.out).Encode(map[string]any{"error": failure})
		return
	}
	c.note("ppilab", err.Error())
}
