// Package model keeps what a predictor has learned, in a file that holds data alone.
package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A Model is a predictor with what it has learned.
type Model struct {
	// Spec is its tree of parts. That of a file is not to be trusted, and is
	// checked by [catalog.Resolver.Restore].
	Spec *catalog.Spec `json:"method"`
	// Seed is the one that it was fitted with, which its features need again.
	Seed  uint64           `json:"seed"`
	State interfaces.State `json:"-"`
	// Importances has a text for each feature, and a number for how much it counts.
	Importances interfaces.Array `json:"-"`
	Seen        Seen             `json:"-"`
}

// format is the version of the file's layout.
const format = 1

// The keys of the file's schema metadata, and the names of its arrays.
const (
	formatKey   = "ppilab.model.format"
	headerKey   = "ppilab.model"
	checksumKey = "ppilab.model.checksum"

	stateName       = "state"
	seenName        = "seen"
	importancesName = "importances"
)

// The checksum is the SHA-256 of the whole file with zeros in the checksum's place.
var (
	blankChecksum = checksumText([sha256.Size]byte{})
	anyChecksum   = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)
)

func checksumText(sum [sha256.Size]byte) []byte { return fmt.Appendf(nil, "sha256:%x", sum) }

// Write writes the model as an Arrow file.
func (m *Model) Write(w io.Writer) error {
	header, err := json.Marshal(m)
	if err != nil {
		return err
	}
	arrays := interfaces.State{importancesName: m.Importances}
	arrays.Nest(stateName, m.State)
	arrays.Nest(seenName, m.Seen.state())
	var file bytes.Buffer
	metadata := map[string]string{formatKey: strconv.Itoa(format), headerKey: string(header), checksumKey: string(blankChecksum)}
	if err := arrowio.WriteState(&file, arrays, metadata); err != nil {
		return err
	}
	_, err = w.Write(bytes.ReplaceAll(file.Bytes(), blankChecksum, checksumText(sha256.Sum256(file.Bytes()))))
	return err
}

var (
	errNoModel = interfaces.Invalidf("this is no model file; --save-model writes one")
	errDamaged = interfaces.Invalidf("the model file is damaged or cut short; copy it again, or save it again with --save-model")
)

// Read undoes [Model.Write]. Every error is an [interfaces.ErrInvalid].
func Read(content []byte) (*Model, error) {
	if !bytes.Contains(content, []byte(headerKey)) {
		return nil, errNoModel
	}
	arrays, metadata, err := arrowio.ReadState(content)
	version, _ := strconv.Atoi(metadata[formatKey])
	if version > format {
		return nil, interfaces.Invalidf("the model file has format %d, and this release reads up to format %d; use a later ppilab", version, format)
	}
	checksum := []byte(metadata[checksumKey])
	if err != nil || version < 1 || !anyChecksum.Match(checksum) ||
		!bytes.Equal(checksum, checksumText(sha256.Sum256(bytes.ReplaceAll(content, checksum, blankChecksum)))) {
		return nil, errDamaged
	}
	m := &Model{State: arrays.Nested(stateName), Importances: arrays[importancesName]}
	var sound bool
	m.Seen, sound = seenFrom(arrays.Nested(seenName))
	if json.Unmarshal([]byte(metadata[headerKey]), m) != nil || m.Spec == nil || !sound || len(m.Importances.Texts) != len(m.Importances.Numbers) {
		return nil, errDamaged
	}
	return m, nil
}
