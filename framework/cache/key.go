package cache

import (
	"crypto/sha256"
	"fmt"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// keyOf identifies all that determines an embedding.
func keyOf(spec *catalog.Spec, seed uint64, data *interfaces.Dataset) (string, error) {
	digest, err := arrowio.Digest(data)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, spec.Key(), seed, digest))), err
}
