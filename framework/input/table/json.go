package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/interfaces"
)

var (
	jsonStart     = regexp.MustCompile(`^(\[\s*[{\[\]]|\{\s*")`)
	errNotRecords = errors.New("expected an array of objects with the same keys, one for each row, as ppilab writes it")
)

// readJSON reads an array of records. Numbers keep their spelling, since they
// may be names.
func readJSON(src *source.Source) (interfaces.Table, error) {
	decoder := json.NewDecoder(src)
	decoder.UseNumber()
	var records records
	if err := records.decode(decoder); err != nil {
		return nil, src.Explain(interfaces.Invalidf("%s, JSON record %d: %w", src.Name, records.count+1, err))
	}
	var table interfaces.Table
	for at, key := range records.keys {
		table = append(table, interfaces.Column{Name: key, Values: jsonColumn(records.values[at])})
	}
	return table, nil
}

// records gathers JSON objects by column, in the order of the first one's keys.
type records struct {
	keys     []string
	position map[string]int
	values   [][]any
	count    int
}

func (r *records) decode(decoder *json.Decoder) error {
	r.position = map[string]int{}
	if err := expect(decoder, '['); err != nil {
		return err
	}
	for ; decoder.More(); r.count++ {
		if err := r.decodeOne(decoder); err != nil {
			return err
		}
	}
	if err := expect(decoder, ']'); err != nil {
		return err
	}
	if decoder.More() {
		return errNotRecords
	}
	return nil
}

func (r *records) decodeOne(decoder *json.Decoder) error {
	if err := expect(decoder, '{'); err != nil {
		return err
	}
	members := 0
	for ; decoder.More(); members++ {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		key := jsonText(token)
		at, known := r.position[key]
		if !known {
			at = len(r.keys)
			r.position[key], r.keys, r.values = at, append(r.keys, key), append(r.values, nil)
		}
		if len(r.values[at]) != r.count {
			return errNotRecords
		}
		r.values[at] = append(r.values[at], value)
	}
	if members != len(r.keys) {
		return errNotRecords
	}
	return expect(decoder, '}')
}

func expect(decoder *json.Decoder, delimiter json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != delimiter {
		return errNotRecords
	}
	return err
}

// jsonColumn returns the values as lists if any is one, and else as texts.
func jsonColumn(values []any) any {
	texts, lists, isList := make([]string, len(values)), make([][]string, len(values)), false
	for row, value := range values {
		items, ok := value.([]any)
		if isList = isList || ok; !ok {
			texts[row] = jsonText(value)
		}
		for _, item := range items {
			lists[row] = append(lists[row], jsonText(item))
		}
	}
	if isList {
		return lists
	}
	return texts
}

func jsonText(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}
