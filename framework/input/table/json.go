package table

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// JSON is held whole, at some 50 bytes a value, and decodes slowly. The limits do
// not bind ppilab's own results, which must always open.
const (
	MaxRecords = 1_000_000
	maxValues  = 10_000_000
)

var (
	jsonStart     = regexp.MustCompile(`^(\[\s*[{\[\]]|\{\s*")`)
	ownJSON       = regexp.MustCompile(`^\[\n\{"(protein_a|protein|complex)":"`)
	errNotRecords = errors.New(`expected an array of objects, one for each row, as pandas writes with to_json(orient="records")`)
	errTooLarge   = fmt.Errorf("more than the limit of %s records or %s values; save the table as Parquet or as text",
		tally.Number(MaxRecords), tally.Number(maxValues))
)

// readJSON reads an array of records, or a record a line. Numbers keep their
// spelling, since they may be names.
func readJSON(src *source.Source) (interfaces.Table, error) {
	tokens := src.Tokens()
	r := records{decoder: json.NewDecoder(tokens), tokens: tokens, position: map[string]int{}, isOwn: ownJSON.MatchString(src.Head())}
	r.decoder.UseNumber()
	if err := r.decode(strings.HasPrefix(strings.TrimSpace(src.Head()), "[")); errors.Is(err, interfaces.ErrInvalid) {
		return nil, err
	} else if err != nil {
		return nil, src.Explain(interfaces.Invalidf("%s, JSON record %d: %w", src.Name, r.count+1, err))
	}
	var table interfaces.Table
	for _, c := range r.columns {
		column := interfaces.Column{Name: c.key, Values: padded(c.texts, r.count)}
		if c.lists != nil {
			column.Values = c.asLists(r.count)
		}
		table = append(table, column)
	}
	return table, nil
}

func padded[T any](values []T, length int) []T {
	return append(values, make([]T, max(0, length-len(values)))...)
}

// records gathers JSON objects by column, in the order in which keys appear.
type records struct {
	decoder       *json.Decoder
	tokens        *source.Tokens
	columns       []jsonColumn
	position      map[string]int
	count, values int
	isOwn         bool
}

// A jsonColumn holds lists if any of its values is one, and else texts.
type jsonColumn struct {
	key   string
	texts []string
	lists [][]string
}

// asLists takes a lone value for a list of one, as R's jsonlite can write that.
func (c jsonColumn) asLists(rows int) [][]string {
	lists := padded(c.lists, rows)
	for row, text := range c.texts {
		if text != "" {
			lists[row] = []string{text}
		}
	}
	return lists
}

func (r *records) decode(isArray bool) error {
	if isArray {
		if err := Expect(r.decoder, '['); err != nil {
			return err
		}
	}
	for ; r.decoder.More(); r.count++ {
		if err := r.decodeOne(); err != nil {
			return err
		}
	}
	if isArray {
		if err := Expect(r.decoder, ']'); err != nil {
			return err
		}
	}
	// One object of lists may hold columns, complexes or pandas' index and data.
	if !isArray && r.count == 1 && !slices.ContainsFunc(r.columns, func(c jsonColumn) bool { return c.lists == nil }) {
		r.count = 0
		return errNotRecords
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errNotRecords)
	}
	return nil
}

func (r *records) decodeOne() error {
	opening, err := r.decoder.Token()
	if _, opens := opening.(json.Delim); !opens {
		return cmp.Or(err, errNotRecords)
	}
	r.tokens.Mark()
	for position := 0; r.decoder.More(); position++ {
		var key json.Token = strconv.Itoa(position) // a row may be an array too
		if opening == json.Delim('{') {
			if key, err = r.decoder.Token(); err != nil {
				return err
			}
		}
		var value any
		if err := r.decoder.Decode(&value); err != nil {
			return err
		}
		// pandas' default is one object that holds an object for each column.
		if _, isObject := value.(map[string]any); isObject && len(r.columns) == 0 {
			return errNotRecords
		}
		r.add(JSONText(key), value)
		if !r.isOwn && r.values+(r.count+1)*len(r.columns) > maxValues {
			return errTooLarge
		}
	}
	if !r.isOwn && r.count == MaxRecords {
		return errTooLarge
	}
	_, err = r.decoder.Token()
	return err
}

func (r *records) add(key string, value any) {
	at, known := r.position[key]
	if !known {
		at = len(r.columns)
		r.position[key], r.columns = at, append(r.columns, jsonColumn{key: key})
	}
	c := &r.columns[at]
	items, isList := value.([]any)
	if !isList {
		c.texts = padded(c.texts, r.count+1)
		c.texts[r.count] = JSONText(value)
		return
	}
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = JSONText(item)
	}
	c.lists, r.values = padded(c.lists, r.count+1), r.values+len(list)
	c.lists[r.count] = list
}

// Expect reads a bracket or brace of JSON.
func Expect(decoder *json.Decoder, delimiter json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != delimiter {
		return fmt.Errorf("found %s where %v should be", tally.Quote(JSONText(token)), delimiter)
	}
	return err
}

// JSONText returns a decoded value as a cell.
func JSONText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	return fmt.Sprint(value)
}
