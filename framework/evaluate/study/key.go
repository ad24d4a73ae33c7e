package study

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// keyVersion is the release since which a key has stood for the same result.
	// Changing it runs every cell again, as a changed metric would require.
	keyVersion = "0.1.0"
	// revision rises with each release that reads a file or cuts a split in a new way.
	// A cell of an earlier one on the same files is then outdated, and not a stranger.
	revision = 1
	// mostPinnedFiles keeps a parameter that happens to name a large folder from being read.
	mostPinnedFiles = 1000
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

// pinFiles adds to each part's version the content of the files that its parameters
// name, such as a model's weights, so that cells and cached embeddings follow them.
func (p *planner) pinFiles(spec *catalog.Spec) error {
	for _, part := range spec.All() {
		var pins []string
		description, _ := p.setup.Host.Catalog.Description(part.Plugin)
		for _, param := range description.Params {
			if param.Type != interfaces.String || len(param.Choices) > 0 {
				continue
			}
			for _, path := range param.Items(part.Params[param.Name]) {
				if _, known := p.fileHashes[path]; !known {
					sum, err := contentOf(path, p.setup.Folder)
					if err != nil {
						return interfaces.Invalidf("%s.%s names a file that cannot be read: %w", part.Name, param.Name, err)
					}
					p.fileHashes[path] = sum
				}
				if p.fileHashes[path] != "" {
					pins = append(pins, p.fileHashes[path])
				}
			}
		}
		if pins != nil {
			pin(part, pins...)
		}
	}
	return nil
}

func pin(spec *catalog.Spec, hashes ...string) { spec.Version += "+" + hash(hashes)[:12] }

// contentOf hashes a file, or the files in a folder that does not hold the study. It is empty for any other text.
func contentOf(path, study string) (string, error) {
	root, err := expand(path)
	if _, missing := os.Stat(root); err != nil || missing != nil {
		return "", nil
	}
	root, sums := output.Resolve(root), map[string]string{}
	if inside, _ := filepath.Rel(root, output.Resolve(study)); filepath.IsLocal(inside) {
		return "", nil
	}
	err = filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if info, missing := os.Stat(file); err != nil || missing != nil || !info.Mode().IsRegular() {
			return err
		} else if len(sums) == mostPinnedFiles {
			return fs.SkipAll
		}
		sums[strings.TrimPrefix(file, root)], err = hashFile(file)
		return err
	})
	return hash(sums), err
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}
