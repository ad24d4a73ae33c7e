package study

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/interfaces"
)

// What a study's folder holds beside its report.
const (
	cellFolder  = "cells"
	cacheFolder = "cache"
	lockFolder  = "locks"
)

func (p *Plan) path(names ...string) string {
	return filepath.Join(p.setup.Folder, filepath.Join(names...))
}

func (p *Plan) makeFolders(names ...string) error {
	for _, name := range names {
		if err := os.MkdirAll(p.path(name), 0o777); err != nil {
			return interfaces.Invalidf("the study's folder cannot be made: %w; choose another with -o", err)
		}
	}
	return nil
}

func (p *Plan) write(j *job, r *result) error {
	run := p.provenance(portable(j.specs), j.bench.Loaded)
	run.Options = map[string]string{"dataset": j.dataset, "split": j.split(), "repeat": strconv.Itoa(j.repeat)}
	metadata, err := provenance.Metadata(run, nil)
	if err != nil {
		return err
	}
	table, err := r.encode(metadata)
	if err != nil {
		return err
	}
	return output.Write(cellPath(p.setup.Folder, j.key), table, metadata)
}

func cellPath(folder, key string) string { return filepath.Join(folder, cellFolder, key+".arrow") }

// storedKeys lists the cells that a folder holds.
func storedKeys(folder string) (keys []string) {
	entries, _ := os.ReadDir(filepath.Join(folder, cellFolder))
	for _, entry := range entries {
		if key, isCell := strings.CutSuffix(entry.Name(), ".arrow"); isCell {
			keys = append(keys, key)
		}
	}
	return keys
}

// readCell returns nil for a file that is missing or damaged, whose cell is then run again.
func readCell(folder, key string) *result {
	content, err := os.ReadFile(cellPath(folder, key))
	if err != nil {
		return nil
	}
	table, metadata, err := arrowio.Read(content)
	if err != nil || table.Len() != 1 || metadata[formatKey] != cellFormat {
		return nil
	}
	r := &result{}
	if r.made, err = provenance.OfMetadata(metadata); err != nil || json.Unmarshal([]byte(metadata[detailsKey]), &r.details) != nil || r.decode(table) != nil {
		return nil
	}
	return r
}
