package predict

import (
	"fmt"
	"io"
	"regexp"

	"github.com/ppilab/ppilab/interfaces"
)

// unsafeInName matches what may not go into the file names that ColabFold makes of headers.
var unsafeInName = regexp.MustCompile(`[^\pL\pN._-]`)

// WritePairedFASTA writes a record for each distinct pair in a table of links, with a
// colon between its two sequences, as ColabFold reads a complex. It returns how many
// it wrote, and how many pairs lacked a sequence.
func WritePairedFASTA(w io.Writer, data *interfaces.Dataset, links interfaces.Table) (written, lacking int, err error) {
	sequenceOf := func(name string) string {
		if protein, found := data.Index(name); found {
			return data.Sequences[interfaces.Sequences][protein]
		}
		return ""
	}
	met, partners := map[[2]string]bool{}, links.Values("protein_b").([]string)
	for row, a := range links.Values("protein_a").([]string) {
		b := partners[row]
		switch pair := [2]string{min(a, b), max(a, b)}; {
		case met[pair]:
		case sequenceOf(a) == "" || sequenceOf(b) == "":
			met[pair], lacking = true, lacking+1
		default:
			met[pair], written = true, written+1
			if _, err := fmt.Fprintf(w, ">%s\n%s:%s\n", unsafeInName.ReplaceAllString(a+"__"+b, "_"), sequenceOf(a), sequenceOf(b)); err != nil {
				return written, lacking, err
			}
		}
	}
	return written, lacking, nil
}
