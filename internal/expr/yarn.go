package expr

import (
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

// addYarn adds those of Yarn's standard functions that scripts do not have under the same name. Any script may use them.
func (t functionTable) addYarn() {
	t.add("random_range_float", (*compiler).random, flow.TypeFloat, flow.TypeFloat)
	t.add("random_range", func(c *compiler, node ast.Node, args []Expr) Expr {
		if isFraction(args[0]) || isFraction(args[1]) {
			return c.random(node, args)
		}
		return c.random(node, []Expr{c.builtin(node, "ceil", args[0]), c.builtin(node, "floor", args[1])})
	}, flow.TypeFloat, flow.TypeFloat)
	t.add("dice", func(c *compiler, node ast.Node, args []Expr) Expr {
		return c.random(node, []Expr{Constant(flow.Int(1)), c.builtin(node, "floor", args[0])})
	}, flow.TypeFloat)
	t.add("inc", func(c *compiler, node ast.Node, args []Expr) Expr {
		return arithmetic("+", c.builtin(node, "floor", args[0]), Constant(flow.Int(1)))
	}, flow.TypeFloat)
	t.add("dec", func(c *compiler, node ast.Node, args []Expr) Expr {
		return arithmetic("-", c.builtin(node, "ceil", args[0]), Constant(flow.Int(1)))
	}, flow.TypeFloat)
	t.pure("decimal", func(args []Expr) Expr {
		x := args[0].Float
		return floatExpr(func(e *engine) float64 { return fraction(x(e)) })
	}, flow.TypeFloat)
	t.pure("round_places", func(args []Expr) Expr {
		x, places := args[0].Float, args[1].Float
		return floatExpr(func(e *engine) float64 { return finite(e, roundPlaces(x(e), places(e))) })
	}, flow.TypeFloat, flow.TypeFloat)
	t.addYarnConversions()
	t.addVisits()
}

// isFraction reports whether a number is known at load not to be whole.
func isFraction(x Expr) bool {
	return x.IsConstant() && x.Constant.Float() != math.Trunc(x.Constant.Float())
}

func (t functionTable) addYarnConversions() {
	for _, from := range []flow.Type{flow.TypeFloat, flow.TypeText} {
		t.add("number", func(c *compiler, node ast.Node, args []Expr) Expr { return c.builtin(node, "float", args[0]) }, from)
	}
	t.add("number", func(c *compiler, node ast.Node, args []Expr) Expr { return c.builtin(node, "int", args[0]) }, flow.TypeBool)

	t.pure("bool", func(args []Expr) Expr { return args[0] }, flow.TypeBool)
	t.pure("bool", func(args []Expr) Expr {
		x := args[0].Float
		return boolExpr(func(e *engine) bool { return x(e) != 0 })
	}, flow.TypeFloat)
	t.pure("bool", func(args []Expr) Expr {
		text := args[0].Text
		return boolExpr(func(e *engine) bool {
			word := strings.ToLower(strings.TrimSpace(text(e)))
			if word != "true" && word != "false" {
				e.Faultf(flow.CodeBadValue, "%q is neither true nor false", word)
			}
			return word == "true"
		})
	}, flow.TypeText)

	// Yarn has one kind of number, and whole passes one to a field or a parameter that takes an int.
	t.pure("whole", func(args []Expr) Expr { return args[0] }, flow.TypeInt)
	t.pure("whole", func(args []Expr) Expr {
		x := args[0].Float
		return intExpr(func(e *engine) int64 {
			f := x(e)
			if f != math.Trunc(f) || math.Abs(f) >= 1<<63 {
				e.Faultf(flow.CodeBadValue, "%v is not a whole number; round it", f)
				return 0
			}
			return int64(f)
		})
	}, flow.TypeFloat)

	t.add("format_invariant", func(c *compiler, node ast.Node, args []Expr) Expr { return c.builtin(node, "string", args[0]) }, flow.TypeFloat)
	t.pure("format", func(args []Expr) Expr {
		pattern, value := args[0].Text, args[1].Value()
		return textExpr(func(e *engine) string { return formatWith(e, pattern(e), value(e)) })
	}, flow.TypeText, flow.TypeNone)
}

// builtin calls the built-in function of a name, even if the game has its own. One of its forms must take the argument.
func (c *compiler) builtin(node ast.Node, name string, argument Expr) Expr {
	for _, f := range c.functions[name] {
		if args, ok := f.accept([]Expr{argument}); ok {
			return f.build(c, node, args)
		}
	}
	return c.mismatch(node, "%s cannot take %s", name, article(argument.Type))
}

// fraction returns what follows a number's decimal point, as it is written: 0.51 for 4.51, and not 0.5099999999999998.
func fraction(x float64) float64 {
	_, digits, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	f, _ := strconv.ParseFloat("0."+digits, 64) // it is all digits
	return math.Copysign(f, x)
}

func roundPlaces(x, places float64) float64 {
	const mostPlaces = 15
	scale := math.Pow10(int(min(max(places, 0), mostPlaces)))
	return math.Round(x*scale) / scale
}
