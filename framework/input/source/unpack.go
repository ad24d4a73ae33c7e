package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
)

// MaxArchives limits archives within archives. Real downloads reach two.
const MaxArchives = 3

// unpack peels archives off the content and sets the source's kind.
func (s *Source) unpack() error {
	for range MaxArchives + 1 {
		magic, err := s.content.Peek(8)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var inner io.Reader
		switch {
		case startsWith(magic, "\x1f\x8b"):
			inner, err = gzip.NewReader(s.content)
		case startsWith(magic, "PK\x03\x04", "PK\x05\x06"):
			inner, err = s.unzip()
		case arrowio.Recognises(magic):
			s.Kind = Columnar
			return nil
		default:
			return nil
		}
		if err != nil || s.Kind != Text {
			return err
		}
		s.content, s.whole = bufio.NewReaderSize(inner, readSize), nil
	}
	return interfaces.Invalidf("%s nests more than %d archives; unpack it first", s.Name, MaxArchives)
}

func startsWith(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(data, []byte(p)) })
}

// besideTheData matches the members of an archive that are not its data. IntAct
// ships the pairs that were shown not to interact as *_negative.txt.
var besideTheData = regexp.MustCompile(`(?i)/$|^__MACOSX/|(^|/)(\.|readme|licen[sc]e)[^/]*$|_negative\.txt$`)

// unzip opens the one data file of a zip archive.
func (s *Source) unzip() (io.Reader, error) {
	whole, err := s.Whole()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return nil, err
	}
	var data *zip.File
	var names []string
	for _, member := range archive.File {
		switch {
		case path.Ext(member.Name) == ".npy":
			s.Kind = NumPy
			return nil, nil
		case member.Name == "xl/workbook.xml" || member.Name == `xl\workbook.xml`:
			s.Kind = Workbook
			return nil, nil
		case member.Name == "xl/workbook.bin" || member.Name == "mimetype" || member.Name == "word/document.xml":
			return nil, interfaces.Invalidf("%s is an office document other than .xlsx; save the table as .xlsx or CSV", s.Name)
		case strings.HasPrefix(member.Name, "CytoscapeSession"):
			return nil, interfaces.Invalidf("%s is a Cytoscape session; export the network as CX2 or GraphML", s.Name)
		case !besideTheData.MatchString(member.Name):
			data, names = member, append(names, member.Name)
		}
	}
	if len(names) != 1 {
		return nil, interfaces.Invalidf("%s holds %d data files %q, and must hold one; unpack the one that you want",
			s.Name, len(names), names[:min(len(names), 5)])
	}
	s.member = data.Name
	return data.Open()
}
