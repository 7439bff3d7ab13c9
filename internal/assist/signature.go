package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Signature says in one line what a name is, with its type, such as "variable gold: int = 5".
func Signature(ix *index.Index, name symbol.Name) string {
	plain := name.Kind.String() + " " + name.Text
	if name.Owner != "" {
		plain += " of " + name.Owner
	}
	if ix.Linked == nil {
		return plain
	}
	program := ix.Linked.Program
	switch name.Kind {
	case symbol.Script:
		return scriptSignature(program.Scripts.Find(name.Text), plain)
	case symbol.Event:
		return plain + fieldList(fieldsOf(program, name))
	case symbol.Action:
		return plain + fieldList(fieldsOf(program, name)) + actionResult(program.Actions.Find(name.Text))
	case symbol.Function:
		return plain + parameters(program, name.Text)
	case symbol.TrackKind:
		if kind := trackKind(ix, name.Text); kind != nil {
			return plain + fieldList(kind.Fields)
		}
	case symbol.Enum:
		for _, enum := range ix.Linked.Specs.Enums {
			if enum.Name == name.Text {
				return plain + ": " + strings.Join(enum.Members, " | ")
			}
		}
	case symbol.Property:
		for _, property := range ix.Linked.Specs.Properties {
			if property.Name == name.Text {
				return plain + ": " + property.Type.String()
			}
		}
	case symbol.Entity:
		if entity := program.Names.Find(name.Text); entity != nil && entity.Template != nil && entity.Template.Spec.Prefab != "" {
			return plain + ": " + entity.Template.Spec.Prefab
		}
	}
	if typ := TypeOf(ix, name); typ != flow.TypeNone {
		plain += ": " + typ.String()
	}
	if v := VariableOf(program, name); v != nil && v.Initial.IsSet() && v.Initial.Type() == flow.TypeText {
		plain += fmt.Sprintf(" = %q", v.Initial.Text())
	} else if v != nil && v.Initial.IsSet() {
		plain += " = " + v.Initial.String()
	}
	return plain
}

func scriptSignature(s *core.Script, plain string) string {
	if s == nil {
		return plain
	}
	inputs := make([]flow.Field, len(s.Inputs))
	for i, input := range s.Inputs {
		inputs[i] = flow.Field{Name: input.Name, Type: input.Type}
	}
	return s.Kind.String() + " " + s.Name + fieldList(inputs)
}

func fieldList(fields []flow.Field) string {
	if len(fields) == 0 {
		return ""
	}
	spelled := make([]string, len(fields))
	for i, field := range fields {
		spelled[i] = field.Name + ": " + field.Type.String()
		if field.Required {
			spelled[i] += " (required)"
		}
	}
	return " {" + strings.Join(spelled, ", ") + "}"
}

func actionResult(action *core.Action) (result string) {
	if action != nil && action.Result != flow.TypeNone {
		result = " -> " + action.Result.String()
	}
	if action != nil && action.Waits {
		result += ", which may wait"
	}
	return result
}

func parameters(program *core.Program, name string) string {
	if function := program.Functions.Find(name); function != nil {
		types := make([]string, len(function.Params))
		for i, typ := range function.Params {
			types[i] = typ.String()
		}
		return "(" + strings.Join(types, ", ") + ") -> " + function.Returns.String()
	}
	if builtin := builtinNamed(name); builtin != nil {
		return strings.Join(builtin.Signatures, " or ")
	}
	return ""
}

func builtinNamed(name string) *expr.Builtin {
	all := expr.Builtins()
	at, found := slices.BinarySearchFunc(all, name, func(b expr.Builtin, name string) int { return strings.Compare(b.Name, name) })
	if !found {
		return nil
	}
	return &all[at]
}

// VariableOf returns the compiled variable that a name stands for, or nil.
func VariableOf(program *core.Program, name symbol.Name) *core.Variable {
	switch {
	case name.Kind == symbol.EntityVariable:
		return program.EntityVars.Find(name.Text)
	case name.Kind != symbol.Variable:
	case name.Owner == "":
		return program.Globals.Find(name.Text)
	case program.Scripts.Find(name.Owner) != nil:
		for _, v := range program.Scripts.Find(name.Owner).Locals.List { // the results of steps are only in the list
			if v.Name == name.Text {
				return v
			}
		}
	}
	return nil
}

// TypeOf returns the type of a variable, or of a field of an event or an action. For other names it is TypeNone.
func TypeOf(ix *index.Index, name symbol.Name) flow.Type {
	if ix.Linked == nil {
		return flow.TypeNone
	}
	if v := VariableOf(ix.Linked.Program, name); v != nil {
		return v.Type
	}
	ownerKind := map[symbol.Kind]symbol.Kind{symbol.EventField: symbol.Event, symbol.ActionField: symbol.Action}[name.Kind]
	for _, field := range fieldsOf(ix.Linked.Program, symbol.Name{Kind: ownerKind, Text: name.Owner}) {
		if field.Name == name.Text {
			return field.Type
		}
	}
	return flow.TypeNone
}

// fieldsOf returns the fields of an event or an action.
func fieldsOf(program *core.Program, owner symbol.Name) []flow.Field {
	if event := program.Events.Find(owner.Text); owner.Kind == symbol.Event && event != nil {
		return event.Fields
	}
	if action := program.Actions.Find(owner.Text); owner.Kind == symbol.Action && action != nil {
		return action.Fields
	}
	return nil
}

func trackKind(ix *index.Index, name string) *cinematics.TrackKind {
	if ix.Linked != nil {
		for i, kind := range ix.Linked.Specs.Tracks {
			if kind.Name == name {
				return &ix.Linked.Specs.Tracks[i]
			}
		}
	}
	return nil
}

// pinsOf returns what a node of a graph has.
func pinsOf(ix *index.Index, graph, node string) core.Pins {
	if ix.Linked != nil {
		if s := ix.Linked.Program.Scripts.Find(graph); s != nil && s.Pins != nil {
			return s.Pins(node)
		}
	}
	return core.Pins{}
}

// documentation returns the comment at a name's declaration, or the sentence about a built-in function.
func documentation(ix *index.Index, name symbol.Name) string {
	for _, use := range ix.Of(name, symbol.Define) {
		if file := ix.Linked.Project.File(use.Pos.File); file != nil {
			return commentAt(file, use.Pos)
		}
	}
	if builtin := builtinNamed(name.Text); name.Kind == symbol.Function && builtin != nil {
		return builtin.Doc
	}
	if name.Kind == symbol.Event {
		return core.BuiltinDocs[name.Text]
	}
	return ""
}

// commentAt returns the comment at the end of a declaration's line, or else the lines of comment right above it.
func commentAt(file *script.File, pos flow.Pos) string {
	sign, line := "#", file.Line(pos.Line)
	if script.IsYarn(file.Name) {
		sign = "//"
	}
	text := func(comment string) string { return strings.TrimSpace(strings.TrimLeft(comment, sign)) }
	if at := strings.LastIndex(file.Slice(line), " "+sign); at >= 0 && !inScalar(file, line.Start+at+1) {
		return text(file.Slice(line)[at+1:])
	}
	var above []string
	for number := pos.Line - 1; number >= 1; number-- {
		comment := strings.TrimSpace(file.Slice(file.Line(number)))
		if !strings.HasPrefix(comment, sign) {
			break
		}
		above = append(above, text(comment))
	}
	slices.Reverse(above)
	return strings.Join(above, "\n")
}
