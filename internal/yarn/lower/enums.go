package lower

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// enum is an enum of Yarn's or of YAML's. A variable holds the name of a case, so saves outlive a change of raw values.
type enum struct {
	name   string
	cases  []string
	raw    kind                  // number or text
	values map[string]flow.Value // the raw value of each case; nil if that is its name
	source *flow.Source
	inYAML bool // or in the game; Yarn may declare it again, for its own editors and to give it raw values
}

// plain reports whether each case's raw value is its name.
func (e *enum) plain() bool { return e.values == nil }

// rawFunction names the function of expressions that gives the raw value of a case.
func (e *enum) rawFunction() string { return "raw_" + GlobalName(e.name) }

func (l *Lowering) addEnum(e *enum) {
	l.enums[e.name] = e
	for _, name := range e.cases {
		l.owners[name] = append(l.owners[name], e)
	}
}

func (l *Lowering) declareEnum(s *yarn.Enum) {
	first := l.enums[s.Name.Text]
	if first != nil && slices.Contains(l.ownEnums, first) {
		l.duplicate("an enum "+first.name, s.Name.Start, first.source.Head())
		return
	}
	if len(s.Cases) == 0 {
		l.errorf(flow.CodeMissingKey, s.Start, "an enum needs at least one <<case>>")
		return
	}
	e := &enum{name: s.Name.Text, raw: number, values: map[string]flow.Value{}, source: l.source(s.Name.Span)}
	if value := s.Cases[0].Value; value != nil && value.Kind == yarn.String {
		e.raw = text
	}
	names, values, plain := map[string]yarn.Point{}, map[flow.Value]yarn.Point{}, true
	for i, c := range s.Cases {
		name, value := c.Name.Text, l.caseValue(e, s, i)
		if first, taken := names[name]; taken {
			l.duplicate("a case "+name, c.Name.Start, l.file.Pos(first))
			continue
		}
		if first, taken := values[value]; taken && value.IsSet() {
			l.duplicate("a case with the value "+value.String(), c.Name.Start, l.file.Pos(first))
		}
		names[name], values[value] = c.Name.Start, c.Name.Start
		e.cases, e.values[name], plain = append(e.cases, name), value, plain && value == flow.Text(name)
	}
	if plain {
		e.values = nil
	}
	switch {
	case first == nil:
		l.addEnum(e)
		l.ownEnums = append(l.ownEnums, e)
	case slices.Equal(slices.Sorted(slices.Values(first.cases)), slices.Sorted(slices.Values(e.cases))):
		first.raw, first.values = e.raw, e.values
		l.ownEnums = append(l.ownEnums, first)
	default:
		l.duplicate("an enum "+first.name+" with other cases", s.Name.Start, first.source.Head())
	}
}

// caseValue returns the raw value of the i-th case, or the unset value after a mistake.
func (l *Lowering) caseValue(e *enum, s *yarn.Enum, i int) flow.Value {
	x := s.Cases[i].Value
	switch {
	case (x == nil) != (s.Cases[0].Value == nil):
		l.errorf(flow.CodeMissingKey, s.Cases[i].Start, "either every case of %s has a value, or none has", e.name)
	case x == nil:
		return flow.Float(float64(i))
	case x.Kind == yarn.Broken:
	case !isLiteral(x) || x.Kind == yarn.Member || x.Kind == yarn.Bool:
		l.errorf(flow.CodeTypeMismatch, x.Start, "the value of a case is a number or a string, written out")
	case (x.Kind == yarn.String) != (e.raw == text):
		l.errorf(flow.CodeTypeMismatch, x.Start, "the values of %s must be all numbers or all strings", e.name)
	default:
		return literal(x)
	}
	return flow.Value{}
}
