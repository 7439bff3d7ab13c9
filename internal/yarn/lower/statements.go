package lower

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/conversation"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// block lowers statements, up to the first that leaves the node.
func (l *Lowering) block(body []yarn.Statement) flow.Steps {
	steps := make(flow.Steps, 0, len(body))
	for i, statement := range body {
		if step := l.statement(statement, startsWithOptions(body[i+1:])); step != nil {
			steps = append(steps, step)
		}
		if leaves(statement) {
			break
		}
	}
	return steps
}

func startsWithOptions(body []yarn.Statement) bool {
	if len(body) == 0 {
		return false
	}
	_, areOptions := body[0].(*yarn.Options)
	return areOptions
}

// statement returns nil for a declaration, and for some mistakes.
func (l *Lowering) statement(statement yarn.Statement, beforeOptions bool) flow.Step {
	switch s := statement.(type) {
	case *yarn.Line:
		return l.conditional(s.Condition, l.say(s, beforeOptions))
	case *yarn.Options:
		return l.ask(s)
	case *yarn.Group:
		return l.lineGroup(s)
	case *yarn.If:
		return l.ifStep(s)
	case *yarn.Once:
		return conversation.Once{Meta: l.meta(s.Span), If: l.spellOptional(s.If), Do: l.block(s.Body), Else: l.block(s.Else)}
	case *yarn.Set:
		return l.set(s)
	case *yarn.Jump:
		return l.jump(s)
	case *yarn.Return:
		if s.Stop {
			return conversation.End{Meta: l.meta(s.Span)}
		}
		return conversation.Return{Meta: l.meta(s.Span)}
	case *yarn.Call:
		return l.callStep(s)
	case *yarn.Command:
		return l.command(s)
	}
	return nil
}

// spellOptional is spell for an expression that may be nil.
func (l *Lowering) spellOptional(x *yarn.Expr) flow.Expr {
	if x == nil {
		return ""
	}
	return flow.Expr(l.spell(x))
}

// conditional returns a line's step within the line's condition.
func (l *Lowering) conditional(c yarn.Condition, step flow.Step) flow.Step {
	switch {
	case c.Once:
		return conversation.Once{Meta: l.meta(c.Span), If: l.spellOptional(c.If), Do: flow.Steps{step}}
	case c.If != nil:
		return flow.If{Meta: l.meta(c.Span), Cond: l.spellOptional(c.If), Then: flow.Steps{step}}
	}
	return step
}

func (l *Lowering) ask(s *yarn.Options) flow.Step {
	ask := flow.Ask{Meta: l.meta(s.Span), Optional: true, Options: make([]flow.Option, len(s.Items))}
	ask.Headers = l.headers
	for i, item := range s.Items {
		line := item.Line
		ask.Options[i] = flow.Option{
			Text: l.words(line.Parts), Once: line.Condition.Once, Listed: true, Do: l.block(item.Body),
			LineInfo: l.lineInfo(line), Source: l.source(line.Span),
		}
		if line.Condition.If != nil {
			ask.Options[i].When = []flow.Expr{l.spellOptional(line.Condition.If)}
		}
	}
	return ask
}

func (l *Lowering) lineGroup(s *yarn.Group) flow.Step {
	group := conversation.Group{Meta: l.meta(s.Span)}
	for _, item := range s.Items {
		steps := append(flow.Steps{l.say(item.Line, startsWithOptions(item.Body))}, l.block(item.Body)...)
		group.Members = append(group.Members, l.member(item.Line.Span, []yarn.Condition{item.Line.Condition}, steps))
	}
	return group
}

// ifStep puts each elseif inside the else of the clause before it.
func (l *Lowering) ifStep(s *yarn.If) flow.Step {
	var rest flow.Steps
	for _, clause := range slices.Backward(s.Clauses) {
		body := l.block(clause.Body)
		if clause.If != nil {
			body = flow.Steps{flow.If{Meta: l.meta(clause.Span), Cond: l.spellOptional(clause.If), Then: body, Else: rest}}
		}
		rest = body
	}
	return rest[0]
}

func (l *Lowering) set(s *yarn.Set) flow.Step {
	v, value := l.variable(s.Variable), s.Value
	if k := v.typ.resolved().kind; k == unknown || k == broken {
		return nil
	}
	if s.Operator != "" {
		current := &yarn.Expr{Kind: yarn.Variable, Word: s.Variable}
		value = &yarn.Expr{Kind: yarn.Binary, Word: yarn.Word{Text: s.Operator}, Operands: []*yarn.Expr{current, value}}
	}
	return flow.Set{Meta: l.meta(s.Span), Values: []flow.Assign{{Name: GlobalName(v.written), Value: asField(value, v.typ, l.spell(value))}}}
}

func (l *Lowering) jump(s *yarn.Jump) flow.Step {
	jump, at := flow.Jump{Meta: l.meta(s.Span), Script: flow.Expr(s.Title.Text)}, s.Title.Span
	if s.Computed != nil {
		jump.Script, at = l.field(s.Computed, flow.TypeText), s.Computed.Span
	}
	destination := l.source(at)
	jump.Source.Parts = []flow.Source{*destination}
	if s.Detour {
		jump.Source.Parts[0].Key = "detour"
		return flow.Detour(jump)
	}
	jump.Source.Parts[0].Key = "jump"
	return jump
}
