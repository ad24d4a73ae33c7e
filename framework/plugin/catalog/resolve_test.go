package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func example(t *testing.T) *Catalog {
	kernel := func(name string, requires []interfaces.Input, params ...interfaces.Param) interfaces.Description {
		return interfaces.Description{Name: name, Kind: interfaces.KindKernel, Requires: requires, Params: params}
	}
	var c Catalog
	err := c.Add(Origin{}, []interfaces.Description{
		kernel("walk", nil, interfaces.Param{Name: "walk_length", Type: interfaces.Int, Default: "80", Range: "[1,inf)"}),
		kernel("blast", []interfaces.Input{interfaces.BLAST}),
		kernel("smooth", nil, interfaces.Param{Name: "of", Type: "kernel", Default: "walk"}),
		kernel("sum", nil, interfaces.Param{Name: "kernels", Type: "kernel", List: true, Default: "walk,blast?"}),
		{Name: "forest", Kind: interfaces.KindClassifier},
	}, []interfaces.Preset{
		{Name: "short", Use: "walk", Set: map[string]string{"walk_length": "5"}},
		{Name: "deep", Use: "smooth", Set: map[string]string{"of": "sum", "walk.walk_length": "7"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return &c
}

func resolve(t *testing.T, line string, given ...interfaces.Input) (*Spec, *Resolver, error) {
	words := strings.Fields(line)
	settings, err := ParseSettings(words[1:]...)
	if err != nil {
		return nil, nil, err
	}
	resolver, err := example(t).With(settings)
	if err != nil {
		return nil, nil, err
	}
	spec, err := resolver.Resolve(words[0], given)
	return spec, resolver, err
}

func outline(spec *Spec) string {
	var words []string
	for _, part := range spec.All() {
		words = append(words, part.Name+part.Params["walk_length"])
	}
	return strings.Join(words, " ")
}

func TestResolve(t *testing.T) {
	for line, want := range map[string]string{
		"smooth":                    "smooth walk80",
		"SMOOTH Walk.Walk-Length=9": "smooth walk9",
		"walk walk.walk-length=8 walk.walk_length=9":        "walk9",
		"sum sum.kernels=+walk?,-blast?":                    "sum walk80",
		"short walk.walk_length=9":                          "short5",
		"short short.walk_length=9":                         "short9",
		"deep walk.walk_length=9":                           "deep sum walk7",
		"deep deep.walk.walk_length=9":                      "deep sum walk9",
		"sum sum.kernels=+short":                            "sum walk80 short5",
		"sum sum.kernels=+short,+walk":                      "sum walk80 short5",
		"sum sum.kernels=-walk,+short":                      "sum short5",
		"sum sum.kernels=none":                              "sum",
		"mine mine.use=short":                               "mine5",
		"sum a.use=walk a.walk_length=2 sum.kernels=a,walk": "sum a2 walk80",
	} {
		if spec, _, err := resolve(t, line); err != nil || outline(spec) != want {
			t.Errorf("%s: got %v, %v; want %s", line, spec, err, want)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	for line, cause := range map[string]string{
		"smoth":                                 `did you mean "smooth"?`,
		"walk walk.walk_lenght=3":               `did you mean "walk_length"?`,
		"walk wlak.walk_length=3":               `did you mean "walk"?`,
		"sum walk.walk_length=0":                "outside the range",
		"walk walk_length=3":                    "PLUGIN.PARAM=VALUE",
		"blast":                                 "add --blast FILE",
		"sum sum.kernels=blast":                 "add --blast FILE",
		"sum sum.kernels=-short":                "cannot remove",
		"smooth smooth.of=forest":               "the kind kernel is needed",
		"smooth smooth.of=none":                 "cannot be none",
		"smooth smooth.of=smooth":               "a part of itself",
		"a a.use=b b.use=a":                     "uses itself",
		"walk w0.5.use=walk w0.5.walk_length=2": "call it w0_5",
		"walk walk.use=smooth":                  "already a plugin",
		"walk <script>.use=smooth":              "cannot be a name",
	} {
		if _, _, err := resolve(t, line); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", line, err, cause)
		}
	}
}

func TestAPluginReadsWhatItsPartsRead(t *testing.T) {
	spec, _, err := resolve(t, "deep", interfaces.BLAST, interfaces.GO)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(outline(spec), spec.Reads, spec.All()[2].Reads); got != "deep sum walk7 blast[blast] []" {
		t.Errorf("got %s", got)
	}
}

func TestASettingThatAPresetOverridesIsUnused(t *testing.T) {
	_, resolver, _ := resolve(t, "smooth smooth.of=short walk.walk_length=9")
	if got := resolver.Unused(); !slices.Equal(got, []string{"walk.walk_length"}) {
		t.Errorf("got %v", got)
	}
}

func TestKeyFollowsValuesAndNotNames(t *testing.T) {
	key := func(line string) string {
		spec, _, _ := resolve(t, line)
		return spec.Key()
	}
	if key("short") != key("walk walk.walk_length=5.0") || key("smooth") == key("smooth smooth.of=short") {
		t.Error("keys do not follow what is computed")
	}
}

func TestAListingRequiresWhatItsPartsDo(t *testing.T) {
	for line, want := range map[string][]interfaces.Input{
		"blast": {interfaces.BLAST}, "smooth smooth.of=blast": {interfaces.BLAST}, "smooth": nil, "sum": nil,
	} {
		_, resolver, _ := resolve(t, line)
		if listing, err := resolver.Describe(strings.Fields(line)[0]); err != nil || !slices.Equal(listing.Requires, want) {
			t.Errorf("%s: got %v, %v; want %v", line, listing.Requires, err, want)
		}
	}
}

func TestAPartMustPredictWhatItsParameterDeclares(t *testing.T) {
	var c Catalog
	part := interfaces.Param{Name: "of", Type: "predictor", Default: "pairs", Predicts: interfaces.Complexes}
	err := c.Add(Origin{}, []interfaces.Description{
		{Name: "pairs", Kind: interfaces.KindPredictor, Predicts: interfaces.Links},
		{Name: "sets", Kind: interfaces.KindPredictor, Predicts: interfaces.Complexes, Params: []interfaces.Param{part}},
	}, nil)
	resolver, settingsErr := c.With(nil)
	if err != nil || settingsErr != nil {
		t.Fatal(err, settingsErr)
	}
	if _, err := resolver.Resolve("sets", nil); err == nil || err.Error() != "sets.of: pairs predicts links, but a predictor of complexes is needed" {
		t.Errorf("got %v", err)
	}
}
