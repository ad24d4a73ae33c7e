package arrowio

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/ppilab/ppilab/interfaces"
)

// Digest identifies a dataset by its content, in the form in which a plugin receives it.
func Digest(data *interfaces.Dataset) (string, error) {
	table, err := EncodeDataset(data)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	err = ipc.NewWriter(hash, ipc.WithSchema(table.Schema())).Write(table)
	return hex.EncodeToString(hash.Sum(nil)), err
}
