package input_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
)

// BenchmarkSTRING reads a quarter as many rows as STRING has for human, among as many proteins.
func BenchmarkSTRING(b *testing.B) {
	const proteins, partners = 19_000, 170
	var text strings.Builder
	text.WriteString("protein1 protein2 combined_score\n")
	random := rand.New(rand.NewPCG(1, 2))
	for row := range proteins * partners {
		fmt.Fprintf(&text, "9606.ENSP%011d 9606.ENSP%011d %d\n", row/partners, random.IntN(proteins), 150+random.IntN(850))
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := inspectText(b, "links.txt", text.String(), input.Request{}); err != nil {
			b.Fatal(err)
		}
	}
}
