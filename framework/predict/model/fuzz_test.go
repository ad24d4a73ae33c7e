package model

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"regexp"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

// FuzzRead renews the checksum, which would otherwise catch every change first.
func FuzzRead(f *testing.F) {
	_, file := written(f)
	f.Add(file)
	checksum := regexp.MustCompile(`sha256:[0-9a-f]{64}`)
	f.Fuzz(func(t *testing.T, content []byte) {
		blank := checksum.ReplaceAll(content, blankChecksum)
		_, err := Read(bytes.ReplaceAll(blank, blankChecksum, checksumText(sha256.Sum256(blank))))
		if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Fatal(err)
		}
	})
}
