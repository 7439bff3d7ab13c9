package bench

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const graphScript = `
variables: {armour: 2}
events: {Hit: {damage: int}}
graphs:
  React:
    nodes:
      hit: {on: Hit}
      hurts: {branch: hit.damage > 5}
      net: {query: hit.damage - armour}
      double: {query: net.value * 2}
      flash: {flash: {}}
      sound: {sound: {}}
      harm: {harm: {amount: double.value}}
      score: {score: {}}
    wires: [hit -> hurts, hurts.true -> flash, flash -> sound, sound -> harm, harm -> score]
`

const graphInLua = `
armour = 2
local flash, sound, harm, score = flash, sound, harm, score
local function net(damage) return damage - armour end
local function double(damage) return net(damage) * 2 end
function on_hit(entity, damage)
  if damage > 5 then
    flash(entity)
    sound(entity)
    harm(entity, double(damage))
    score(entity)
  end
end
`

// The damage of 9 makes a harm of 14, and the three other actions count 1 each.
const graphDamage, graphTotal = 9, 17

func measureGraph(b *testing.B, total *int, frame func()) {
	frame()
	*total = 0
	settle()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	if *total != b.N*agents*graphTotal {
		b.Fatalf("the actions add up to %d after %d frames", *total, b.N)
	}
}

func BenchmarkGraph(b *testing.B) {
	total, plain := 0, []string{"flash", "sound", "score"}
	graphs := func(b *testing.B) *crowd {
		c := newCrowd(b, graphScript, agents, true, func(stage *plugin.Stage) {
			for _, name := range plain {
				plugin.Action(stage, name, func(plugin.Call, struct{}) flow.Status { total++; return flow.Done })
			}
			plugin.Action(stage, "harm", func(_ plugin.Call, p struct{ Amount int }) flow.Status { total += p.Amount; return flow.Done })
		})
		c.launch(b, "React")
		return c
	}
	// The game has looked up the event and its entities once, as it has the function and its arguments for Lua.
	b.Run("impl=stagecraft", func(b *testing.B) {
		c := graphs(b)
		hit, subjects := c.Signal("Hit", "damage"), c.subjects()
		measureGraph(b, &total, func() {
			for _, subject := range subjects {
				if err := hit.Emit(subject, flow.Int(graphDamage)); err != nil {
					b.Fatal(err)
				}
			}
			check(b, c.Update())
		})
	})
	b.Run("impl=stagecraft-by-name", func(b *testing.B) {
		c := graphs(b)
		measureGraph(b, &total, func() {
			for _, entity := range c.entities {
				if err := c.On(entity).Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(graphDamage)}); err != nil {
					b.Fatal(err)
				}
			}
			check(b, c.Update())
		})
	})
	b.Run("impl=gopherlua", func(b *testing.B) {
		state := lua.NewState()
		defer state.Close()
		for _, name := range plain {
			state.Register(name, func(*lua.LState) int { total++; return 0 })
		}
		state.Register("harm", func(l *lua.LState) int { total += l.ToInt(2); return 0 })
		check(b, state.DoString(graphInLua))
		handler, damage := lua.P{Fn: state.GetGlobal("on_hit"), Protect: true}, lua.LValue(lua.LNumber(graphDamage))
		entities := make([]lua.LValue, agents)
		for i := range entities {
			entities[i] = lua.LNumber(i)
		}
		measureGraph(b, &total, func() {
			for _, entity := range entities {
				if err := state.CallByParam(handler, entity, damage); err != nil {
					b.Fatal(err)
				}
			}
		})
	})
}
