package evaluate

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// The files of a split of links that was written out.
const (
	trainFile        = "train.tsv"
	testFile         = "test.tsv"
	validFile        = "valid.tsv"
	proteinsFile     = "proteins.txt"
	rolesFile        = "split.json"
	observationsFile = "observations.arrow"
)

// A writtenSplit is what the lists of pairs cannot say of a split.
type writtenSplit struct {
	Format int    `json:"format"`
	Split  string `json:"split"`
	Seed   uint64 `json:"seed"`
	Repeat int    `json:"repeat"`
	// Uniform says that the listed negatives are a random sample of all.
	Uniform bool   `json:"random_negatives,omitempty"`
	Test    roles  `json:"test"`
	Valid   *roles `json:"valid,omitempty"`
}

const writtenFormat = 1

// roles say which pairs are candidates, as [metrics.HeldOut] does, by the proteins' names.
type roles struct {
	LeftOut     []string        `json:"left_out,omitempty"`
	Unseen      []string        `json:"unseen,omitempty"`
	LeastUnseen int             `json:"least_unseen,omitempty"`
	Classes     []metrics.Class `json:"classes,omitempty"`
	// Elsewhere counts a protein's interactions that are neither trained on nor among these.
	Elsewhere map[string]int `json:"elsewhere,omitempty"`
}

func rolesOf(held metrics.HeldOut, data *interfaces.Dataset) roles {
	r := roles{LeastUnseen: held.LeastUnseen, Classes: held.Classes, Elsewhere: map[string]int{}}
	for i, name := range data.Proteins {
		p := int32(i)
		if !held.Candidate[p] {
			r.LeftOut = append(r.LeftOut, name)
		}
		if held.Group(p) == 1 {
			r.Unseen = append(r.Unseen, name)
		}
		if others := held.Degree[p] - held.Train.Degree(p) - held.Test.Degree(p); others != 0 {
			r.Elsewhere[name] = others
		}
	}
	return r
}

// links undoes rolesOf.
func (r roles) links(train *interfaces.Sparse, list split.List, data *interfaces.Dataset) *split.Links {
	marks := func(names []string) []bool {
		marked := make([]bool, len(data.Proteins))
		for _, name := range names {
			if p, found := data.Index(name); found {
				marked[p] = true
			}
		}
		return marked
	}
	held := split.Of(train, list)
	for p, leftOut := range marks(r.LeftOut) {
		held.Candidate[p] = !leftOut || held.Test.Degree(int32(p)) > 0
		held.Degree[p] += r.Elsewhere[data.Proteins[p]]
	}
	if len(r.Unseen) > 0 {
		held.TestUnseen(marks(r.Unseen), r.LeastUnseen, r.Classes...)
	}
	return held
}

// writtenFolder returns the folder that holds the network and the test, if `ppilab split` wrote it.
func (d Design) writtenFolder() string {
	folder := filepath.Dir(d.Test)
	if _, err := os.Stat(filepath.Join(folder, rolesFile)); err != nil || filepath.Base(d.Test) != testFile || len(d.Request.Networks) == 0 {
		return ""
	}
	home, _ := filepath.Abs(folder)
	network, _ := filepath.Abs(d.Request.Networks[0])
	if !strings.HasPrefix(network, filepath.Join(home, "train")) {
		return ""
	}
	return folder
}

func proteinsIn(folder string) string { return filepath.Join(folder, proteinsFile) }

func readWritten(env interfaces.Env, folder string, loaded *input.Loaded) (*writtenSplit, error) {
	if folder == "" {
		return nil, nil
	}
	path, written := filepath.Join(folder, rolesFile), &writtenSplit{}
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, written) != nil || written.Format != writtenFormat || written.Repeat < 1 ||
		!written.Test.sound() || written.Valid != nil && !written.Valid.sound() {
		return nil, interfaces.Invalidf("%s is damaged or from a later release; write the split again, or delete that file", path)
	}
	if written.Test.links(loaded.Dataset.Network, loaded.Test, loaded.Dataset).Test.EdgeCount() == 0 {
		return nil, interfaces.Invalidf("the files in %s no longer leave an interaction to test on; write the split again", folder)
	}
	return written, restoreObservations(env, filepath.Join(folder, observationsFile), loaded.Dataset)
}

// observationsOf keeps the network and what lies behind it, such as its baits and studies.
func observationsOf(data *interfaces.Dataset) *interfaces.Dataset {
	return data.Only(slices.DeleteFunc(data.Inputs(), func(in interfaces.Input) bool { return !in.OfNetwork() }))
}

// restoreObservations gives the training network what the split left of them. They replace
// any that were given again, which would still hold the test.
func restoreObservations(env interfaces.Env, path string, data *interfaces.Dataset) error {
	content, err := os.ReadFile(path)
	if os.IsNotExist(err) { // the network had none
		return nil
	} else if err != nil {
		return err
	}
	kept, err := arrowio.ReadDataset(content)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if !slices.Equal(kept.Proteins, data.Proteins) || !slices.Equal(kept.Network.Start, data.Network.Start) || !slices.Equal(kept.Network.Index, data.Network.Index) {
		env.Notef("%s is not used, since the network or its proteins are not those that were written", path)
		return nil
	}
	if kept.Has(interfaces.Sources) { // whose weights were joined before the split
		data.Network = kept.Network
	}
	maps.DeleteFunc(data.Tables, func(in interfaces.Input, _ *interfaces.PairTable) bool { return in.OfNetwork() })
	maps.Copy(kept.Tables, data.Tables)
	data.Tables = kept.Tables
	return nil
}

func (r roles) sound() bool {
	for _, class := range r.Classes {
		if !slices.Contains(metrics.ByUnseen[:], class) {
			return false
		}
	}
	return r.LeastUnseen >= 0 && r.LeastUnseen < len(metrics.ByUnseen)
}
