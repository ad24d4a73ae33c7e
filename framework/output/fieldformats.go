package output

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/interfaces"
)

// writeGMT writes a set a line: its name, its score as the description, its members.
func writeGMT(w io.Writer, table interfaces.Table) error {
	names, _ := table.Values("complex").([]string)
	members, _ := table.Values("members").([][]string)
	scores, _ := table.Values("score").([]float64)
	for row, name := range names {
		description := "na"
		if scores != nil && formatFloat(scores[row], exact, 64) != "" {
			description = formatFloat(scores[row], exact, 64)
		}
		cells := slices.Concat([]string{name}, members[row])
		for i, text := range cells {
			if strings.ContainsAny(text, "\t\r\n") {
				return interfaces.Invalidf("GMT cannot hold the name %q; write .arrow or .tsv", text)
			}
			cells[i] = cell.Quote(cell.Guard(text), "", i == 0)
		}
		cells = slices.Insert(cells, 1, description)
		if _, err := io.WriteString(w, strings.Join(cells, "\t")+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// writeWord2Vec writes the count and width, then a protein and its vector a line.
// The format cannot mark a missing vector, so such a protein has no line.
func writeWord2Vec(w io.Writer, table interfaces.Table) error {
	proteins, vectors := table.Values("protein").([]string), table.Values("vector").(*interfaces.Vectors)
	var rows []int
	for row, protein := range proteins {
		if strings.ContainsFunc(protein, unicode.IsSpace) {
			return interfaces.Invalidf("word2vec text cannot hold the name %q, which has a space; write .arrow or .tsv", protein)
		}
		if vectors.Has(row) {
			rows = append(rows, row)
		}
	}
	if _, err := fmt.Fprintln(w, len(rows), vectors.Dim); err != nil {
		return err
	}
	var line []byte
	for _, row := range rows {
		line = append(line[:0], cell.Quote(cell.Keep(proteins[row]), "", true)...)
		for _, x := range vectors.Row(row) {
			line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', exact, 32)
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}
