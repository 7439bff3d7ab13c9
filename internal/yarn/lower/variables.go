package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// variable is a global that Yarn mentions.
type variable struct {
	written string // its name in Yarn, without the $
	typ     *typ
	file    *yarn.File
	at      yarn.Span     // its declaration, or else its first use
	declare *yarn.Declare // nil unless Yarn declares it
	inYAML  bool
	depth   int // how many smart variables read each other in a row from this one; 0 until that is known
}

// smart reports whether the variable is worked out whenever it is read.
func (v *variable) smart() bool { return v.declare != nil && !isLiteral(v.declare.Value) }

func isLiteral(x *yarn.Expr) bool {
	if x.Kind == yarn.Unary && x.Word.Text == "-" {
		return x.Operands[0].Kind == yarn.Number
	}
	return len(x.Operands) == 0 && x.Kind != yarn.Variable && x.Kind != yarn.FunctionCall
}

// GlobalName returns the name that a Yarn variable has in the project. That is its own, unless expressions could not
// use it: then a reserved word gains an underscore, and a sign such as an emoji is written as its code.
func GlobalName(written string) string {
	if expr.IsIdentifier(written) {
		return written
	}
	var name strings.Builder
	for i, r := range written {
		if r == '_' || unicode.IsLetter(r) || i > 0 && unicode.IsDigit(r) {
			name.WriteRune(r)
		} else {
			fmt.Fprintf(&name, "_%X", r)
		}
	}
	return name.String() + "_"
}

// variable returns the variable that a word names, which is declared by this use if nothing else does.
func (l *Lowering) variable(word yarn.Word) *variable {
	name := GlobalName(word.Text)
	v := l.variables.Find(name)
	if v == nil {
		v = &variable{written: word.Text, typ: &typ{}, file: l.file, at: word.Span}
		if global := l.env.Program.Globals.Find(name); global != nil {
			v.typ, v.inYAML = l.typeOf(global.Type), true
		}
		l.variables.Add(name, v)
	}
	if v.written != word.Text {
		l.errorf(flow.CodeDuplicateName, word.Start, "$%s and $%s would both be the global %s; rename one", word.Text, v.written, name)
	}
	return v
}

// declareVariables takes in all declarations, which hold wherever they stand. Plain ones come first, so that a mistake
// in a smart variable is reported there.
func (l *Lowering) declareVariables() {
	l.eachStatement(func(statement yarn.Statement) {
		s, isDeclare := statement.(*yarn.Declare)
		if !isDeclare {
			return
		}
		if v := l.variable(s.Variable); v.declare != nil {
			l.duplicate("a declaration of $"+v.written, s.Variable.Start, v.file.Pos(v.at.Start))
		} else {
			v.declare = s
		}
	})
	declared := slices.Clone(l.variables.List)
	for _, smart := range []bool{false, true} {
		for _, v := range declared {
			if v.smart() == smart {
				l.file = v.file
				l.checkDeclaration(v)
			}
		}
	}
}

func (l *Lowering) checkDeclaration(v *variable) {
	s := v.declare
	own := l.typeOfExpr(s.Value)
	if s.Type.Text != "" {
		named := l.namedType(s.Type)
		if !unify(own, named) {
			l.mismatch(s.Value, named)
		}
		own = named
	}
	switch global := l.env.Program.Globals.Find(GlobalName(v.written)); {
	case v.inYAML && v.smart():
		l.duplicate("a variable "+global.Name, s.Variable.Start, global.Pos)
	case !unify(v.typ, own) && v.inYAML:
		l.errorf(flow.CodeTypeMismatch, s.Value.Start, "$%s is %s here, and %s at %s", v.written, own, v.typ, global.Pos)
	case !unify(v.typ, own):
		l.mismatch(s.Value, v.typ)
	case v.inYAML && global.Initial.IsSet() && s.Value.Kind != yarn.Broken && literal(s.Value).String() != global.Initial.String():
		l.warnf(flow.CodeDuplicateName, s.Value.Start, "$%s starts as %s, since its declaration at %s counts", v.written, global.Initial, global.Pos)
	}
}

// literal returns the value of an expression for which isLiteral holds.
func literal(x *yarn.Expr) flow.Value {
	switch x.Kind {
	case yarn.Unary:
		return flow.Float(0 - literal(x.Operands[0]).Float())
	case yarn.Number:
		n, _ := strconv.ParseFloat(x.Word.Text, 64) // it is digits; too many give an infinity, which the compiler refuses
		return flow.Float(n)
	case yarn.Bool:
		return flow.Bool(x.Word.Text == "true")
	}
	return flow.Text(x.Word.Text)
}

// lowerVariables gives the project each variable that YAML does not declare. One whose type is not known becomes a
// formula without a value, so that its uses cause no more errors.
func (l *Lowering) lowerVariables(out *Specs) {
	tooDeep := false
	for i, v := range l.variables.List {
		l.file = v.file
		name, t := l.variables.Names[i], v.typ.resolved()
		switch {
		case v.inYAML:
		case v.smart() && l.smartDepth(v, 0) > maxSmartDepth:
			if !tooDeep {
				l.errorf(flow.CodeTooLarge, v.at.Start, "more than %d smart variables read each other in a row", maxSmartDepth)
			}
			tooDeep, out.Formulas = true, append(out.Formulas, expr.Formula{Name: name})
		case v.smart():
			out.Formulas = append(out.Formulas, expr.Formula{Name: name, Value: l.spellOptional(v.declare.Value), Source: l.source(v.at)})
		case t.kind == unknown:
			hint := l.env.Hint(v.written, l.variableNames)
			l.errorf(flow.CodeUnknownName, v.at.Start, "nothing tells the type of $%s, so it needs a line such as <<declare $%[1]s = 0>>%s", v.written, hint)
			fallthrough
		case t.kind == broken:
			out.Formulas = append(out.Formulas, expr.Formula{Name: name})
		default:
			spec := t.declaration()
			spec.Name, spec.Source = name, l.source(v.at)
			if v.declare != nil {
				spec.Value = literal(v.declare.Value)
			}
			out.Variables = append(out.Variables, spec)
		}
	}
}

// maxSmartDepth keeps the stack small while smart variables are compiled and read.
const maxSmartDepth = 100

// smartDepth returns a variable's depth, or more than maxSmartDepth if there are that many above it already.
func (l *Lowering) smartDepth(v *variable, above int) int {
	if above > maxSmartDepth {
		return above
	}
	if !v.smart() || v.depth != 0 {
		return v.depth
	}
	v.depth = 1 // for a cycle, which the compiler reports
	deepest := 0
	v.declare.Value.Walk(func(x *yarn.Expr) {
		if x.Kind == yarn.Variable {
			deepest = max(deepest, l.smartDepth(l.variable(x.Word), above+1))
		}
	})
	v.depth += deepest
	return v.depth
}

func (l *Lowering) variableNames(yield func(string) bool) {
	for _, name := range slices.Concat(l.variables.Names, l.env.Program.Globals.Names) {
		if !yield(name) {
			return
		}
	}
}

// declaration returns a variable of the type, with the first value that Yarn gives one that is not declared.
func (t *typ) declaration() flow.Variable {
	switch t.kind {
	case number:
		return flow.Variable{Value: flow.Float(0)}
	case text:
		return flow.Variable{Value: flow.Text("")}
	case boolean:
		return flow.Variable{Value: flow.Bool(false)}
	case member:
		return flow.Variable{Type: flow.Enum{Name: t.enum.name}.Type(), Value: flow.Text(t.enum.cases[0])}
	}
	return flow.Variable{Type: t.stored}
}
