package study

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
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
	run := p.provenance([]*catalog.Spec{j.spec.Portable()}, []*data{j.data})
	run.Options = map[string]string{"dataset": j.dataset.Name, "split": j.split, "repeat": strconv.Itoa(j.repeat)}
	metadata, err := provenance.Metadata(run, nil)
	if err != nil {
		return err
	}
	table, err := r.encode(metadata)
	if err != nil {
		return err
	}
	return output.Write(p.path(cellFolder, j.key+".arrow"), table, metadata)
}

// read returns nil for a file that is missing or damaged, whose cell is then run again.
func (p *Plan) read(key string) *result {
	content, err := os.ReadFile(p.path(cellFolder, key+".arrow"))
	if err != nil {
		return nil
	}
	table, metadata, err := arrowio.Read(content)
	if err != nil || table.Len() != 1 || metadata[formatKey] != cellFormat {
		return nil
	}
	r := &result{}
	if json.Unmarshal([]byte(metadata[detailsKey]), &r.details) != nil || r.decode(table) != nil {
		return nil
	}
	return r
}
