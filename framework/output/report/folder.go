package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ppilab/ppilab/framework/output"
)

// WriteFolder writes report.html, each figure as figures/*.svg, and each table as
// tables/*.tsv and tables/*.tex, named after their section and their own title.
func (p Page) WriteFolder(folder string) error {
	drawn, err := p.draw()
	if err := errors.Join(err, os.MkdirAll(filepath.Join(folder, "figures"), 0o777), os.MkdirAll(filepath.Join(folder, "tables"), 0o777)); err != nil {
		return err
	}
	files, taken := map[string]func(io.Writer) error{}, map[string]bool{}
	for s, section := range p.Sections {
		for f, figure := range section.Figures {
			files[freeName(taken, "figures", section.Title, figure.Title)+".svg"] = func(w io.Writer) error {
				_, err := w.Write(drawn[s][f])
				return err
			}
		}
		for _, table := range section.Tables {
			name := freeName(taken, "tables", section.Title, table.Title)
			files[name+".tex"] = table.writeLaTeX
			files[name+".tsv"] = func(w io.Writer) error { return output.WriteTSV(w, table.Data) }
		}
	}
	var writing errgroup.Group
	writing.SetLimit(filesAtOnce)
	writing.Go(func() error { return p.writeHTML(filepath.Join(folder, "report.html"), drawn) })
	for name, write := range files {
		writing.Go(func() error { return output.WriteFile(filepath.Join(folder, name), write) })
	}
	return writing.Wait()
}

// filesAtOnce lets the waits for the disk overlap.
const filesAtOnce = 16

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// longestName leaves room for a number and an ending within a file system's 255 bytes.
const longestName = 150

// FileName returns a title as the name of a file, without an ending.
func FileName(title string) string {
	name := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(title), "-"), "-")
	return name[:min(len(name), longestName)]
}

func freeName(taken map[string]bool, folder, section, title string) string {
	// A long section gives way, so that the name still says which table or figure it is.
	section, title = FileName(section), FileName(title)
	base := filepath.Join(folder, FileName(section[:min(len(section), max(0, longestName-len(title)-1))]+" "+title))
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	taken[name] = true
	return name
}
