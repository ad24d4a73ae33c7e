package input_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// fuzz reads any text in each of the formats, starting from their samples and
// the extra seeds. It must give a table that can be written, or the user's error.
// Arrow and Parquet are decoded by their library, so their samples are no seeds.
func fuzz(f *testing.F, formats []string, seeds ...string) {
	for _, c := range samples {
		if at := slices.Index(formats, c.format); at >= 0 && !isColumnar(c.file) {
			f.Add(sampleText(f, c.file), uint8(at))
		}
	}
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		content, err := inspectText(t, "fuzzed", text, input.Request{Format: formats[int(choice)%len(formats)]})
		if err == nil {
			err = output.WriteTSV(io.Discard, content.Table())
		}
		if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Fatal(err)
		}
	})
}

func isColumnar(file string) bool {
	return strings.HasSuffix(file, ".arrow") || strings.HasSuffix(file, ".parquet")
}

func FuzzNetworks(f *testing.F) { fuzz(f, networks.Formats()) }
func FuzzGraphML(f *testing.F)  { fuzz(f, []string{"graphml"}) }
func FuzzCX(f *testing.F)       { fuzz(f, []string{"cx"}) }
func FuzzComplexes(f *testing.F) {
	fuzz(f, append([]string{"memberships"}, complexes.Formats()...), "A\t1\nB\t1\n")
}
func FuzzAnnotations(f *testing.F) { fuzz(f, annotations.Formats(), "A\tGO:0000001\tP\n") }
func FuzzOntology(f *testing.F)    { fuzz(f, []string{"obo"}) }
func FuzzBLAST(f *testing.F)       { fuzz(f, []string{"blast"}) }
func FuzzVectors(f *testing.F)     { fuzz(f, []string{"matrix", "word2vec", "npz"}) }

func FuzzNames(f *testing.F) {
	fuzz(f, []string{"proteins", "aliases", "string-aliases", "string-info", "hprd-mappings"}, "gene\nA\nB\n")
}

// FuzzRecognition covers archives, encodings, JSON, and the guessing of formats.
func FuzzRecognition(f *testing.F) {
	seeds := []string{gzipped("A B\n"), zipped("a", "A,B\n"), anyText["UTF-16"]("A;B;0,5\r"), `[{"complex": "c", "members": ["A", 1]}]`}
	for _, c := range samples {
		if !isColumnar(c.file) {
			seeds = append(seeds, sampleText(f, c.file))
		}
	}
	fuzz(f, []string{""}, seeds...)
}

// FuzzNumPy changes an array inside the archive, where a checksum would
// otherwise catch every change first.
func FuzzNumPy(f *testing.F) {
	const header = "\x93NUMPY\x01\x00v\x00{'descr': '"
	names := header + "|S1', 'fortran_order': False, 'shape': (2,), }\nAB"
	f.Add(header + "<f2', 'fortran_order': True, 'shape': (2, 1), }\n\x00\x3c\x00\x40")
	f.Fuzz(func(t *testing.T, array string) {
		for _, archive := range []string{zipped("A.npy", array), zipped("names.npy", names, "matrix.npy", array)} {
			if _, err := inspectText(t, "fuzzed", archive, input.Request{}); err != nil && !errors.Is(err, interfaces.ErrInvalid) {
				t.Fatal(err)
			}
		}
	})
}
