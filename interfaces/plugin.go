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
// its default or it is tagged nullable:"true".
//
// If T has a method Validate() error, it runs before any work starts.
//
// Define panics on a malformed definition, which no user's input can cause.
func Define[T any](description Description) Plugin {
	p := Plugin{Description: description, method: reflect.TypeFor[T]()}
	p.Version = cmp.Or(p.Version, "1")
	for role, kind := range roles {
		if reflect.PointerTo(p.method).Implements(role) {
			if p.Kind != description.Kind {
				panic(fmt.Sprintf("plugin %s is both a %s and a %s", p.Name, p.Kind, kind))
			}
			p.Kind = kind
		}
	}
	for _, field := range reflect.VisibleFields(p.method) {
		if _, tagged := field.Tag.Lookup("param"); tagged {
			p.Params = append(p.Params, describeField(field))
			p.fields = append(p.fields, field.Index)
		}
	}
	if err := p.Check(); err != nil {
		panic(fmt.Sprintf("plugin definition: %v", err))
	}
	return p
}

func describeField(field reflect.StructField) Param {
	tag := field.Tag.Get
	param := Param{Name: tag("param"), Default: tag("default"), Help: tag("help"), Range: tag("range")}
	if choices := tag("choices"); choices != "" {
		param.Choices = strings.Split(choices, ",")
	}
	value := field.Type
	param.List, param.Nullable = value.Kind() == reflect.Slice, value.Kind() == reflect.Pointer
	if param.List || param.Nullable {
		value = value.Elem()
	}
	if param.List && value.Kind() == reflect.Struct {
		part, _ := value.FieldByName("Part")
		value = part.Type
	}
	if kind, isPart := roles[value]; isPart {
		param.Type = ParamType(kind)
		param.Nullable = !param.List && (param.Default == None || tag("nullable") == "true")
	} else {
		param.Type = plainTypes[value.Kind()]
	}
	return param
}

// New returns a pointer to a new struct of the plugin's type. Plain parameters
// that settings lacks take their defaults. Parts are only those given, by
// parameter name: resolving their defaults is the host's work.
func (p Plugin) New(env Env, settings map[string]string, parts map[string][]Named[any]) (any, error) {
	method := reflect.New(p.method)
	if field := method.Elem().FieldByName("Env"); field.IsValid() {
		field.Set(reflect.ValueOf(env))
	}
	for i, param := range p.Params {
		field := method.Elem().FieldByIndex(p.fields[i])
		if param.IsPart() {
			setParts(field, parts[param.Name])
			continue
		}
		text, given := settings[param.Name]
		if !given {
			text = param.Default
		}
		if err := setPlain(field, param, text); err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
	}
	if validator, ok := method.Interface().(interface{ Validate() error }); ok {
		if err := validator.Validate(); err != nil {
			return nil, invalid{err}
		}
	}
	return method.Interface(), nil
}

func setParts(field reflect.Value, parts []Named[any]) {
	for _, part := range parts {
		if field.Kind() != reflect.Slice {
			field.Set(reflect.ValueOf(part.Part))
			continue
		}
		named := reflect.New(field.Type().Elem()).Elem()
		named.FieldByName("Name").SetString(part.Name)
		named.FieldByName("Part").Set(reflect.ValueOf(part.Part))
		field.Set(reflect.Append(field, named))
	}
}

func setPlain(field reflect.Value, param Param, text string) error {
	for _, item := range param.Items(text) {
		parsed, err := param.parse(item)
		if err != nil {
			return err
		}
		value := reflect.ValueOf(parsed)
		switch {
		case param.List:
			field.Set(reflect.Append(field, value.Convert(field.Type().Elem())))
		case param.Nullable:
			field.Set(reflect.New(field.Type().Elem()))
			field.Elem().Set(value.Convert(field.Type().Elem()))
		default:
			field.Set(value.Convert(field.Type()))
		}
	}
	return nil
}
