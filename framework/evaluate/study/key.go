package study

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// keyVersion is the release since which a key has stood for the same result.
	// Changing it runs every cell again, as a changed metric would require.
	keyVersion = "0.1.0"
	// revision rises with each release that reads a file or cuts a split in a new way.
	// A cell of an earlier one on the same files is then kept as outdated, though its key differs.
	revision = 1
)

// keyOf identifies all that determines the job's result if these specs make it.
func (p *Plan) keyOf(j *job, specs []*catalog.Spec) (string, error) {
	var methods []string
	for _, spec := range specs {
		shown, err := j.bench.digest(spec.Reads)
		if err != nil {
			return "", err
		}
		methods = append(methods, hash(spec.Key(), shown))
	}
	if j.predicted != nil {
		shown, err := j.bench.digest(nil)
		if err != nil {
			return "", err
		}
		methods = append(methods, hash(j.predicted.Digest(j.repeat), shown))
	}
	if len(specs) > 1 {
		methods = append(methods, j.variant.choose, hash(j.labels))
	}
	if j.bench.identity == "" {
		j.bench.identity = j.bench.Identity()
	}
	return hash(cellFormat, keyVersion, strings.Join(methods, " "), j.bench.identity, j.Request.MinSize, p.setup.Run.Seed, j.repeat), nil
}

// digest identifies what a method that reads these inputs is shown, and judged by.
func (b *benchmark) digest(reads []interfaces.Input) (string, error) {
	name := fmt.Sprint(reads)
	if b.digests[name] == "" {
		data := b.Dataset.Only(reads).WithComplexes(slices.Clone(b.Dataset.Complexes))
		for i, c := range data.Complexes {
			// A complex that is named by its line is the same on another one.
			if strings.HasPrefix(c.Name, "line_") {
				data.Complexes[i].Name = fmt.Sprintf("set_%d", i+1)
			}
		}
		shown, err := arrowio.Digest(data)
		if err != nil {
			return "", err
		}
		b.digests[name] = hash(shown, b.Loaded.Test.Interactions)
	}
	return b.digests[name], nil
}

func hash(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:16])
}
