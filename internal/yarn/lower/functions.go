package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// signature is what one of Yarn's standard functions takes and gives. A parameter that is unknown takes any type.
type signature struct {
	result kind
	params []kind
}

// standard holds the types of Yarn's standard functions, for inference. Package expr has the functions themselves.
var standard = map[string]signature{
	"visited":            {boolean, []kind{text}},
	"visited_count":      {number, []kind{text}},
	"has_any_content":    {boolean, []kind{text}},
	"random":             {number, nil},
	"random_range":       {number, []kind{number, number}},
	"random_range_float": {number, []kind{number, number}},
	"dice":               {number, []kind{number}},
	"min":                {number, []kind{number, number}},
	"max":                {number, []kind{number, number}},
	"round":              {number, []kind{number}},
	"round_places":       {number, []kind{number, number}},
	"floor":              {number, []kind{number}},
	"ceil":               {number, []kind{number}},
	"inc":                {number, []kind{number}},
	"dec":                {number, []kind{number}},
	"decimal":            {number, []kind{number}},
	"int":                {number, []kind{number}},
	"format_invariant":   {text, []kind{number}},
	"format":             {text, []kind{text, unknown}},
	"string":             {text, []kind{unknown}},
	"number":             {number, []kind{unknown}},
	"bool":               {boolean, []kind{unknown}},
}

func (l *Lowering) typeOfCall(x *yarn.Expr) *typ {
	name := x.Word.Text
	if game := l.env.Program.Functions.Find(name); game != nil {
		l.checkArguments(x, l.parameters(game.Params))
		return l.typeOf(game.Returns)
	}
	if known, isStandard := standard[name]; isStandard {
		params := make([]*typ, len(known.params))
		for i, k := range known.params {
			params[i] = &typ{kind: k}
		}
		l.checkArguments(x, params)
		return &typ{kind: known.result}
	}
	for _, argument := range x.Operands {
		l.typeOfExpr(argument)
	}
	if l.env.IsBuiltin(name) {
		return &typ{} // the compiler checks the call, and its use tells its type
	}
	if !l.unreachable {
		names := slices.Concat(l.env.Program.Functions.Names, slices.Collect(maps.Keys(standard)))
		hint := l.env.Hint(name, slices.Values(names))
		if hint == "" {
			hint = suggest.Register("functions")
		}
		l.errorf(flow.CodeUnknownName, x.Start, "there is no function %q%s", name, hint)
	}
	return &typ{kind: broken}
}

// parameters returns what Yarn gives for a game's parameters. An entity may be given by its name.
func (l *Lowering) parameters(stored []flow.Type) []*typ {
	params := make([]*typ, len(stored))
	for i, t := range stored {
		params[i] = l.typeOf(t)
		if t == flow.TypeEntity {
			params[i] = &typ{}
		}
	}
	return params
}

func (l *Lowering) checkArguments(call *yarn.Expr, params []*typ) {
	if len(params) != len(call.Operands) {
		l.errorf(flow.CodeTypeMismatch, call.Start, "%s takes %s, not %d", call.Word.Text, count(len(params), "argument"), len(call.Operands))
	}
	for i, argument := range call.Operands {
		if i < len(params) {
			l.argument(argument, params[i])
		} else {
			l.typeOfExpr(argument)
		}
	}
}

// inferCall checks <<call>>, which can also call one of the game's actions.
func (l *Lowering) inferCall(s *yarn.Call) {
	action := l.calledAction(s)
	if action == nil {
		l.typeOfExpr(s.Function)
		return
	}
	var stored []flow.Type
	for _, field := range action.Fields {
		stored = append(stored, field.Type)
	}
	l.checkArguments(s.Function, l.parameters(stored))
}

func (l *Lowering) calledAction(s *yarn.Call) *flow.Action {
	name, program := s.Function.Word.Text, l.env.Program
	if action := program.Actions.Find(name); action != nil && program.Functions.Find(name) == nil {
		return &action.Action
	}
	return nil
}

// call spells a call of a function.
func (l *Lowering) call(x *yarn.Expr) string {
	name := x.Word.Text
	game := l.env.Program.Functions.Find(name)
	_, isStandard := standard[name]
	arguments := make([]string, len(x.Operands))
	for i, argument := range x.Operands {
		switch {
		case game != nil && i < len(game.Params):
			arguments[i] = l.converted(argument, game.Params[i])
		case name == "string" || name == "format":
			arguments[i] = l.shown(argument)
		case isStandard:
			arguments[i] = l.rawValue(argument)
		default:
			arguments[i] = l.spell(argument)
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}
