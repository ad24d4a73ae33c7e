package study

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// mostPinnedFiles keeps a parameter that happens to name a large folder from being read.
const mostPinnedFiles = 1000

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
		sums[strings.TrimPrefix(file, root)], err = host.FileDigest(file)
		return err
	})
	return hash(sums), err
}
