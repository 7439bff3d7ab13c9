package lower

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// pending is a check that must wait until all statements have told what they know about types.
type pending struct {
	file *yarn.File
	x    *yarn.Expr
	want *typ // for an argument, its parameter's type
}

// infer finds the type of each variable and expression, and reports those that do not fit.
func (l *Lowering) infer() {
	l.eachNode(func(node *yarn.Node) {
		for _, when := range node.When {
			l.condition(when.If)
		}
		l.inferBlock(node.Body)
	})
	for _, p := range l.members {
		if owners := l.owners[p.x.Word.Text]; len(owners) == 1 {
			unify(l.types[p.x], &typ{kind: member, enum: owners[0]})
		}
	}
	l.checkPending(l.members, l.checkMember)
	l.checkPending(l.arguments, func(p pending) {
		if !unify(l.types[p.x].raw(), p.want) {
			l.mismatch(p.x, p.want)
		}
	})
	l.checkPending(l.sums, func(p pending) {
		if t := l.types[p.x].resolved(); t.kind >= boolean {
			l.errorf(flow.CodeTypeMismatch, p.x.Start, "+ adds numbers or joins strings, and %s is %s", l.written(p.x), t)
		}
	})
}

func (l *Lowering) checkPending(list []pending, check func(pending)) {
	for _, p := range list {
		l.file = p.file
		check(p)
	}
}

// inferBlock notes which statements can never run, since a function that they call need not exist.
func (l *Lowering) inferBlock(body []yarn.Statement) {
	outer := l.unreachable
	for _, statement := range body {
		l.inferStatement(statement)
		l.unreachable = l.unreachable || leaves(statement)
	}
	l.unreachable = outer
}

// leaves reports whether nothing runs after a statement in its block.
func leaves(statement yarn.Statement) bool {
	jump, isJump := statement.(*yarn.Jump)
	_, isReturn := statement.(*yarn.Return)
	return isReturn || isJump && !jump.Detour
}

func (l *Lowering) inferStatement(statement yarn.Statement) {
	switch s := statement.(type) {
	case *yarn.Line:
		l.inferParts(s.Parts)
		l.condition(s.Condition.If)
	case *yarn.Options:
		l.inferItems(s.Items)
	case *yarn.Group:
		l.inferItems(s.Items)
	case *yarn.If:
		for _, clause := range s.Clauses {
			l.condition(clause.If)
			l.inferBlock(clause.Body)
		}
	case *yarn.Once:
		l.condition(s.If)
		l.inferBlock(s.Body)
		l.inferBlock(s.Else)
	case *yarn.Set:
		l.inferSet(s)
	case *yarn.Jump:
		if s.Computed != nil {
			l.argument(s.Computed, &typ{kind: text})
		}
	case *yarn.Call:
		l.inferCall(s)
	case *yarn.Command:
		l.inferParts(s.Parts)
	}
}

func (l *Lowering) inferItems(items []yarn.Item) {
	for _, item := range items {
		l.inferStatement(item.Line)
		l.inferBlock(item.Body)
	}
}

func (l *Lowering) inferParts(parts []yarn.Part) {
	for _, part := range parts {
		if part.Expr != nil {
			l.typeOfExpr(part.Expr)
		}
	}
}

func (l *Lowering) inferSet(s *yarn.Set) {
	v := l.variable(s.Variable)
	if v.smart() {
		l.errorf(flow.CodeTypeMismatch, s.Variable.Start, "$%s is a smart variable, which is worked out from its declaration and cannot be set", v.written)
	}
	l.typeOfExpr(s.Value)
	if !l.fits(s.Value, v.typ) {
		l.errorf(flow.CodeTypeMismatch, s.Value.Start, "$%s is %s, and %s is %s", v.written, v.typ, l.written(s.Value), l.types[s.Value])
	} else if s.Operator == "+" {
		l.sums = append(l.sums, pending{file: l.file, x: s.Value})
	} else if s.Operator != "" && !unify(v.typ, &typ{kind: number}) {
		l.errorf(flow.CodeTypeMismatch, s.Variable.Start, "%s= needs a number, and $%s is %s", s.Operator, v.written, v.typ)
	}
}

func (l *Lowering) condition(x *yarn.Expr) {
	if x != nil {
		l.expect(x, &typ{kind: boolean})
	}
}

