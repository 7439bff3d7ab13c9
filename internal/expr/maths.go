package expr

import (
	"cmp"
	"math"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// Short names for the tables of functions.
const (
	tInt    = flow.TypeInt
	tFloat  = flow.TypeFloat
	tText   = flow.TypeText
	tVec    = flow.TypeVec
	tEntity = flow.TypeEntity
)

func (t functionTable) addMaths() {
	t.pure("abs", func(args []Expr) Expr {
		n := args[0].Int
		return intExpr(func(e *engine) int64 {
			x := n(e)
			return fits(e, max(x, -x), x != math.MinInt64)
		})
	}, tInt)
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "sqrt": math.Sqrt, "sin": exact.Sin, "cos": exact.Cos, "exp": exact.Exp, "ln": exact.Log,
		"tan":     func(x float64) float64 { return exact.Sin(x) / exact.Cos(x) },
		"radians": func(x float64) float64 { return x * (math.Pi / 180) },
		"degrees": func(x float64) float64 { return x * (180 / math.Pi) },
	} {
		t.pure(name, func(args []Expr) Expr {
			x := args[0].Float
			return floatExpr(func(e *engine) float64 { return finite(e, f(x(e))) })
		}, tFloat)
	}
	t.addLimits()
	for name, f := range map[string]func(x, y float64) float64{"atan2": exact.Atan2, "pow": exact.Pow} {
		t.pure(name, func(args []Expr) Expr {
			x, y := args[0].Float, args[1].Float
			return floatExpr(func(e *engine) float64 { return finite(e, f(x(e), y(e))) })
		}, tFloat, tFloat)
	}
	t.pure("lerp", func(args []Expr) Expr {
		from, to, share := args[0].Float, args[1].Float, args[2].Float
		return floatExpr(func(e *engine) float64 { return lerp(e, from(e), to(e), share(e)) })
	}, tFloat, tFloat, tFloat)
	t.pure("lerp", func(args []Expr) Expr {
		from, to, share := args[0].Vec, args[1].Vec, args[2].Float
		return vecExpr(func(e *engine) flow.Vec {
			a, b, f := from(e), to(e), share(e)
			return flow.Vec{X: lerp(e, a.X, b.X, f), Y: lerp(e, a.Y, b.Y, f)}
		})
	}, tVec, tVec, tFloat)
	t.addVectors()
	t.add("random", (*compiler).random)
	t.add("random", (*compiler).random, tInt, tInt)
	t.add("random", (*compiler).random, tFloat, tFloat)
}

func lerp(e *engine, from, to, share float64) float64 {
	return finite(e, from+float64((to-from)*share))
}

func (t functionTable) addLimits() {
	t.pure("min", func(a []Expr) Expr { return intExpr(least(a[0].Int, a[1].Int)) }, tInt, tInt)
	t.pure("min", func(a []Expr) Expr { return floatExpr(least(a[0].Float, a[1].Float)) }, tFloat, tFloat)
	t.pure("max", func(a []Expr) Expr { return intExpr(most(a[0].Int, a[1].Int)) }, tInt, tInt)
	t.pure("max", func(a []Expr) Expr { return floatExpr(most(a[0].Float, a[1].Float)) }, tFloat, tFloat)
	t.pure("clamp", func(a []Expr) Expr { return intExpr(least(most(a[0].Int, a[1].Int), a[2].Int)) }, tInt, tInt, tInt)
	t.pure("clamp", func(a []Expr) Expr { return floatExpr(least(most(a[0].Float, a[1].Float), a[2].Float)) }, tFloat, tFloat, tFloat)
	t.pure("sign", func(a []Expr) Expr {
		x := a[0].Float
		return intExpr(func(e *engine) int64 { return int64(cmp.Compare(x(e), 0)) })
	}, tFloat)
}

func least[T int64 | float64](a, b func(*engine) T) func(*engine) T {
	return func(e *engine) T { return min(a(e), b(e)) }
}

func most[T int64 | float64](a, b func(*engine) T) func(*engine) T {
	return func(e *engine) T { return max(a(e), b(e)) }
}

func length(v flow.Vec) float64 { return exact.Length(v.X, v.Y) }

func (t functionTable) addVectors() {
	t.pure("vec", func(args []Expr) Expr { return vecOf(args[0].Float, args[1].Float) }, tFloat, tFloat)
	t.pure("length", func(args []Expr) Expr { return lengthOf(args[0]) }, tVec)
	t.pure("normalize", func(args []Expr) Expr {
		vec := args[0].Vec
		return vecExpr(func(e *engine) flow.Vec {
			v := vec(e)
			if size := finite(e, length(v)); size > 0 {
				return flow.Vec{X: v.X / size, Y: v.Y / size}
			}
			return flow.Vec{}
		})
	}, tVec)
	t.pure("dot", func(args []Expr) Expr {
		a, b := args[0].Vec, args[1].Vec
		return floatExpr(func(e *engine) float64 {
			u, v := a(e), b(e)
			return finite(e, float64(u.X*v.X)+float64(u.Y*v.Y))
		})
	}, tVec, tVec)
}

func vecOf(x, y func(*engine) float64) Expr {
	return vecExpr(func(e *engine) flow.Vec { return flow.Vec{X: x(e), Y: y(e)} })
}

func lengthOf(x Expr) Expr {
	vec := x.Vec
	return floatExpr(func(e *engine) float64 { return finite(e, length(vec(e))) })
}

// random gives a float from 0 up to 1, an int from a to b inclusive, or a float from a up to b.
func (c *compiler) random(_ ast.Node, args []Expr) Expr {
	c.hasEffects()
	if len(args) == 0 {
		return floatExpr((*engine).Random)
	}
	if args[0].Type == tFloat {
		low, high := args[0].Float, args[1].Float
		return floatExpr(func(e *engine) float64 {
			a, b := low(e), high(e)
			return lerp(e, a, b, e.RandomFor(core.Draw{Low: a, High: b}))
		})
	}
	low, high := args[0].Int, args[1].Int
	return intExpr(func(e *engine) int64 {
		a, b := low(e), high(e)
		if b < a {
			e.Faultf(flow.CodeBadValue, "there is no int from %d to %d", a, b)
		}
		return e.RandomFrom(a, uint64(b-a)+1)
	})
}
