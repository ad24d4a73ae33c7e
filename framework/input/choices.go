package input

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/interfaces"
)

// otherRoles are the roles of files that hold no [interfaces.Input].
var otherRoles = []string{networkRole, "test", "valid", "pairs", "tested", "predicted", "families", "complexes", "proteins", "names", "gene-names", "aliases", "orthologs"}

// fileName matches what is more likely a file's name than the start of a heading.
var fileName = regexp.MustCompile(`\.[a-z]\w{1,7}$`)

// aimed holds a flag's values by the role or the file that they are aimed at,
// as in --columns known=1,3. Those for no one file are under "".
type aimed map[string][]string

// choices are the request's --sheet, --header and --columns.
type choices struct {
	sheet, header, columns aimed
	// several says which roles have several files.
	several map[string]bool
}

func (r Request) choices() choices {
	c := choices{sheet: r.aim(r.Sheet, false), header: r.aim(r.Header, false), columns: r.aim(r.Columns, true),
		several: map[string]bool{networkRole: len(r.Networks) > 1}}
	for in, paths := range r.Inputs {
		c.several[string(in)] = len(paths) > 1
	}
	return c
}

// aim sorts a flag's values. In a list, an aim holds until the next one.
func (r Request) aim(values []string, isList bool) aimed {
	by, aim := aimed{}, ""
	for _, value := range values {
		if before, after, found := strings.Cut(value, "="); found && r.isAim(before) {
			aim, value = filepath.Base(before), after
		} else if !isList {
			aim = ""
		}
		by[aim] = append(by[aim], value)
	}
	return by
}

func (r Request) isAim(text string) bool {
	_, isBuiltin := interfaces.Input(text).Builtin()
	return isBuiltin || r.Has(interfaces.Input(text)) || slices.Contains(otherRoles, text) || fileName.MatchString(text) ||
		slices.ContainsFunc(r.Paths(), func(path string) bool { return filepath.Base(path) == filepath.Base(text) })
}

// of returns the values that are aimed at a file, by its name or else by its role.
func (a aimed) of(role, path string) []string {
	if values := a[filepath.Base(path)]; values != nil {
		return values
	}
	if values := a["predicted"]; values != nil && role == "complexes" {
		return values
	}
	return a[role]
}

func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// of returns what was chosen for a file. A sheet that is aimed at none is any
// workbook's, and such a header the network's.
func (c choices) of(role, path string) source.Choices {
	chosen := source.Choices{Scope: role + "=", Sheet: last(c.sheet.of(role, path)), Header: last(c.header.of(role, path)), Columns: c.columns.of(role, path)}
	if chosen.Sheet == "" {
		chosen.Sheet, chosen.SheetIsShared = last(c.sheet[""]), role != networkRole || c.several[role]
	}
	switch {
	case c.several[role]:
		chosen.Scope = filepath.Base(path) + "="
	case role == networkRole:
		chosen.Scope = ""
	}
	if role == networkRole && chosen.Header == "" {
		chosen.Header = last(c.header[""])
	}
	return chosen
}
