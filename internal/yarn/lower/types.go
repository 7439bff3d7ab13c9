package lower

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// kind is a type as Yarn knows it.
type kind uint8

const (
	unknown kind = iota // nothing has told yet
	broken              // an error has been reported, so it fits anywhere
	number
	text
	boolean
	member  // of an enum
	foreign // a type that only YAML can declare, such as an entity
)

// typ is the type of a variable or an expression. One that is unknown becomes the same as the first that it meets.
type typ struct {
	kind   kind
	enum   *enum     // of a member
	stored flow.Type // of a foreign type
	same   *typ
}

// resolved returns the type that stands for all those that have been found to be the same.
func (t *typ) resolved() *typ {
	root := t
	for root.same != nil {
		root = root.same
	}
	for t != root {
		t.same, t = root, t.same
	}
	return root
}

// unify makes two types the same, and reports whether they can be.
func unify(a, b *typ) bool {
	a, b = a.resolved(), b.resolved()
	switch {
	case a == b:
	case a.kind == unknown:
		a.same = b
	case b.kind == unknown:
		b.same = a
	case a.kind != broken && b.kind != broken:
		return *a == *b
	}
	return true
}

// raw returns the type itself or, for an enum, that of its raw values.
func (t *typ) raw() *typ {
	if t.resolved().kind == member {
		return &typ{kind: t.resolved().enum.raw}
	}
	return t.resolved()
}

// String names the type for a message, with its article.
func (t *typ) String() string {
	switch t = t.resolved(); t.kind {
	case number:
		return "a number"
	case text:
		return "a string"
	case boolean:
		return "a bool"
	case member:
		return "a case of " + t.enum.name
	}
	return "a value of the type " + t.stored.String()
}

// typeOf returns how Yarn sees a type of the project's.
func (l *Lowering) typeOf(stored flow.Type) *typ {
	if stored.IsEnum() && l.enums[stored.String()] != nil {
		return &typ{kind: member, enum: l.enums[stored.String()]}
	}
	switch stored {
	case flow.TypeInt, flow.TypeFloat, flow.TypeDuration:
		return &typ{kind: number}
	case flow.TypeText:
		return &typ{kind: text}
	case flow.TypeBool:
		return &typ{kind: boolean}
	}
	return &typ{kind: foreign, stored: stored}
}

// namedType returns the type that `as` names.
func (l *Lowering) namedType(name yarn.Word) *typ {
	if e := l.enums[name.Text]; e != nil {
		return &typ{kind: member, enum: e}
	}
	switch strings.ToLower(name.Text) {
	case "number":
		return &typ{kind: number}
	case "string":
		return &typ{kind: text}
	case "bool", "boolean":
		return &typ{kind: boolean}
	}
	l.errorf(flow.CodeUnknownName, name.Start, "there is no type %q; write Number, String, Bool or the name of an enum", name.Text)
	return &typ{kind: broken}
}
