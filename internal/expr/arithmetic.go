package expr

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// arithmetic returns a op b, or the zero Expr if the operator does not take those types.
func arithmetic(op string, a, b Expr) Expr {
	switch {
	case a.Type == flow.TypeText && b.Type == flow.TypeText && op == "+":
		return join([]Expr{a, b})
	case a.Type == flow.TypeVec || b.Type == flow.TypeVec:
		return vecArithmetic(op, a, b)
	case !isNumber(a.Type) || !isNumber(b.Type):
		return Expr{}
	case a.Type == flow.TypeInt && b.Type == flow.TypeInt && b.Constant.Int() > 0 && (op == "+" || op == "-" || op == "*"):
		return intExpr(withLiteral(op, a.Int, b.Constant.Int()))
	case a.Type == flow.TypeInt && b.Type == flow.TypeInt && (op == "+" || op == "-" || op == "*" || op == "%"):
		return intExpr(intArithmetic(op, a.Int, b.Int))
	}
	apply := floatOperator(op)
	if apply == nil {
		return Expr{}
	}
	x, y := floatOf(a), floatOf(b)
	return floatExpr(func(e *engine) float64 { return apply(e, x(e), y(e)) })
}

// floatOf returns the closure that gives a number of any type as a float.
func floatOf(x Expr) func(*engine) float64 { return convert(x, flow.TypeFloat).Float }

// withLiteral returns a + n, a - n or a * n for a literal n above zero. It knows at load which values of a would overflow.
//
//go:noinline
func withLiteral(op string, a func(*engine) int64, n int64) func(*engine) int64 {
	// A closure loads all that it captures before its first call, and these are needed only after that.
	by := &struct {
		times, plus int64
		fitting     span
	}{1, n, span{math.MinInt64, math.MaxInt64 - n}}
	switch op {
	case "-":
		by.plus, by.fitting = -n, span{math.MinInt64 + n, math.MaxInt64}
	case "*":
		by.times, by.plus, by.fitting = n, 0, span{math.MinInt64 / n, math.MaxInt64 / n}
	}
	return func(e *engine) int64 {
		x := a(e)
		if by.fitting.has(x) {
			return x*by.times + by.plus
		}
		return overflow(e)
	}
}

// intArithmetic returns a op b for +, -, * and %. A result that does not fit in 64 bits is a fault.
//
//go:noinline
func intArithmetic(op string, a, b func(*engine) int64) func(*engine) int64 {
	switch op {
	case "+":
		return func(e *engine) int64 {
			x, y := a(e), b(e)
			if ((x+y)^x)&((x+y)^y) >= 0 { // it has overflowed only if its sign differs from that of both
				return x + y
			}
			return overflow(e)
		}
	case "-":
		return func(e *engine) int64 {
			x, y := a(e), b(e)
			if (x^y)&((x-y)^x) >= 0 { // it has overflowed only if the signs differ, and it has that of y
				return x - y
			}
			return overflow(e)
		}
	case "*":
		return func(e *engine) int64 {
			x, y := a(e), b(e)
			small := uint64((x+1<<31)|(y+1<<31))>>32 == 0 // both fit in 32 bits, which spares the division
			if small || x == 0 || x*y/x == y && (x != -1 || y != math.MinInt64) {
				return x * y
			}
			return overflow(e)
		}
	}
	return func(e *engine) int64 {
		x, y := a(e), b(e)
		if y == 0 {
			return int64(divisionByZero(e))
		}
		return x % y
	}
}

func fits(e *engine, n int64, ok bool) int64 {
	if !ok {
		return overflow(e)
	}
	return n
}

func overflow(e *engine) int64 {
	e.Faultf(flow.CodeBadValue, "the result is too large for an int")
	return 0
}

func divisionByZero(e *engine) float64 {
	e.Faultf(flow.CodeBadValue, "division by zero")
	return 0
}

// finite returns f, unless it is NaN or infinite, which is a fault.
func finite(e *engine, f float64) float64 {
	if f*0 != 0 {
		e.Faultf(flow.CodeBadValue, "the result is not a finite number")
		return 0
	}
	return f
}

// floatOperator returns an operator that rounds its own result, so that no build fuses two of them.
func floatOperator(op string) func(e *engine, x, y float64) float64 {
	switch op {
	case "+":
		return func(e *engine, x, y float64) float64 { return finite(e, x+y) }
	case "-":
		return func(e *engine, x, y float64) float64 { return finite(e, x-y) }
	case "*":
		return func(e *engine, x, y float64) float64 { return finite(e, x*y) }
	case "**", "^":
		return func(e *engine, x, y float64) float64 { return finite(e, exact.Pow(x, y)) }
	case "/", "%":
		remainder := op == "%"
		return func(e *engine, x, y float64) float64 {
			if y == 0 {
				return divisionByZero(e)
			} else if remainder {
				return math.Mod(x, y)
			}
			return finite(e, x/y)
		}
	}
	return nil
}

func vecArithmetic(op string, a, b Expr) Expr {
	if op == "*" && b.Type == flow.TypeVec {
		a, b = b, a
	}
	apply, left, right := floatOperator(op), a.Vec, b.Vec
	switch {
	case a.Type == b.Type && (op == "+" || op == "-"):
	case a.Type == flow.TypeVec && isNumber(b.Type) && (op == "*" || op == "/"):
		scale := floatOf(b)
		right = func(e *engine) flow.Vec {
			f := scale(e)
			return flow.Vec{X: f, Y: f}
		}
	default:
		return Expr{}
	}
	return vecExpr(func(e *engine) flow.Vec {
		u, v := left(e), right(e)
		return flow.Vec{X: apply(e, u.X, v.X), Y: apply(e, u.Y, v.Y)}
	})
}
