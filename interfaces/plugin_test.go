package interfaces

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
)

type everyParam struct {
	Env
	Steps  int             `param:"steps" default:"200" range:"[1,inf)"`
	Share  float64         `param:"share" default:"0.5" range:"(0,1]"`
	Loss   string          `param:"loss" default:"l1" choices:"l1,l2"`
	Hidden []int           `param:"hidden" default:"8,4"`
	Depth  *int            `param:"depth" default:"none"`
	Fast   bool            `param:"fast" default:"true"`
	Of     Embedder        `param:"of" default:"none"`
	Others []Named[Kernel] `param:"others" default:"degree"`
}

func (*everyParam) Similarity(context.Context, *Dataset) (Matrix, error) { return nil, nil }

func (p *everyParam) Validate() error {
	if p.Steps == 13 {
		return errors.New("unlucky")
	}
	return nil
}

var everyParamPlugin = Define[everyParam](Description{Name: "every"})

func TestNewFillsFieldsFromSettingsDefaultsAndParts(t *testing.T) {
	part, depth := &everyParam{}, 3
	got, err := everyParamPlugin.New(Env{Seed: 7},
		map[string]string{"steps": "1e3", "loss": "L2", "depth": "3"},
		map[string][]Named[any]{"others": {{"mine", part}}})
	want := &everyParam{Env{Seed: 7}, 1000, 0.5, "l2", []int{8, 4}, &depth, true, nil, []Named[Kernel]{{"mine", part}}}
	if err != nil || !reflect.DeepEqual(got, want) || everyParamPlugin.Kind != KindKernel {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestNewRefusesBadValues(t *testing.T) {
	for setting, cause := range map[string]string{
		"steps=0": "outside the range [1,inf)", "steps=1.5": "whole number", "steps=none": "finite number", "steps=13": "unlucky",
		"share=0": "outside", "share=NaN": "finite", "loss=l3": "one of l1, l2", "fast=maybe": "neither", "hidden=4,x": `"x"`,
	} {
		name, value, _ := strings.Cut(setting, "=")
		_, err := everyParamPlugin.New(Env{}, map[string]string{name: value}, nil)
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", setting, err, cause)
		}
	}
}

type (
	roleless   struct{}
	unexported struct {
		everyParam
		size int `param:"size" default:"1"` //nolint:unused // Define refuses it
	}
	unnamedParts struct {
		everyParam
		Parts []Kernel `param:"parts" default:"degree"`
	}
	repeatedName struct {
		everyParam
		More int `param:"steps" default:"1"`
	}
)

func TestDefineNamesWhatIsMalformed(t *testing.T) {
	for cause, define := range map[string]func(Description) Plugin{
		"no role": Define[roleless], "field size": Define[unexported], "field Parts": Define[unnamedParts], "two parameters": Define[repeatedName],
	} {
		t.Run(cause, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, cause) {
					t.Errorf("got the panic %q", got)
				}
			}()
			define(Description{Name: "mine"})
		})
	}
}
