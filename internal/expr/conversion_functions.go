package expr

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
)

func (t functionTable) addConversions() {
	same := func(args []Expr) Expr { return args[0] }
	t.pure("float", same, tFloat)
	for name, round := range map[string]func(float64) float64{"int": math.Trunc, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round} {
		t.pure(name, same, tInt)
		t.pure(name, func(args []Expr) Expr {
			x := args[0].Float
			return intExpr(func(e *engine) int64 {
				if f := round(x(e)); math.Abs(f) < 1<<63 {
					return int64(f)
				}
				return fits(e, 0, false)
			})
		}, tFloat)
	}
	t.pure("int", func(args []Expr) Expr {
		yes := args[0].Value()
		return intExpr(func(e *engine) int64 { return yes(e).Int() })
	}, flow.TypeBool)
	t.pure("int", func(args []Expr) Expr {
		return intExpr(parsed(args[0], func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) }))
	}, tText)
	t.pure("float", func(args []Expr) Expr {
		x := parsed(args[0], func(s string) (float64, error) { return strconv.ParseFloat(s, 64) })
		return floatExpr(func(e *engine) float64 { return finite(e, x(e)) })
	}, tText)
	for _, name := range []string{"string", "text"} {
		t.pure(name, func(args []Expr) Expr { return format(args[0]) }, flow.TypeNone)
	}
	for name, f := range map[string]func(string) string{"upper": strings.ToUpper, "lower": strings.ToLower, "trim": strings.TrimSpace} {
		t.pure(name, func(args []Expr) Expr {
			text := args[0].Text
			return textExpr(func(e *engine) string { return f(text(e)) })
		}, tText)
	}
	t.pure("len", func(args []Expr) Expr {
		text := args[0].Text
		return intExpr(func(e *engine) int64 { return int64(utf8.RuneCountInString(text(e))) })
	}, tText)
}

func parsed[T int64 | float64](x Expr, parse func(string) (T, error)) func(*engine) T {
	text := x.Text
	return func(e *engine) T {
		s := text(e)
		n, err := parse(strings.TrimSpace(s))
		if err != nil {
			e.Faultf(flow.CodeBadValue, "%q is not such a number", s)
		}
		return n
	}
}
