package lower

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/conversation"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// command lowers a command to the game's action of its name, or else to a verb, or else to the game's handler of all others.
func (l *Lowering) command(s *yarn.Command) flow.Step {
	program, meta := l.env.Program, l.meta(s.Span)
	words := splitWords(s.Parts)
	name, _ := words[0].literal()
	if action := program.Actions.Find(name); action != nil && name != flow.OtherCommands {
		return flow.Call{Meta: meta, Action: name, Fields: l.assign(name, action.Fields, words[1:])}
	}
	handler := program.Actions.Find(flow.OtherCommands)
	if step := l.verb(name, words[1:], meta, handler != nil); step != nil {
		return step
	}
	switch {
	case handler != nil && len(handler.Fields) == 1 && handler.Fields[0].Type == flow.TypeText:
		return flow.Call{Meta: meta, Action: handler.Name, Fields: []flow.Assign{{Name: handler.Fields[0].Name, Value: l.text(s.Parts)}}}
	case handler != nil:
		l.errorf(flow.CodeTypeMismatch, s.Start, "the action %s takes other commands, so it must have one field, a text", handler.Name)
	case slices.Contains(verbNames, name):
		l.errorf(flow.CodeMissingKey, s.Start, "<<%s>> takes one word after its name", name)
	case name == "":
		l.errorf(flow.CodeUnknownName, words[0].start, "a command whose name is worked out needs the game's handler of other commands")
	default:
		hint := l.env.Hint(name, slices.Values(slices.Concat(program.Actions.Names, verbNames, keywords)))
		l.errorf(flow.CodeUnknownName, words[0].start, "there is no command or action %q%s", name, cmp.Or(hint, suggest.Register("actions")))
	}
	return nil
}

var (
	verbNames = []string{"wait", "emit", "play", "run", "launch", "stop", "tag", "untag"}
	keywords  = []string{"if", "elseif", "else", "endif", "once", "endonce", "set", "declare", "enum", "jump", "detour", "return", "call"}
)

// verb returns the step of a command that is one of the verbs, or nil. A game that handles other commands gets those
// that only look like one, such as <<play footsteps>> where no script has that name.
func (l *Lowering) verb(name string, words []word, meta flow.Meta, handled bool) flow.Step {
	if len(words) == 0 || !slices.Contains(verbNames, name) {
		return nil
	}
	first := l.text(words[0].parts)
	written, isLiteral := words[0].literal()
	switch {
	case name == "emit":
		var fields []flow.Field
		if event := l.env.Program.Events.Find(written); event != nil {
			fields = event.Fields
		}
		if handled && len(words[1:]) > len(fields) {
			return nil
		}
		return flow.Emit{Meta: meta, Event: first, Data: l.assign("the event "+string(first), fields, words[1:])}
	case len(words) > 1:
		return nil
	case name == "wait":
		time := flow.Field{Name: "wait", Type: flow.TypeDuration}
		if _, isTime := literalAs(written, time); handled && isLiteral && !isTime {
			return nil
		}
		return flow.Wait{Meta: meta, For: l.wordAs(words[0], time)}
	case name == "tag":
		return flow.Tag{Meta: meta, Tag: first}
	case name == "untag":
		return flow.Untag{Meta: meta, Tag: first}
	case handled && isLiteral && !l.scripts[written]:
		return nil
	case name == "play":
		return flow.Play{Meta: meta, Script: first}
	case name == "run":
		return flow.Run{Meta: meta, Script: first}
	case name == "launch":
		return flow.Launch{Meta: meta, Script: first}
	}
	return flow.Stop{Meta: meta, Script: first}
}

// assign gives the words of a command to fields, in order.
func (l *Lowering) assign(owner string, fields []flow.Field, words []word) (values []flow.Assign) {
	if len(words) > len(fields) {
		l.errorf(flow.CodeTypeMismatch, words[len(fields)].start, "%s takes %s, and this is one more; put a text with spaces in quotes",
			owner, count(len(fields), "value"))
		return nil
	}
	for i, w := range words {
		values = append(values, flow.Assign{Name: fields[i].Name, Value: l.wordAs(w, fields[i])})
	}
	return values
}

// callStep lowers <<call>>.
func (l *Lowering) callStep(s *yarn.Call) flow.Step {
	action := l.calledAction(s)
	if action == nil {
		return conversation.Evaluate{Meta: l.meta(s.Span), Value: flow.Expr(l.spell(s.Function))}
	}
	call := flow.Call{Meta: l.meta(s.Span), Action: action.Name}
	for i, field := range action.Fields[:min(len(action.Fields), len(s.Function.Operands))] {
		call.Fields = append(call.Fields, flow.Assign{Name: field.Name, Value: l.field(s.Function.Operands[i], field.Type)})
	}
	return call
}

// text lowers literal text and {expressions} to a field of text.
func (l *Lowering) text(parts []yarn.Part) flow.Expr {
	var t template
	for _, part := range parts {
		if part.Expr == nil {
			t.literal(part.Text)
		} else {
			t.fill(l.shown(part.Expr))
		}
	}
	return t.expr()
}
