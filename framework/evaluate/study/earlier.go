package study

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// stored is a cell's file.
type stored struct {
	key string
	*result
}

func readCells(ctx context.Context, env interfaces.Env, folder string, keys []string) ([]stored, error) {
	cells := make([]stored, len(keys))
	err := env.Parallel(ctx, len(keys), func(_, i int) error {
		cells[i] = stored{keys[i], readCell(folder, keys[i])}
		return nil
	})
	return where(cells, func(s stored) bool { return s.result != nil }), err
}

// findResults gives each job its slot, with what the folder holds of it.
func (p *Plan) findResults(ctx context.Context) error {
	slots := map[string]*slot{}
	for _, j := range p.jobs {
		key, err := p.keyOf(j, j.specs)
		if err != nil {
			return err
		}
		if slots[key] == nil {
			slots[key] = &slot{key: key}
		}
		j.slot = slots[key]
	}
	cells, err := readCells(ctx, p.env(), p.setup.Folder, slices.Collect(maps.Keys(slots)))
	for _, cell := range cells {
		slots[cell.key].result = cell.result
	}
	// One job of a cluster's thousands must not read the whole folder.
	if err != nil || len(cells) == len(slots) || p.setup.Cell > 0 {
		return err
	}
	others, err := readCells(ctx, p.env(), p.setup.Folder, where(storedKeys(p.setup.Folder), func(key string) bool { return slots[key] == nil }))
	byPlace := map[string][]stored{}
	for _, other := range others {
		if made := other.made; other.Failure == "" && len(made.Methods) > 0 {
			place := hash(made.Methods[0].Plugin, made.Options["split"], made.Options["repeat"], made.Seed)
			byPlace[place] = append(byPlace[place], other)
		}
	}
	for _, j := range p.jobs {
		if j.status() == pending && len(j.specs) > 0 {
			p.findEarlier(j, byPlace[hash(j.specs[0].Plugin, j.Split, strconv.Itoa(j.repeat), p.setup.Run.Seed)])
		}
	}
	return err
}

// findEarlier looks for the job's result under another key. If the versions are the
// same, as in a folder whose keys held the program's bytes, the job is done. If they
// are not, the cell that differs least is kept as outdated.
func (p *Plan) findEarlier(j *job, candidates []stored) {
	fewest := -1
	for _, earlier := range candidates {
		key, _ := p.keyOf(j, earlier.made.Methods)
		sameData := key == earlier.key
		readOtherwise := earlier.Revision < revision && earlier.made.Options["dataset"] == j.dataset && sameFiles(earlier.made, p.provenance(nil, j.bench.Loaded))
		if !sameData && !readOtherwise {
			continue
		}
		differences, otherCode, fits := compare(earlier.made.Methods, j.specs, p.setParams(j))
		switch {
		case !fits:
		case sameData && !otherCode:
			*j.slot = slot{key: earlier.key, result: earlier.result}
			return
		case fewest < 0 || differences < fewest:
			fewest, j.older = differences, &earlier
		}
	}
}

// sameFiles reports whether every file that was read then is read now.
func sameFiles(then, now provenance.Run) bool {
	return all(then.Inputs, func(was input.File) bool {
		return slices.ContainsFunc(now.Inputs, func(is input.File) bool { return is.Role == was.Role && is.SHA256 == was.SHA256 })
	})
}

// setParams returns the names of the parameters that the user has set for the job.
func (p *Plan) setParams(j *job) map[string]bool {
	assignments := slices.Clone(p.setup.Settings)
	for _, point := range j.variant.points {
		assignments = append(assignments, point.settings...)
	}
	settings, _ := catalog.ParseSettings(assignments...)
	names := map[string]bool{}
	for key := range settings {
		names[key[strings.LastIndex(key, ".")+1:]] = true
	}
	return names
}

// compare tells whether earlier specs are the ones that are wanted now, but for their code.
// New code may bring other defaults and parts; what the user has set must be the same.
func compare(then, now []*catalog.Spec, set map[string]bool) (differences int, otherCode, fits bool) {
	if len(then) != len(now) {
		return 0, false, false
	}
	var setDiffers, defaultDiffers bool
	for i := range now {
		was, is := partsOf(then[i]), partsOf(now[i])
		for path, part := range is {
			old := was[path]
			if old == nil || old.Plugin != part.Plugin {
				continue
			}
			otherCode = otherCode || old.Version != part.Version || part.Digest != host.BuiltinDigest && old.Digest != part.Digest
			oldValues := valuesOf(old)
			for name, value := range valuesOf(part) {
				if oldValue, existed := oldValues[name]; oldValue != value {
					differences++
					setDiffers, defaultDiffers = setDiffers || set[name], defaultDiffers || existed
				}
			}
		}
		defaultDiffers = defaultDiffers || !slices.Equal(then[i].Reads, now[i].Reads)
	}
	return differences, otherCode, !setDiffers && (otherCode || !defaultDiffers)
}

// partsOf returns the spec and the parts below it, by the way to each.
func partsOf(spec *catalog.Spec) map[string]*catalog.Spec {
	parts := map[string]*catalog.Spec{"": spec}
	for param, specs := range spec.Parts {
		for _, part := range specs {
			for path, below := range partsOf(part) {
				parts["/"+param+"="+part.Name+path] = below
			}
		}
	}
	return parts
}

// valuesOf returns the text of each parameter, those that name parts too.
func valuesOf(spec *catalog.Spec) map[string]string {
	values := map[string]string{}
	maps.Copy(values, spec.Params)
	for param, specs := range spec.Parts {
		values[param] = ""
		for _, part := range specs {
			values[param] += part.Name + "=" + part.Plugin + ","
		}
	}
	return values
}
