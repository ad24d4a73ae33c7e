package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// keyOf identifies all that determines an embedding. The data counts in the
// form in which a plugin receives it.
func keyOf(spec *catalog.Spec, seed uint64, data *interfaces.Dataset) (string, error) {
	table, err := arrowio.EncodeDataset(data)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, spec.Key(), seed)
	if err := ipc.NewWriter(hash, ipc.WithSchema(table.Schema())).Write(table); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
