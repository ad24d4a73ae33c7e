package ontology

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// OBO is the ontology's format.
const OBO = "obo"

var termStanza = regexp.MustCompile(`(?m)^[ \t]*\[Term\]`)

// IsOBO reports whether the source holds an ontology.
func IsOBO(src *source.Source) bool {
	return strings.Contains(src.Head(), "[Term]") && termStanza.MatchString(src.Head())
}

// A stanza is one [Term] as the file has it.
type stanza struct {
	interfaces.Term
	line                          int
	obsolete                      bool
	parents, altIDs, replacements []string
}

// Read reads an OBO file.
func Read(src *source.Source) (*Ontology, *tally.Sheet, error) {
	if !IsOBO(src) {
		return nil, nil, interfaces.Invalidf("%s has no [Term], so it is no ontology in OBO format; use go-basic.obo (ppilab fetch go)", src.Name)
	}
	stanzas, err := readStanzas(src.Lines())
	if err != nil {
		return nil, nil, err
	}
	if at := slices.IndexFunc(stanzas, func(s *stanza) bool { return s.ID == "" }); at >= 0 {
		return nil, nil, interfaces.Invalidf("%s, line %d: a [Term] has no id; the file may be cut short", src.Name, stanzas[at].line)
	}
	sheet := &tally.Sheet{Format: OBO, Rows: len(stanzas)}
	o := link(stanzas, sheet)
	if err := o.check(); err != nil {
		return nil, nil, interfaces.Invalidf("%s: %w", src.Name, err)
	}
	return o, sheet, nil
}

func readStanzas(lines *source.Lines) ([]*stanza, error) {
	var stanzas []*stanza
	var open *stanza // nil in the header and in a [Typedef], which has id and is_a too
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "[Term]"):
			open = &stanza{line: lines.Number}
			stanzas = append(stanzas, open)
		case strings.HasPrefix(line, "["):
			open = nil
		case open != nil:
			tag, value, _ := strings.Cut(line, ":")
			open.set(tag, strings.TrimSpace(value))
		}
	}
	return stanzas, lines.Err()
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\!`, "!", `\{`, "{", `\}`, "}", `\:`, ":", `\,`, ",")

func (s *stanza) set(tag, value string) {
	switch tag {
	case "id":
		s.ID = firstWord(value)
	case "name":
		name, _, _ := strings.Cut(value, " !")
		s.Name = strings.Clone(strings.ToValidUTF8(unescape.Replace(name), "\ufffd"))
	case "namespace":
		s.Aspect = Aspect(firstWord(value))
	case "is_a":
		s.parents = append(s.parents, firstWord(value))
	case "relationship":
		// has_part points the other way, and regulating a process is not taking part in it.
		// That each X is part of some X, as upper ontologies say, adds no ancestor.
		rest, isPart := strings.CutPrefix(value, "part_of ")
		if whole := firstWord(strings.TrimSpace(rest)); isPart && whole != s.ID {
			s.parents = append(s.parents, whole)
		}
	case "alt_id":
		s.altIDs = append(s.altIDs, firstWord(value))
	case "replaced_by":
		s.replacements = append(s.replacements, firstWord(value))
	case "is_obsolete":
		s.obsolete = firstWord(value) == "true"
	}
}

// firstWord returns a value without the qualifiers and the comment that may follow.
func firstWord(value string) string {
	if end := strings.IndexAny(value, " \t!{"); end >= 0 {
		value = value[:end]
	}
	return strings.Clone(value)
}

// link resolves the stanzas' ids.
func link(stanzas []*stanza, sheet *tally.Sheet) *Ontology {
	o := &Ontology{current: make(map[string][]int32, len(stanzas))}
	var live, obsolete []*stanza
	for _, s := range stanzas {
		if s.obsolete {
			obsolete = append(obsolete, s)
			continue
		}
		if live = append(live, s); o.current[s.ID] == nil {
			o.current[s.ID], o.Terms = []int32{int32(len(o.Terms))}, append(o.Terms, s.Term)
		}
	}
	o.addFormerIDs(live, obsolete)
	sheet.Drop("obsolete terms", len(obsolete))

	o.parents = make([][]int32, len(o.Terms))
	for _, s := range live {
		t := o.current[s.ID][0]
		for _, id := range s.parents {
			parents, known := o.current[id]
			if o.parents[t] = append(o.parents[t], parents...); !known {
				sheet.Drop("links to terms that the file lacks", 1)
			}
		}
	}
	return o
}

// addFormerIDs points alternative and obsolete ids at the terms that stand for them.
func (o *Ontology) addFormerIDs(live, obsolete []*stanza) {
	point := func(ids []string, terms []int32) {
		for _, id := range ids {
			if o.current[id] == nil {
				o.current[id] = terms
			}
		}
	}
	for _, s := range live {
		point(s.altIDs, o.current[s.ID])
	}
	// A replacement may itself have been replaced.
	const rounds = 5
	for range rounds {
		for _, s := range obsolete {
			var terms []int32
			for _, id := range s.replacements {
				terms = append(terms, o.current[id]...)
			}
			slices.Sort(terms)
			point(append(s.altIDs, s.ID), slices.Compact(terms))
		}
	}
}
