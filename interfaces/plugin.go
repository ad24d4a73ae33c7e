package interfaces

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
)

// A Plugin is a described method, ready to be served. [Define] makes one.
type Plugin struct {
	Description
	method reflect.Type
	fields [][]int // the struct field of each of Params
}

// Named is an element of a list of parts, with the name that the user gave.
type Named[T any] struct {
	Name string
	Part T
}

var roles = map[reflect.Type]Kind{
	reflect.TypeFor[Predictor]():  KindPredictor,
	reflect.TypeFor[Kernel]():     KindKernel,
	reflect.TypeFor[Embedder]():   KindEmbedder,
	reflect.TypeFor[Classifier](): KindClassifier,
}

var plainTypes = map[reflect.Kind]ParamType{
	reflect.Int: Int, reflect.Float64: Float, reflect.Bool: Bool, reflect.String: String,
}

// Define makes a plugin of the struct T, which has the method of one role and
// may embed [Env]. It fills in the description's Kind from that method, and its
// Params from the exported fields with a param tag:
//
//	Steps int    `param:"steps" default:"200" range:"[1,inf)" help:"training steps"`
//	Loss  string `param:"loss" default:"l1" choices:"l1,l2" help:"what is minimised"`
//	Of    Kernel `param:"of" default:"adjacency" help:"the kernel to smooth"`
//
// A plain field is an int, float64, bool or string, a slice of those, or a
// pointer to one, which "none" leaves nil. A part is a field of one of the four
// role types, or a slice of [Named] ones; a single part may be "none" if that is
// its default or it is tagged nullable:"true". A predictor that is tagged
// predicts:"links" or predicts:"complexes" must predict that.
//
// If T has a method Validate() error, it runs before any work starts.
//
// Define panics on a malformed definition, which no user's input can cause.
func Define[T any](description Description) Plugin {
	p := Plugin{Description: description, method: reflect.TypeFor[T]()}
	p.Version, p.Kind, p.Params = cmp.Or(p.Version, "1"), "", nil
	for role, kind := range roles {
		if reflect.PointerTo(p.method).Implements(role) {
			if p.Kind != "" {
				panic(fmt.Sprintf("plugin %s is both a %s and a %s", p.Name, p.Kind, kind))
			}
			p.Kind = kind
		}
	}
	if p.Kind == "" {
		panic(fmt.Sprintf("plugin %s has the method of no role: Similarity, Embed, Fit or Predict", p.Name))
	}
	for _, field := range reflect.VisibleFields(p.method) {
		if _, tagged := field.Tag.Lookup("param"); tagged {
			param := describeField(field)
			if !field.IsExported() || param.Type == "" {
				panic(fmt.Sprintf("plugin %s: the field %s cannot be a parameter; see interfaces.Define", p.Name, field.Name))
			}
			p.Params, p.fields = append(p.Params, param), append(p.fields, field.Index)
		}
	}
	if err := cmp.Or(p.Check(), p.checkAbilities()); err != nil {
		panic(fmt.Sprintf("plugin definition: %v", err))
	}
	return p
}

// checkAbilities refuses an ability that the struct has no method for.
func (p Plugin) checkAbilities() error {
	fitter := reflect.TypeFor[ExampleFitter]()
	needs := map[Kind]map[Ability]reflect.Type{
		KindClassifier: {Weights: fitter, Offsets: fitter, Linear: reflect.TypeFor[Classifier](), Saves: reflect.TypeFor[Loader]()},
		KindPredictor:  {Saves: reflect.TypeFor[Learner]()},
	}
	for _, ability := range p.Abilities {
		role := needs[p.Kind][ability]
		if role == nil {
			return fmt.Errorf("%s declares %q, which is no ability of a %s", p.Name, ability, p.Kind)
		}
		if !reflect.PointerTo(p.method).Implements(role) {
			return fmt.Errorf("%s declares %q, but is no %s", p.Name, ability, role)
		}
	}
	return nil
}

// describeField leaves the type empty if the field cannot hold a parameter.
func describeField(field reflect.StructField) Param {
	tag := field.Tag.Get
	param := Param{Name: tag("param"), Default: tag("default"), Help: tag("help"), Range: tag("range"), Predicts: Task(tag("predicts"))}
	if choices := tag("choices"); choices != "" {
		param.Choices = strings.Split(choices, ",")
	}
	value := field.Type
	param.List, param.Nullable = value.Kind() == reflect.Slice, value.Kind() == reflect.Pointer
	if param.List || param.Nullable {
		value = value.Elem()
	}
	param.Type = plainTypes[value.Kind()]
	if param.List && value.Kind() == reflect.Struct {
		part, _ := value.FieldByName("Part")
		param.Type = ParamType(roles[part.Type])
	} else if kind, isPart := roles[field.Type]; isPart {
		param.Type, param.Nullable = ParamType(kind), param.Default == None || tag("nullable") == "true"
	}
	return param
}
