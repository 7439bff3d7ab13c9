package plugin_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// An operator has one closure for a literal on its right, and another for anything else.
func TestIntsAreExactOrRefusedUpToTheirLimits(t *testing.T) {
	s := scripted(t, "variables: {a: 0, b: 0}", nil).Stage
	edges := []int64{math.MinInt64, math.MinInt64 + 1, math.MinInt64 / 3, math.MinInt64/3 - 1, -3, -1, 0, 1, 2, 3, 4, 1 << 32,
		math.MaxInt64 / 3, math.MaxInt64/3 + 1, math.MaxInt64 - 3, math.MaxInt64 - 1, math.MaxInt64}
	for _, a := range edges {
		for _, b := range edges[1:] {
			succeeds(t, s.Set("a", flow.Int(a)), s.Set("b", flow.Int(b)))
			exact := func(op func(z, x, y *big.Int) *big.Int) (value flow.Value) {
				if z := op(new(big.Int), big.NewInt(a), big.NewInt(b)); z.IsInt64() {
					value = flow.Int(z.Int64())
				}
				return value
			}
			for op, want := range map[string]flow.Value{
				"+": exact((*big.Int).Add), "-": exact((*big.Int).Sub), "*": exact((*big.Int).Mul),
				"==": flow.Bool(a == b), "!=": flow.Bool(a != b), "<": flow.Bool(a < b), "<=": flow.Bool(a <= b), ">": flow.Bool(a > b), ">=": flow.Bool(a >= b),
			} {
				for _, text := range []string{"a " + op + " b", fmt.Sprintf("a %s (%d)", op, b), fmt.Sprintf("(a * 1) %s (%d)", op, b)} {
					x, err := s.Compile(flow.Expr(text))
					succeeds(t, err)
					if got, err := x.Value(); (err == nil) != want.IsSet() || err == nil && got != want {
						t.Errorf("%s is %v (%v) for %d and %d, not %v", text, got, err, a, b, want)
					}
				}
			}
		}
	}
}
