package interfaces

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// None is the text for no value, no part or an empty list.
const None = "none"

// ParamType is the type of a parameter: one of the constants, or a [Kind] if
// the parameter is another plugin.
type ParamType string

// The types of plain values.
const (
	Int    ParamType = "int"
	Float  ParamType = "float"
	Bool   ParamType = "bool"
	String ParamType = "string"
)

// A Param describes one parameter. Values travel as the text that users type.
type Param struct {
	Name    string    `json:"name"`
	Type    ParamType `json:"type"`
	Default string    `json:"default"`
	Help    string    `json:"help,omitempty"`
	// List says that the value is a comma-separated list. In a list of plugins,
	// "name?" stands for one that is left out when its required data is missing.
	List bool `json:"list,omitempty"`
	// Nullable says that the value may be [None].
	Nullable bool `json:"nullable,omitempty"`
	// Range is an interval that holds the numbers, such as "(0,1]" or "[1,inf)".
	Range   string   `json:"range,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// Predicts may say what a part that is a predictor must predict.
	Predicts Task `json:"predicts,omitempty"`
}

// IsPart reports whether the parameter is another plugin, or a list of them.
func (p Param) IsPart() bool { return slices.Contains(Kinds(), Kind(p.Type)) }

// Items splits text into the parameter's values: one, or any number for a list.
// [None] gives no value where that is allowed.
func (p Param) Items(text string) []string {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, None) && (p.Nullable || p.List) {
		return nil
	}
	if !p.List {
		return []string{text}
	}
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", []", r) })
}

// Canonical checks text as a plain parameter's value and returns its one
// standard spelling.
func (p Param) Canonical(text string) (string, error) {
	items := p.Items(text)
	if len(items) == 0 {
		return None, nil
	}
	for i, item := range items {
		value, err := p.parse(item)
		if err != nil {
			return "", err
		}
		items[i] = fmt.Sprint(value)
	}
	return strings.Join(items, ","), nil
}

func (p Param) parse(text string) (any, error) {
	switch p.Type {
	case Int, Float:
		return p.parseNumber(text)
	case Bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return nil, Invalidf("%q is neither true nor false", text)
		}
		return value, nil
	default:
		if len(p.Choices) == 0 {
			return text, nil
		}
		if i := slices.IndexFunc(p.Choices, func(choice string) bool { return strings.EqualFold(choice, text) }); i >= 0 {
			return p.Choices[i], nil
		}
		return nil, Invalidf("%q is not one of %s", text, strings.Join(p.Choices, ", "))
	}
}

func (p Param) parseNumber(text string) (any, error) {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, Invalidf("%q is not a finite number", text)
	}
	if inside, err := inInterval(p.Range, number); err != nil {
		return nil, err
	} else if !inside {
		return nil, Invalidf("%s is outside the range %s", text, p.Range)
	}
	if p.Type == Float {
		return number, nil
	}
	if number != math.Trunc(number) || math.Abs(number) > 1<<53 {
		return nil, Invalidf("%q is not a whole number of at most 15 digits", text)
	}
	return int(number), nil
}

func inInterval(interval string, x float64) (bool, error) {
	if interval == "" {
		return true, nil
	}
	from, to, _ := strings.Cut(strings.Trim(interval, "[]()"), ",")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(to), 64)
	if lowErr != nil || highErr != nil {
		return false, fmt.Errorf("the range %q is not written like (0,1] or [1,inf)", interval)
	}
	above := x > low || x == low && strings.HasPrefix(interval, "[")
	below := x < high || x == high && strings.HasSuffix(interval, "]")
	return above && below, nil
}

func (p Param) check() error {
	if err := CheckName(p.Name); err != nil {
		return err
	}
	if p.Name == "use" {
		return fmt.Errorf("the name %q is kept for making presets", p.Name)
	}
	if p.IsPart() {
		return nil
	}
	if !slices.Contains([]ParamType{Int, Float, Bool, String}, p.Type) {
		return fmt.Errorf("unknown type %q", p.Type)
	}
	if _, err := p.Canonical(p.Default); err != nil {
		return fmt.Errorf("default: %w", err)
	}
	return nil
}
