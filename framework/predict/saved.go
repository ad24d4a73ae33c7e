package predict

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict/model"
	"github.com/ppilab/ppilab/interfaces"
)

// ModelPrefix marks the path of a saved model where a method is named.
const ModelPrefix = "model:"

// A ModelFile is a saved model as it was read.
type ModelFile struct {
	input.File
	*model.Model
}

// ReadModel reads the file that --save-model wrote.
func ReadModel(path string) (*ModelFile, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, interfaces.Invalidf("%w", err)
	}
	saved, err := model.Read(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &ModelFile{input.File{Role: "model", Path: path, SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}, saved}, nil
}

// Restore is [Job.Resolve] for a saved model. It refuses one that needs an input which is not given.
func (j Job) Restore(resolver *catalog.Resolver, file *ModelFile, given []interfaces.Input) (*catalog.Spec, error) {
	spec, err := resolver.Restore(file.Spec, FindLinks.Default())
	if err == nil && Job(spec.Task()) != j {
		err = interfaces.Invalidf("the model predicts %s, not %s", spec.Task(), j)
	}
	if err == nil {
		err = Method{Spec: spec}.CheckSaves()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	var lacking []string
	for _, in := range resolver.Lacks(spec, given) {
		if kind, _ := in.Builtin(); kind.Derived {
			lacking = append(lacking, kind.Help)
		} else {
			lacking = append(lacking, input.Flag(in))
		}
	}
	if lacking != nil {
		return nil, interfaces.Invalidf("%s: the model was fitted with %s, which this run lacks; add that, or fit a model without it",
			file.Path, strings.Join(lacking, " and "))
	}
	return spec, nil
}

// CheckUnseenLinks refuses a method whose saved model was fitted on some of the
// test's interactions. Whole is the network before the split.
func (m Method) CheckUnseenLinks(find model.Finder, whole, test *interfaces.Sparse) error {
	if m.Model == nil {
		return nil
	}
	return m.refuseSeen(m.Model.Seen.Interactions(find, whole, test), test.EdgeCount(), "interactions", "on a later release with --test, or on another species")
}

// CheckUnseenComplexes refuses a method whose saved model was fitted on complexes
// that match some of the test's.
func (m Method) CheckUnseenComplexes(find model.Finder, test []interfaces.Complex) error {
	if m.Model == nil {
		return nil
	}
	return m.refuseSeen(m.Model.Seen.Complexes(find, test), len(test), "complexes", "against other complexes, or on another species")
}

func (m Method) refuseSeen(seen, all int, what, elsewhere string) error {
	if seen == 0 {
		return nil
	}
	return interfaces.Invalidf("the saved model has seen %d of the %d test %s; evaluate the method itself with -p %s, or the model %s",
		seen, all, what, m.Spec.Plugin, elsewhere)
}
