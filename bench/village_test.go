package bench

import (
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const villagers = 10_000

// Each villager walks a round of four stops and picks a herb after it, rests after every six stops, and is rewarded
// for every three herbs. That quest is a tree, since a machine with a title belongs to the whole game.
const villageScript = `
enums:
  Item: [herb, bread]
prefabs:
  Villager:
    variables:
      round: [[0, 0], [90, 0], [90, 60], [0, 60]]
      pause: 1s
      tired: 0
      bag: {type: list of Item, value: [bread]}
    scripts: [Patrol, Mood, Herbs]
trees:
  Patrol:
    do:
      while: true
      do:
        - each: {in: self.round}
          as: stop
          do:
            - wait: self.pause
            - go_to: {place: stop}
            - set: {self.tired: self.tired + 1}
        - set: {self.bag: "append(self.bag, 'herb')"}
  Herbs:
    do:
      while: true
      do:
        - wait_until: count(self.bag, 'herb') >= 3
        - reward: {}
        - set: {self.bag: [bread]}
        - wait: 250ms
machines:
  Mood:
    start: Working
    states:
      Working:
        when: {if: self.tired >= 6, to: Resting}
      Resting:
        enter: [{yawn: {}}, {set: {self.tired: 0}}]
        after: {time: 250ms, to: Working}
`

// In Lua a coroutine yields the ticks that it sleeps, or nothing while it waits for a condition. A condition is tested
// only when its variable is set, and its coroutine is woken only if it holds.
const villageLua = `
local round = {{0, 0}, {90, 0}, {90, 60}, {0, 60}}
local yield, go_to, yawn, reward, wake = coroutine.yield, go_to, yawn, reward, wake

local function is_tired(v) return v.tired >= 6 end

local function has_herbs(v)
  local bag, herbs = v.bag, 0
  for i = 1, #bag do
    if bag[i] == "herb" then herbs = herbs + 1 end
  end
  return herbs >= 3
end

function villager(pause, mood, quest)
  return {round = round, pause = pause, tired = 0, bag = {"bread"}, mood = mood, quest = quest}
end

function patrol(v)
  while true do
    for i = 1, #v.round do
      yield(v.pause)
      local stop = v.round[i]
      go_to(stop[1], stop[2])
      v.tired = v.tired + 1
      if is_tired(v) then wake(v.mood) end
    end
    v.bag[#v.bag + 1] = "herb"
    if has_herbs(v) then wake(v.quest) end
  end
end

function mood(v)
  while true do
    if not is_tired(v) then yield() end
    yawn()
    v.tired = 0
    yield(15)
  end
end

function herbs(v)
  while true do
    if not has_herbs(v) then yield() end
    reward()
    v.bag = {"bread"}
    yield(15)
  end
end`

// pauseOf returns the ticks for which a villager waits at each stop.
func pauseOf(villager int) int { return 30 + villager%90 }

// villageTotals counts what the villagers have asked of the game.
type villageTotals struct {
	stops, yawns, rewards int
	eastwards             float64
}

func villageAfter(ticks int) (want villageTotals) {
	for i := range villagers {
		stops := ticks / pauseOf(i)
		want.stops, want.yawns, want.rewards = want.stops+stops, want.yawns+stops/6, want.rewards+stops/12
		want.eastwards += float64(stops/4*180 + [...]int{0, 0, 90, 180}[stops%4])
	}
	return want
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// timeVillage times a tick of a village that has been running for a while, and reports the memory that it holds.
func timeVillage(b *testing.B, build func(*testing.B, *villageTotals) (tick func())) {
	const warmUp = 1500 // by then everybody has been rewarded
	var got villageTotals
	before := liveHeap()
	tick := build(b, &got)
	for range warmUp {
		tick()
	}
	held, ticks := liveHeap()-before, warmUp
	for b.Loop() {
		tick()
		ticks++
	}
	if want := villageAfter(ticks); got != want {
		b.Fatalf("after %d ticks the totals are %+v, not %+v", ticks, got, want)
	}
	b.ReportMetric(held/villagers, "B/villager")
}

func stageVillage(b *testing.B, totals *villageTotals) (tick func()) {
	c := newCrowd(b, villageScript, 0, true, func(s *plugin.Stage) {
		plugin.Action(s, "go_to", func(_ plugin.Call, p struct{ Place flow.Vec }) flow.Status {
			totals.stops, totals.eastwards = totals.stops+1, totals.eastwards+p.Place.X
			return flow.Done
		})
		plugin.Action(s, "yawn", func(plugin.Call, struct{}) flow.Status { totals.yawns++; return flow.Done })
		plugin.Action(s, "reward", func(plugin.Call, struct{}) flow.Status { totals.rewards++; return flow.Done })
	})
	for i := range villagers {
		entity, err := c.Spawn("Villager", plugin.Placement{})
		check(b, err)
		check(b, c.On(entity).Set("pause", flow.Seconds(float64(pauseOf(i))/60)))
	}
	tick = func() { check(b, c.Update()) }
	tick() // starts the scripts
	return tick
}

// luaVillage gives each coroutine the smallest stacks that run the script, and keeps the sleepers in a timer wheel.
func luaVillage(b *testing.B, totals *villageTotals) (tick func()) {
	state := lua.NewState(lua.Options{CallStackSize: 4, RegistrySize: 128})
	b.Cleanup(state.Close)
	var (
		coroutines []*lua.LState
		wheel      [128][]*lua.LState
		now        int
	)
	state.Register("go_to", func(l *lua.LState) int {
		totals.stops, totals.eastwards = totals.stops+1, totals.eastwards+float64(l.ToNumber(1))
		return 0
	})
	state.Register("yawn", func(*lua.LState) int { totals.yawns++; return 0 })
	state.Register("reward", func(*lua.LState) int { totals.rewards++; return 0 })
	state.Register("wake", func(l *lua.LState) int {
		due := &wheel[now%len(wheel)]
		*due = append(*due, coroutines[l.ToInt(1)])
		return 0
	})
	check(b, state.DoString(villageLua))
	resume := func(coroutine *lua.LState, start *lua.LFunction, args ...lua.LValue) {
		_, err, yielded := state.Resume(coroutine, start, args...)
		check(b, err)
		if ticks, sleeps := yielded[0].(lua.LNumber); sleeps {
			due := &wheel[(now+int(ticks))%len(wheel)]
			*due = append(*due, coroutine)
		}
	}
	for i := range villagers {
		first := len(coroutines)
		check(b, state.CallByParam(lua.P{Fn: state.GetGlobal("villager"), NRet: 1}, lua.LNumber(pauseOf(i)), lua.LNumber(first+1), lua.LNumber(first+2)))
		villager := state.Get(-1)
		state.Pop(1)
		for _, name := range []string{"patrol", "mood", "herbs"} {
			coroutine, _ := state.NewThread()
			coroutines = append(coroutines, coroutine)
			resume(coroutine, state.GetGlobal(name).(*lua.LFunction), villager)
		}
	}
	return func() {
		now++
		due := &wheel[now%len(wheel)]
		for i := 0; i < len(*due); i++ { // wake adds to it
			resume((*due)[i], nil)
		}
		*due = (*due)[:0]
	}
}

func BenchmarkVillage(b *testing.B) {
	b.Run("impl=stagecraft", func(b *testing.B) { timeVillage(b, stageVillage) })
	b.Run("impl=gopherlua", func(b *testing.B) { timeVillage(b, luaVillage) })
}
