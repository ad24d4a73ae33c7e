package workbook

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"github.com/ppilab/ppilab/framework/input/source"
)

const (
	// MaxUnpacked limits a workbook's XML. It leaves room for ten million cells.
	MaxUnpacked = 512 << 20
	// maxCells also counts the empty cells before a row's last, which take no room in the XML.
	maxCells = 20_000_000
	// maxHeld limits a part that the library decodes whole, such as the styles.
	maxHeld = 16 << 20
	// maxExpansion limits how far a large part unpacks. Real sheets reach about 30.
	maxExpansion = 100
)

var decodedWhole = regexp.MustCompile(`(?i)(styles|workbook|calcChain|theme\d*|\])\.xml$|\.rels$`)

// checkSize goes by the archive's directory. Unpacking fails where that lies.
func checkSize(archive *zip.Reader) error {
	var total uint64
	for _, part := range archive.File {
		size := part.UncompressedSize64
		switch total += min(size, MaxUnpacked+1); {
		case total > MaxUnpacked:
			return fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxUnpacked>>20)
		case size > maxHeld && size/maxExpansion > part.CompressedSize64:
			return fmt.Errorf("its part %s unpacks to more than the limit of %d times its size", part.Name, maxExpansion)
		case size > maxHeld && decodedWhole.MatchString(part.Name):
			return fmt.Errorf("its part %s is larger than the limit of %d MiB", part.Name, maxHeld>>20)
		}
	}
	return nil
}

// findings are what the library's streaming reader does not tell about a sheet.
type findings struct {
	hasValues bool
	merges    merges
}

// The library finds merged cells only by loading the whole sheet, and passes over one that is cut short.
var (
	valueTag = regexp.MustCompile(`^(\w+:)?(v|is)[ >]`)
	mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s+ref="(\w+):(\w+)"`)
)

// survey goes through a sheet's tags, or only as far as its first value.
func (b *book) survey(sheet string, untilValue bool) (found findings, err error) {
	part, err := b.openSheet(sheet)
	if err != nil {
		return found, err
	}
	defer part.Close()
	tags := bufio.NewScanner(part)
	tags.Buffer(nil, source.MaxLine)
	tags.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if tag, _, ended := bytes.Cut(data, []byte("<")); ended || atEOF && len(data) > 0 {
			return min(len(tag)+1, len(data)), tag, nil
		}
		return 0, nil, nil
	})
	isWhole := false
	for tags.Scan() {
		tag := tags.Bytes()
		if found.hasValues = found.hasValues || valueTag.Match(tag); found.hasValues && untilValue {
			return found, nil
		}
		if isWhole = bytes.Contains(tag, []byte("sheet>")); !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if match := mergeTag.FindSubmatch(tag); match != nil {
			found.merges.add(string(match[1]), string(match[2]))
		}
	}
	if !isWhole && !untilValue {
		return found, cmp.Or(tags.Err(), io.ErrUnexpectedEOF)
	}
	slices.SortFunc(found.merges.ahead, func(a, b merge) int { return a.top - b.top })
	return found, tags.Err()
}

// openSheet opens the part that the workbook's relationships give for a sheet.
func (b *book) openSheet(name string) (io.ReadCloser, error) {
	part, err := b.openPart("workbook.xml.rels")
	if err != nil {
		return nil, err
	}
	defer part.Close()
	var relationships struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	if err := xml.NewDecoder(part).Decode(&relationships); err != nil {
		return nil, err
	}
	for _, sheet := range b.WorkBook.Sheets.Sheet {
		for _, relationship := range relationships.Relationship {
			if sheet.Name == name && relationship.ID == sheet.ID {
				return b.openPart(path.Clean("/" + relationship.Target))
			}
		}
	}
	return nil, errors.New("a sheet has no part")
}

func (b *book) openPart(ending string) (io.ReadCloser, error) {
	for _, part := range b.archive.File {
		if strings.HasSuffix("/"+strings.ReplaceAll(part.Name, `\`, "/"), ending) {
			return part.Open()
		}
	}
	return nil, fmt.Errorf("it lacks the part %s", ending)
}

// A merge is a cell that spans rows, as a complex's name does beside its members.
type merge struct {
	column, top, bottom int // from 0, 1 and 1
	text                string
}

// merges are those that the rows have yet to reach, by their top, and those under way.
type merges struct{ ahead, open []merge }

func (m *merges) add(first, last string) {
	column, top, err := excelize.CellNameToCoordinates(first)
	if _, bottom, _ := excelize.CellNameToCoordinates(last); err == nil && bottom > top {
		m.ahead = append(m.ahead, merge{column: column - 1, top: top, bottom: bottom})
	}
}

// fill repeats a merged cell's text in each of its rows that has anything else.
func (m *merges) fill(row int, cells []string) []string {
	m.open = slices.DeleteFunc(m.open, func(merged merge) bool { return merged.bottom < row })
	for _, merged := range m.open {
		if len(cells) > 0 {
			cells = append(cells, make([]string, max(0, merged.column+1-len(cells)))...)
			cells[merged.column] = merged.text
		}
	}
	for ; len(m.ahead) > 0 && m.ahead[0].top <= row; m.ahead = m.ahead[1:] {
		if merged := m.ahead[0]; merged.column < len(cells) && len(m.open) < excelize.MaxColumns {
			merged.text = cells[merged.column]
			m.open = append(m.open, merged)
		}
	}
	return cells
}
