package vectors

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/float16"
	"github.com/klauspost/compress/zip"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// readNPZ reads an archive that numpy.savez wrote: one array for each protein,
// or an array of names beside a matrix.
func readNPZ(src *source.Source, o Options) (*Named, error) {
	whole, err := src.Whole()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return nil, src.Explain(err)
	}
	n := &Named{Tally: &tally.Sheet{Format: NPZ}, options: o}
	if err := n.readArrays(archive.File); err != nil {
		return nil, src.Explain(interfaces.Invalidf("%s: %w", src.Name, err))
	}
	return n, nil
}

func (n *Named) readArrays(members []*zip.File) error {
	if len(members) == 2 {
		var pair [2]*array
		for i, member := range members {
			var err error
			if pair[i], err = readArray(member); err != nil {
				return err
			}
		}
		for i, names := range pair {
			if matrix := pair[1-i]; names.kind != 'f' && len(names.shape) == 1 && len(matrix.shape) == 2 {
				return n.addMatrix(names, matrix)
			}
		}
	}
	for _, member := range members {
		name := strings.TrimSuffix(member.Name, ".npy")
		if n.Tally.Rows++; !n.wants(name) {
			continue
		}
		a, err := readArray(member)
		if err != nil {
			return err
		}
		if a.isText() || len(a.shape) == 0 || a.shape[len(a.shape)-1] != a.count() {
			return fmt.Errorf("the array %q, of shape %v, is not one vector; save one for each protein (the mean over its residues), "+
				"or just an array of names and a matrix", name, a.shape)
		}
		if err := n.add(name, a.floats(0, 1, a.count())); err != nil {
			return err
		}
	}
	return nil
}

func (n *Named) addMatrix(names, matrix *array) error {
	rows, dim := matrix.shape[0], matrix.shape[1]
	if rows != names.count() || matrix.isText() {
		return fmt.Errorf("%d names beside a matrix of shape %v; it needs one row of numbers for each", names.count(), matrix.shape)
	}
	n.Tally.Rows = rows
	for row := range rows {
		first, step := row*dim, 1
		if matrix.byColumn {
			first, step = row, rows
		}
		if name := names.text(row); n.wants(name) {
			if err := n.add(name, matrix.floats(first, step, dim)); err != nil {
				return err
			}
		}
	}
	return nil
}

// An array is one .npy file.
type array struct {
	kind     byte // f, i, u, or U and S for text
	size     int  // of an item, in bytes
	shape    []int
	byColumn bool
	data     []byte
}

var (
	npyHeader = regexp.MustCompile(`(?s)^.NUMPY.*'descr': '(.[A-Za-z])(\d*)', 'fortran_order': (\w+), 'shape': \(([\d, ]*)\)`)
	npyTypes  = regexp.MustCompile(`^(<f[248]|[<|][iu][1248]|<U[1-9]\d{0,4}|\|S[1-9]\d{0,4})$`)
)

// readArray follows numpy.lib.format. Its memory follows the bytes that are
// there, not the shape that the header claims.
func readArray(member *zip.File) (*array, error) {
	content, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	buffered := bufio.NewReader(content)
	// The header ends at a line feed, which may also be a byte of its length.
	const preamble = 10
	header := make([]byte, preamble)
	_, err = io.ReadFull(buffered, header)
	rest, restErr := buffered.ReadSlice('\n')
	match := npyHeader.FindSubmatch(append(header, rest...))
	if errors.Join(err, restErr) != nil || match == nil {
		return nil, fmt.Errorf("%s is not a plain NumPy array", member.Name)
	}
	if dtype := string(match[1]) + string(match[2]); !npyTypes.MatchString(dtype) {
		return nil, fmt.Errorf("%s has the type %s; save numbers as float32, and names with numpy.array(names, dtype=str)", member.Name, dtype)
	}
	a := &array{kind: match[1][1], byColumn: string(match[3]) == "True"}
	if a.size, _ = strconv.Atoi(string(match[2])); a.kind == 'U' {
		a.size *= 4
	}
	claimed := float64(a.size)
	for _, text := range strings.FieldsFunc(string(match[4]), func(c rune) bool { return c == ',' || c == ' ' }) {
		length, _ := strconv.Atoi(text)
		a.shape, claimed = append(a.shape, length), claimed*float64(length)
	}
	if a.data, err = io.ReadAll(buffered); err != nil || claimed == 0 || float64(len(a.data)) != claimed {
		return nil, fmt.Errorf("%s is empty, damaged or cut short", member.Name)
	}
	return a, nil
}

func (a *array) count() int        { return len(a.data) / a.size }
func (a *array) isText() bool      { return a.kind == 'U' || a.kind == 'S' }
func (a *array) item(i int) []byte { return a.data[i*a.size : (i+1)*a.size] }

func (a *array) integer(i int) int64 {
	var wide [8]byte
	copy(wide[:], a.item(i))
	value := int64(binary.LittleEndian.Uint64(wide[:]))
	if spare := 64 - 8*a.size; a.kind == 'i' {
		return value << spare >> spare
	}
	return value
}

func (a *array) floats(first, step, count int) []float32 {
	values := make([]float32, count)
	for k := range values {
		switch i := first + k*step; {
		case a.kind != 'f':
			values[k] = float32(a.integer(i))
		case a.size == 2:
			values[k] = float16.FromLEBytes(a.item(i)).Float32()
		case a.size == 4:
			values[k] = math.Float32frombits(binary.LittleEndian.Uint32(a.item(i)))
		default:
			values[k] = float32(math.Float64frombits(binary.LittleEndian.Uint64(a.item(i))))
		}
	}
	return values
}

func (a *array) text(i int) string {
	switch a.kind {
	case 'S':
		return string(bytes.TrimRight(a.item(i), "\x00"))
	case 'U':
		var letters []rune
		for letter := range slices.Chunk(a.item(i), 4) {
			letters = append(letters, rune(binary.LittleEndian.Uint32(letter)))
		}
		return strings.TrimRight(string(letters), "\x00")
	}
	return strconv.FormatInt(a.integer(i), 10)
}
