package expr

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// form is one way to call a built-in function. A parameter of TypeNone takes any type.
type form struct {
	params []flow.Type
	build  func(c *compiler, node ast.Node, args []Expr) Expr
}

type functionTable map[string][]form

func (t functionTable) add(name string, build func(c *compiler, node ast.Node, args []Expr) Expr, params ...flow.Type) {
	t[name] = append(t[name], form{params, build})
}

// pure adds a function of its arguments alone, which is worked out at load if they are constants.
func (t functionTable) pure(name string, build func(args []Expr) Expr, params ...flow.Type) {
	t.add(name, func(c *compiler, _ ast.Node, args []Expr) Expr { return c.fold(build(args), args...) }, params...)
}

func newFunctionTable() functionTable {
	t := functionTable{}
	t.addMaths()
	t.addConversions()
	t.addEntities()
	t.addTags()
	t.addScripts()
	return t
}

// builtinNames returns the names of the built-in functions, sorted.
func (env *Env) builtinNames() []string { return slices.Sorted(maps.Keys(env.functions)) }

func (c *compiler) call(node ast.Node, name string, nodes []ast.Node) Expr {
	if (name == "min" || name == "max") && len(nodes) > 2 {
		rest := &ast.BuiltinNode{Name: name, Arguments: nodes[1:]}
		rest.SetLocation(node.Location())
		nodes = []ast.Node{nodes[0], rest}
	}
	forms := c.functions[name]
	if game := c.Program.Functions.Find(name); game != nil {
		forms = []form{{game.Params, func(c *compiler, _ ast.Node, args []Expr) Expr { return c.gameFunction(game, args) }}}
	}
	if forms == nil {
		return c.Unknown(c.at(node), "function", name, c.Program.Functions.Names, c.builtinNames())
	}
	args := make([]Expr, len(nodes))
	for i, arg := range nodes {
		args[i] = c.compile(arg)
	}
	if slices.ContainsFunc(args, func(x Expr) bool { return !x.OK() }) {
		return Expr{}
	}
	var wanted []string
	for _, f := range forms {
		if widened, ok := f.accept(args); ok {
			return f.build(c, node, widened)
		}
		wanted = append(wanted, signature(f.params))
	}
	given := make([]flow.Type, len(args))
	for i, arg := range args {
		given[i] = arg.Type
	}
	return c.mismatch(node, "%s takes %s, not %s", name, strings.Join(wanted, " or "), signature(given))
}

func (f form) accept(args []Expr) (widened []Expr, ok bool) {
	if len(args) != len(f.params) {
		return nil, false
	}
	widened = slices.Clone(args)
	for i, typ := range f.params {
		if typ != flow.TypeNone {
			if widened[i], ok = widen(args[i], typ); !ok {
				return nil, false
			}
		}
	}
	return widened, true
}

func signature(types []flow.Type) string {
	names := make([]string, len(types))
	for i, typ := range types {
		if names[i] = typ.String(); typ == flow.TypeNone {
			names[i] = "any value"
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (c *compiler) gameFunction(f *core.Function, args []Expr) Expr {
	c.opaque()
	values := make([]func(*engine) flow.Value, len(args))
	for i, arg := range args {
		values[i] = arg.Value()
	}
	return FromValue(f.Returns, func(e *engine) (result flow.Value) {
		base := len(e.Scratch)
		for _, value := range values {
			v := value(e)
			e.Push(v)
		}
		if !e.Faulted() {
			result = e.AskGame(func() core.Answer {
				if f.Call == nil {
					return core.Answer{Value: f.Value}
				}
				return core.Answer{Value: f.Call(e.Scratch[base:])}
			}).Value
		}
		e.Scratch = e.Scratch[:base]
		if !core.Finite(result) {
			e.Faultf(flow.CodeBadValue, "%s returned %s", f.Name, result)
		}
		if !result.IsSet() {
			return core.Zero(f.Returns)
		}
		return result
	})
}
