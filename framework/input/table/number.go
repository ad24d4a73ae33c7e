package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/tally"
)

var (
	// grouped may be a fraction or a whole number with its thousands apart.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	// surelyGrouped has a separator of thousands, which it captures, that cannot mark decimals.
	surelyGrouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(?:(?:(,)\d{3})+\.\d+|(?:([. ])\d{3})+,\d+|(?:([\x{a0}\x{202f}])\d{3})+(?:[.,]\d+)?)$`)
	fraction      = regexp.MustCompile(`^[-+]?\d*[.,]\d+([eE][-+]?\d+)?$|^\d[eE]-\d+$`)
)

var goSigns = strings.NewReplacer(",", ".", "−", "-")

// respell writes a decimal comma, grouped thousands and a typographic minus as Go does.
func respell(text string) string {
	// The pattern is slow, and a number with one mark does not need it.
	if strings.IndexAny(text, ",. ") != strings.LastIndexAny(text, ",. ") || strings.ContainsAny(text, "\u00a0\u202f") {
		if match := surelyGrouped.FindStringSubmatch(text); match != nil {
			text = strings.ReplaceAll(text, strings.Join(match[1:], ""), "")
		}
	}
	return goSigns.Replace(text)
}

// IsMissing reports whether the text stands for "no number". It says nothing
// about names: NA and nan are genes.
func IsMissing(text string) bool {
	switch strings.ToLower(text) {
	case "", "-", ".", "?", "na", "n/a", "nan", "null", "none", "<na>", "filtered": // the last is Spectronaut's
		return true
	}
	return cell.IsError(text)
}

// ParseNumber returns the finite number in a text, written with a decimal point
// or comma, and 0 and false if there is none.
func ParseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(respell(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false
	}
	return value, true
}

// IsNumber reports whether the text is a number, finite or not.
func IsNumber(text string) bool {
	value, err := strconv.ParseFloat(respell(text), 64)
	return err == nil && !math.IsNaN(value)
}

// IsNumberOrMissing reports whether the text may stand in a column of numbers.
func IsNumberOrMissing(text string) bool { return IsNumber(text) || IsMissing(text) }

// IsFraction reports whether the text is a number that is not written as a whole one.
func IsFraction(text string) bool { return fraction.MatchString(text) }

// decimalMark returns the point or comma that surely marks the text's decimals, or 0.
func decimalMark(text string) byte {
	at := strings.LastIndexAny(text, ".,")
	if at < 0 || grouped.MatchString(text) || !fraction.MatchString(text) && !surelyGrouped.MatchString(text) {
		return 0
	}
	return text[at]
}

// settleMarks learns from the first rows how to read 1,234 and 1.234.
func (r *Reader) settleMarks() {
	shows := func(mark byte) bool {
		return slices.ContainsFunc(r.Sample(), func(row Row) bool {
			return slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.IndexByte(cell, mark) > 0 && decimalMark(cell) == mark })
		})
	}
	comma, point := shows(','), shows('.')
	r.decimalComma, r.doubtfulPoint = comma || r.separator == semicolon && !point, comma && !point
}

// Number returns a cell of the current row as a finite number, or as NaN if the
// value is missing.
func (r *Reader) Number(column int) (float64, error) {
	value, ok := r.typedNumber(column)
	if !ok {
		text := r.Text(column)
		if whole, ok := smallWhole(text); ok {
			return whole, nil
		}
		var err error
		if value, err = r.parse(column, text); err != nil {
			return 0, err
		}
	}
	if math.IsInf(value, 0) {
		return 0, r.Errorf("%s holds %s, which is not finite", r.Label(column), tally.Quote(r.Text(column)))
	}
	return value, nil
}

// Numbers returns the current row's values in the columns, or in the one column
// that holds whole vectors. A missing vector is nil.
func (r *Reader) Numbers(columns []int) ([]float32, error) {
	first := columns[0]
	if vectors := r.Vectors(first); vectors != nil {
		if !vectors.Has(r.line - 1) {
			return nil, nil
		}
		return vectors.Row(r.line - 1), nil
	}
	count, number := len(columns), func(i int) (float64, error) { return r.Number(columns[i]) }
	if r.IsList(first) {
		items := r.List(first)
		count, number = len(items), func(i int) (float64, error) { return r.parse(first, items[i]) }
	}
	values := make([]float32, count)
	for i := range values {
		value, err := number(i)
		if err != nil {
			return nil, err
		}
		values[i] = float32(value)
	}
	return values, nil
}

// smallWhole is the fast path for scores such as STRING's.
func smallWhole(text string) (float64, bool) {
	if text == "" || len(text) > 9 {
		return 0, false
	}
	n := 0
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return float64(n), true
}

// isPlain reports whether [respell] has nothing to do, which is most often so.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == ',' || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func (r *Reader) parse(column int, text string) (float64, error) {
	plain := text
	if !isPlain(text) {
		if plain = respell(text); !r.decimalComma && strings.Contains(text, ",") && grouped.MatchString(plain) {
			return 0, r.Errorf("the comma of %s in %s may mark decimals or thousands; write a decimal point, and no thousands separator",
				tally.Quote(text), r.Label(column))
		}
	}
	if r.doubtfulPoint && strings.Contains(text, ".") && !strings.Contains(text, ",") && grouped.MatchString(plain) {
		return 0, r.Errorf("the point of %s in %s may mark thousands, since other numbers have a decimal comma; "+
			"save the file without a thousands separator, and with one decimal mark", tally.Quote(text), r.Label(column))
	}
	value, err := strconv.ParseFloat(plain, 64)
	switch {
	case err == nil || math.IsInf(value, 0):
		return value, nil
	case IsMissing(text):
		return math.NaN(), nil
	}
	return 0, r.Errorf("%s holds %s, which is not a number", r.Label(column), tally.Quote(text))
}

// IsGap reports whether a value stands for a missing number.
func IsGap(value float32) bool { return math.IsNaN(float64(value)) }
