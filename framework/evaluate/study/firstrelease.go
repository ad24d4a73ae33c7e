package study

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"html"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// What the first release kept only in its report.
var (
	firstConfig = regexp.MustCompile(`(?s)<h3>Config</h3><pre>(.*?)</pre>`)
	firstNotes  = regexp.MustCompile(`(?s)<h3>What was read</h3><pre>(.*?)\s*</pre>`)
	firstTitle  = regexp.MustCompile(`(?s)<h1>(.*?)</h1>`)
)

// firstOutline recovers the outline of a folder that version 0.1.0 wrote, as far as its files are there.
func firstOutline(folder string) (o outline) {
	page, _ := os.ReadFile(filepath.Join(folder, reportFile))
	part := func(pattern *regexp.Regexp) string {
		if match := pattern.FindSubmatch(page); match != nil {
			return html.UnescapeString(string(match[1]))
		}
		return ""
	}
	for _, name := range []string{"study.yaml", "study.toml"} {
		s := &Study{}
		if f, err := decode([]byte(part(firstConfig)), name); err == nil && s.layOut(f) == nil {
			o = s.outline()
		}
	}
	o.Title, o.Config = cmp.Or(part(firstTitle), filepath.Base(folder)), part(firstConfig)
	o.Notes = strings.FieldsFunc(part(firstNotes), func(r rune) bool { return r == '\n' })

	text, _ := os.ReadFile(filepath.Join(folder, "tables", "data-sizes.tsv"))
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = '\t', 4, true
	lines, _ := reader.ReadAll()
	for _, cells := range lines[min(1, len(lines)):] {
		count := func(column int) int64 {
			n, _ := strconv.ParseInt(cells[column], 10, 64)
			return n
		}
		o.Sizes = append(o.Sizes, size{cells[0], count(1), count(2), count(3)})
	}
	return o
}

// metricsOf identifies a row by its metrics, since the index of version 0.1.0 has no keys.
func metricsOf(table interfaces.Table, row int) string {
	metrics := map[string]float64{}
	for _, column := range table {
		if values, isMetric := column.Values.([]float64); isMetric && !math.IsNaN(values[row]) {
			metrics[column.Name] = values[row]
		}
	}
	return hash(metrics)
}
