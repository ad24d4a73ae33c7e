package interfaces

import (
	"fmt"
	"regexp"
	"slices"
)

// Kind is the role that a plugin plays.
type Kind string

// The four kinds.
const (
	KindPredictor  Kind = "predictor"
	KindKernel     Kind = "kernel"
	KindEmbedder   Kind = "embedder"
	KindClassifier Kind = "classifier"
)

// Kinds lists every [Kind].
func Kinds() []Kind { return []Kind{KindPredictor, KindKernel, KindEmbedder, KindClassifier} }

// Task is what a [Predictor] predicts.
type Task string

// The two tasks.
const (
	Links     Task = "links"
	Complexes Task = "complexes"
)

// A Description is the one source of a plugin's help, validation and reference.
type Description struct {
	Name     string `json:"name"`
	Kind     Kind   `json:"kind"`
	Version  string `json:"version"`
	Summary  string `json:"summary"`           // one line
	Details  string `json:"details,omitempty"` // the formula, limits and caveats
	Citation string `json:"citation,omitempty"`
	Predicts Task   `json:"predicts,omitempty"` // for a predictor

	// A plugin is given the proteins, the network, and what it or its parts list here.
	Requires []Input `json:"requires,omitempty"`
	Optional []Input `json:"optional,omitempty"`
	// Inputs describes those of them that are the plugin's own, which --data supplies.
	Inputs []InputKind `json:"inputs,omitempty"`
	// IgnoresNetwork says that the plugin itself does not read the network. Unless
	// one of its parts does, it is given an empty one, and learners run it only once.
	IgnoresNetwork bool `json:"ignores_network,omitempty"`

	Abilities []Ability `json:"abilities,omitempty"`

	Params []Param `json:"params,omitempty"`
}

// A Preset names a plugin, or another preset, with some parameters fixed.
type Preset struct {
	Name    string            `json:"name"`
	Use     string            `json:"use"`
	Summary string            `json:"summary,omitempty"`
	Set     map[string]string `json:"set,omitempty"`
}

// Config files fold the case of keys and split them at dots.
var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// CheckName refuses what cannot name a plugin, a preset or a parameter.
func CheckName(name string) error {
	if !validName.MatchString(name) || name == None {
		return Invalidf("%q cannot be a name: start with a letter, use only a-z, 0-9, _ and -, and avoid %q", name, None)
	}
	return nil
}

// Check reports what is wrong with the description.
func (d Description) Check() error {
	if err := CheckName(d.Name); err != nil {
		return err
	}
	if !slices.Contains(Kinds(), d.Kind) {
		return fmt.Errorf("%s has the kind %q, which is none of %v", d.Name, d.Kind, Kinds())
	}
	if d.Kind == KindPredictor && d.Predicts != Links && d.Predicts != Complexes {
		return fmt.Errorf("%s must say whether it predicts %s or %s", d.Name, Links, Complexes)
	}
	if err := d.checkInputs(); err != nil {
		return fmt.Errorf("%s: %w", d.Name, err)
	}
	for i, param := range d.Params {
		if slices.ContainsFunc(d.Params[:i], func(earlier Param) bool { return earlier.Name == param.Name }) {
			return fmt.Errorf("%s has two parameters called %q", d.Name, param.Name)
		}
		if err := param.check(); err != nil {
			return fmt.Errorf("%s.%s: %w", d.Name, param.Name, err)
		}
	}
	return nil
}

func (d Description) checkInputs() error {
	inputs := Inputs()
	for _, own := range d.Inputs {
		if err := own.check(); err != nil {
			return err
		}
		inputs = append(inputs, own.Name)
	}
	for _, in := range slices.Concat(d.Requires, d.Optional) {
		if !slices.Contains(inputs, in) {
			return fmt.Errorf("it reads %q, which is none of %v; declare an input of your own with its shape", in, inputs)
		}
	}
	return nil
}
