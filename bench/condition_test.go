package bench

import (
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
)

const condition = `gold >= 10 && !door_open && name == "x"`

type conditionVariables struct {
	Gold     int
	DoorOpen bool
	Name     string
}

//go:noinline
func (v *conditionVariables) holds() bool { return v.Gold >= 10 && !v.DoorOpen && v.Name == "x" }

func BenchmarkCondition(b *testing.B) {
	variables := &conditionVariables{Gold: 12, Name: "x"}
	b.Run("impl=stagecraft", func(b *testing.B) {
		x, err := newCrowd(b, "variables: {gold: 12, door_open: false, name: x}", 0, false, nil).Compile(condition)
		check(b, err)
		b.ReportAllocs()
		for b.Loop() {
			if !x.Holds() {
				b.Fatal("the condition does not hold")
			}
		}
	})
	b.Run("impl=expr", func(b *testing.B) {
		// A map is its fastest environment: a struct goes through reflection.
		variables := map[string]any{"gold": 12, "door_open": false, "name": "x"}
		program, err := expr.Compile(condition, expr.Env(variables), expr.AsBool())
		check(b, err)
		var machine vm.VM
		b.ReportAllocs()
		for b.Loop() {
			if holds, err := machine.Run(program, variables); err != nil || !holds.(bool) {
				b.Fatal("the condition does not hold", err)
			}
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		for b.Loop() {
			if !variables.holds() {
				b.Fatal("the condition does not hold")
			}
		}
	})
}
