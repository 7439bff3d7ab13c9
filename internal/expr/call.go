package expr

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// overload is one way to call a built-in function. A parameter of TypeNone takes any type.
type overload struct {
	params []flow.Type
	build  func(c *compiler, node ast.Node, args []Expr) Expr
}

// functionTable holds the built-in functions by name. A call takes the first overload that accepts its arguments.
type functionTable map[string][]overload

func (t functionTable) add(name string, build func(c *compiler, node ast.Node, args []Expr) Expr, params ...flow.Type) {
	t[name] = append(t[name], overload{params, build})
}

// pure adds a function of its arguments alone, which is worked out at load if they are constants.
func (t functionTable) pure(name string, build func(args []Expr) Expr, params ...flow.Type) {
	t.add(name, func(c *compiler, _ ast.Node, args []Expr) Expr { return c.fold(build(args), args...) }, params...)
}

func newFunctionTable() functionTable {
	t := functionTable{}
	t.addMaths()
	t.addConversions()
	t.addLists()
	t.addEntities()
	t.addTags()
	t.addScripts()
	t.addYarn()
	t.add("translate", (*compiler).translate, tText)
	return t
}

// builtinNames returns the names of the built-in functions, sorted.
func (env *Env) builtinNames() []string { return slices.Sorted(maps.Keys(env.functions)) }

// IsBuiltin reports whether a function of that name is built in.
func (env *Env) IsBuiltin(name string) bool { return env.functions[name] != nil }

// call compiles a call of a function. The game's own hides a built-in one of the same name.
func (c *compiler) call(node ast.Node, name string, nodes []ast.Node) Expr {
	overloads, game := c.functions[name], c.Program.Functions.Find(name)
	switch {
	case game != nil:
		overloads = []overload{{game.Params, func(c *compiler, _ ast.Node, args []Expr) Expr { return c.gameFunction(game, args) }}}
	case overloads == nil:
		return c.UnknownWithAdvice(c.at(node), "function", name, suggest.Register("functions"), c.Program.Functions.Names, c.builtinNames())
	case (name == "min" || name == "max") && len(nodes) > 2:
		nodes = []ast.Node{nodes[0], &ast.CallNode{Callee: node, Arguments: nodes[1:]}}
	}
	c.mention(symbol.Name{Kind: symbol.Function, Text: name}, symbol.Call, c.at(node))
	args := c.arguments(overloads[len(overloads)-1], nodes)
	if !allOK(args) {
		return Expr{}
	}
	if game == nil {
		c.mentionArguments(name, nodes, args)
	}
	if game != nil || name != "alive" && name != "has" { // those two ask whether the entity is there
		for i := range args {
			args[i] = c.awaitEntity(args[i])
		}
	}
	var wanted []string
	for _, o := range overloads {
		if converted, ok := o.accept(args); ok {
			return o.build(c, node, converted)
		}
		wanted = append(wanted, signature(o.params))
	}
	given := make([]flow.Type, len(args))
	for i, arg := range args {
		given[i] = arg.Type
	}
	return c.mismatch(node, "%s takes %s, not %s", name, strings.Join(wanted, " or "), signature(given))
}

// arguments compiles a call's arguments. An overload's parameters tell which literals are lists or members of enums.
func (c *compiler) arguments(o overload, nodes []ast.Node) []Expr {
	args := make([]Expr, len(nodes))
	for i, node := range nodes {
		wanted := flow.TypeNone
		if i < len(o.params) {
			wanted = o.params[i]
		}
		if wanted == listItem {
			wanted = args[0].Type.Item()
		}
		args[i] = c.compileFor(wanted, node)
	}
	return args
}

func allOK(list []Expr) bool { return !slices.ContainsFunc(list, func(x Expr) bool { return !x.OK() }) }

// accept returns the arguments as the overload's parameters, if they can be.
func (o overload) accept(args []Expr) (converted []Expr, ok bool) {
	if len(args) != len(o.params) {
		return nil, false
	}
	converted = slices.Clone(args)
	for i, typ := range o.params {
		switch typ {
		case flow.TypeNone:
			continue
		case listItem:
			typ = soughtType(args[i].Type, args[0].Type.Item())
		}
		if !convertible(args[i].Type, typ) {
			return nil, false
		}
		converted[i] = convert(args[i], typ)
	}
	return converted, true
}

func signature(types []flow.Type) string {
	names := make([]string, len(types))
	for i, typ := range types {
		switch typ {
		case flow.TypeNone:
			names[i] = "any value"
		case anyList:
			names[i] = "list"
		case listItem:
			names[i] = "one of its items"
		default:
			names[i] = typ.String()
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// gameFunction compiles a call of the game's code, which passes the gateway so that a recording holds its answer.
func (c *compiler) gameFunction(f *core.Function, args []Expr) Expr {
	c.hasEffects()
	values := make([]func(*engine) flow.Value, len(args))
	for i, arg := range args {
		values[i] = arg.ForGame().Value()
	}
	return FromValue(f.Returns, func(e *engine) (result flow.Value) {
		base := len(e.Scratch)
		for _, value := range values {
			v := value(e)
			e.Push(v)
		}
		if !e.Faulted() {
			answer := e.AskGame(func() core.Answer {
				if f.Call == nil {
					return core.Answer{Value: e.Resolve(e.RunOf(e.Current).Level, f.Returns, e.DeclaredValue(f, e.Scratch[base:]))}
				}
				if value := f.Call(e.Scratch[base:]); value.IsSet() {
					return core.Answer{Value: value}
				}
				return core.Answer{Status: flow.Waiting}
			})
			result = answer.Value
			if answer.Status == flow.Waiting {
				e.Missing(entityAbsent)
			}
		}
		e.Scratch = e.Scratch[:base]
		return checkedAnswer(e, result, f.Returns, f.Name)
	})
}

// ForGame returns an expression whose value is handed to the game's code. An entity that has gone, or a name that
// nothing bears, is then a fault, since the game has no handle for it.
func (x Expr) ForGame() Expr {
	if x.Type != flow.TypeEntity {
		return x
	}
	return entityExpr(func(e *engine) flow.EntityID {
		id := x.Entity(e)
		if id != 0 || x.named {
			e.RequireEntity(id)
		}
		return id
	})
}

// checkedAnswer returns what the game gave for a name, or the type's zero if it gave nothing. An answer that is no
// value of the type, such as NaN or a text that is no member of the enum, is a fault.
func checkedAnswer(e *engine, answer flow.Value, typ flow.Type, name string) flow.Value {
	if !answer.IsSet() {
		return typ.Zero()
	}
	value, err := core.Checked(answer, typ, name)
	if err != nil {
		e.Faultf(flow.CodeBadValue, "%s returned %s, which cannot be %s", name, answer, article(typ))
		return typ.Zero()
	}
	return value
}