// expect checks that an expression has a type.
func (l *Lowering) expect(x *yarn.Expr, want *typ) {
	l.typeOfExpr(x)
	if !l.fits(x, want) {
		l.mismatch(x, want)
	}
}

// fits reports whether an expression that has been checked can have a type. As in YAML, a string that is written out
// can name a case of one of YAML's enums.
func (l *Lowering) fits(x *yarn.Expr, want *typ) bool {
	if t := want.resolved(); x.Kind == yarn.String && t.kind == member && t.enum.inYAML {
		l.types[x] = t
		l.members = append(l.members, pending{file: l.file, x: x})
	}
	return unify(want, l.types[x])
}

// argument is expect for a place that also takes an enum whose raw values have the type.
func (l *Lowering) argument(x *yarn.Expr, want *typ) {
	if want.kind == member {
		l.expect(x, want)
		return
	}
	l.typeOfExpr(x)
	l.arguments = append(l.arguments, pending{l.file, x, want})
}

func (l *Lowering) mismatch(x *yarn.Expr, want *typ) {
	l.errorf(flow.CodeTypeMismatch, x.Start, "%s is %s, and %s is needed here", l.written(x), l.types[x], want)
}

// typeOfExpr checks an expression, and remembers its type.
func (l *Lowering) typeOfExpr(x *yarn.Expr) *typ {
	t := &typ{}
	switch x.Kind {
	case yarn.Broken:
		t.kind = broken
	case yarn.Number:
		t.kind = number
	case yarn.String:
		t.kind = text
	case yarn.Bool:
		t.kind = boolean
	case yarn.Variable:
		t = l.variable(x.Word).typ
	case yarn.Member:
		t = l.typeOfMember(x)
	case yarn.FunctionCall:
		t = l.typeOfCall(x)
	case yarn.Unary, yarn.Binary:
		t = l.typeOfOperation(x)
	}
	l.types[x] = t
	return t
}

func (l *Lowering) typeOfOperation(x *yarn.Expr) *typ {
	operands, result := &typ{kind: number}, &typ{kind: boolean}
	switch x.Word.Text {
	case "not", "and", "or", "xor":
		operands = result
	case "<", "<=", ">", ">=":
	case "==", "!=", "+":
		left, right := l.typeOfExpr(x.Operands[0]), l.typeOfExpr(x.Operands[1])
		if !l.fits(x.Operands[1], left) && !l.fits(x.Operands[0], right) {
			l.errorf(flow.CodeTypeMismatch, x.Word.Start, "%s cannot take %s and %s; convert one with string() or number()", x.Word.Text, left, right)
			return &typ{kind: broken}
		}
		if x.Word.Text != "+" {
			return result
		}
		l.sums = append(l.sums, pending{file: l.file, x: x.Operands[0]})
		return left
	default:
		result = operands
	}
	for _, operand := range x.Operands {
		l.expect(operand, operands)
	}
	return result
}

func (l *Lowering) typeOfMember(x *yarn.Expr) *typ {
	t := &typ{}
	if name := x.Owner.Text; name != "" {
		t.kind, t.enum = member, l.enums[name]
		if t.enum == nil {
			l.errorf(flow.CodeUnknownName, x.Start, "there is no enum %q%s", name, l.env.Hint(name, maps.Keys(l.enums)))
			return &typ{kind: broken}
		}
	}
	l.members = append(l.members, pending{file: l.file, x: x})
	return t
}

func (l *Lowering) checkMember(p pending) {
	t, name := l.types[p.x].resolved(), p.x.Word.Text
	owners := l.owners[name]
	switch {
	case t.kind == broken:
	case t.kind == member:
		if !slices.Contains(owners, t.enum) {
			l.errorf(flow.CodeUnknownName, p.x.Word.Start, "%s has no case %q%s", t.enum.name, name, l.env.Hint(name, slices.Values(t.enum.cases)))
		}
	case t.kind != unknown:
		l.errorf(flow.CodeTypeMismatch, p.x.Start, ".%s is a case of an enum, and %s is needed here", name, t)
	case len(owners) == 0:
		l.errorf(flow.CodeUnknownName, p.x.Start, "no enum has a case %q%s", name, l.env.Hint(name, maps.Keys(l.owners)))
		t.kind = broken
	default:
		l.errorf(flow.CodeTypeMismatch, p.x.Start, "several enums have this case; write %s.%s or %s.%[2]s", owners[0].name, name, owners[1].name)
		t.kind = broken
	}
}
