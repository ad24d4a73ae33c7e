package interfaces

import (
	"fmt"
	"reflect"
)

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
