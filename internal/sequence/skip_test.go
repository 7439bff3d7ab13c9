package sequence_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// busyWorld is all that reacts to a random cutscene. None of it has a timer, since those stand still in a skip.
// Each reaction is logged, so the log shows their order too.
const busyWorld = `
variables: {n: 0, water: 0.0, dust: 0.0, echo: 0.0, hits: 0}
events: {Attack: {}, Calm: {}, Bell: {}, Knock: {}, Ready: {}}
prefabs:
  Guard: {tags: [Foe], scripts: [Obey, Farewell]}
  Nest: {tags: [Foe], scripts: [Hatch]}
  Extra: {tags: [Foe], scripts: [Obey]}
entities:
  crate: {at: [0, 0], variables: {heat: 0.0}, scripts: [Burn]}
  lift: {at: [0, 500], shape: {circle: 4}, body: kinematic}
  joe: {at: [0, 100]}
  ann: {at: [0, 900], shape: {circle: 4}, body: kinematic}
levels:
  cave:
    entities: {bat: {prefab: Guard}, egg: {prefab: Nest}}
    start: [Cave]
machines:
  Obey:
    states:
      Idle: {enter: {log: idle}, on: {Attack: Angry}}
      Angry: {enter: {set: {hits: hits + 1}}, on: {Calm: Idle, Attack: Gone}}
      Gone: {enter: {despawn: self}}
  Gauge:
    states:
      Low: {when: [{if: crate.heat > 4.1, to: High}, {if: position(crate).x > 50.1, to: High}]}
      High: {enter: [{log: high}, {emit: Attack}], when: {if: crate.heat < 1.1 and position(crate).x < 20.1, to: Low}}
trees:
  Farewell: {do: [{wait_for: Entity.Unspawned}, {log: "gone ${n}"}, {set: {n: n + 1}}]}
  Hatch: {do: [{spawn: {prefab: Guard}}, {emit: Ready}, {despawn: self}]}
  Cave: {do: [{log: cave}, {wait_for: Level.Shutdown}, {log: "cave shuts ${n}"}]}
  Burn: {do: {while: true, do: [{wait_until: self.heat > 6.1}, {log: hot}, {wait_until: self.heat < 2.1}, {log: cold}]}}
  Flood:
    do:
      while: true
      do: [{wait_until: water > 5.1 and water < 6.1}, {set: {echo: water}}, {spawn: {prefab: Guard}}, {wait_until: water < 3.1}]
  Look:
    do:
      while: true
      do:
        - wait_until: position(crate).x + position(joe).x + position(lift).x > 40.1
        - log: "far ${n} ${round(position(joe).x * 100)}"
        - wait_until: position(crate).x + position(joe).x + position(lift).x < 30.1
  Helper: {do: [{wait_for: Attack}, {set: {n: n * 2}}]}
triggers:
  - {id: Dropped, kind: gameplay_event, event: Bell, sequence: Aside, busy: drop}
  - {id: Queued, kind: gameplay_event, event: Knock, sequence: Aside}
sequences:
  Aside: {length: 100ms, tracks: [{events: [{at: 0s, do: {log: "aside ${n}"}}]}]}
  Flash: {ambient: true, length: 1ms, tracks: [{events: [{at: 0s, do: [{set: {n: n + 100}}, {stop: Flash}]}]}]}
`

const busyReadings = "${n} ${hits} ${round(water * 1000)} ${round(dust * 1000)} ${round(echo * 1000)} ${count_tagged('Foe')} " +
	"${round(position(joe).x * 100)} ${round(position(ann).x * 100)} ${round(position(lift).x * 100)} ${random()}"

// busyAuthor writes random cutscenes for busyWorld.
type busyAuthor struct {
	*rand.Rand
	text  strings.Builder
	count int
}

func (a *busyAuthor) pick(from ...string) string { return from[a.IntN(len(from))] }

// sequence adds a sequence and returns its name. Its times are in ticks, with many keys just a tick or two apart.
func (a *busyAuthor) sequence(depth int) string {
	a.count++
	name, length := fmt.Sprint("S", a.count), 5+a.IntN(50)
	at := func() string {
		return fmt.Sprintf("%dus", []int{a.IntN(5), length - a.IntN(5), a.IntN(length)}[a.IntN(3)]*1_000_000/60)
	}
	var keys, tracks []string
	for range 2 + a.IntN(6) {
		if a.IntN(3) == 0 {
			keys = append(keys, fmt.Sprintf("{at: %s, hold: true, do: [%s, %s, %s]}", at(), a.instant(), a.waiting(), a.instant()))
		} else {
			keys = append(keys, fmt.Sprintf("{at: %s, do: [%s, %s]}", at(), a.instant(), a.instant()))
		}
	}
	for range a.IntN(3) {
		target, value := a.pick("water", "dust", "dust", "crate.heat", "crate.position", "lift.position", "joe.position"), "%d"
		if strings.HasSuffix(target, "position") {
			value = "[%d0, 7]"
		}
		key := func() string {
			return fmt.Sprintf("{at: %s, value: "+value+", ease: %s}", at(), a.IntN(10), a.pick("linear", "out_back", "step", "spline"))
		}
		tracks = append(tracks, fmt.Sprintf("{property: %s, end: %s, keys: [%s, %s]}", target, a.pick("keep", "restore"), key(), key()))
	}
	if depth < 2 && a.IntN(2) == 0 {
		tracks = append(tracks, fmt.Sprintf("{sequences: [{at: %s, play: %s, speed: %s}]}", at(), a.sequence(depth+1), a.pick("1", "0.5", "3")))
	}
	tracks = append(tracks, "{events: ["+strings.Join(keys, ",\n      ")+"]}")
	fmt.Fprintf(&a.text, "  %s: {length: %dus, roles: {%s}, freeze: %v, tracks: [\n    %s]}\n",
		name, length*1_000_000/60, a.pick("", "extra: {spawn: Extra}"), depth == 0 && a.IntN(8) == 0, strings.Join(tracks, ",\n    "))
	return name
}

func (a *busyAuthor) instant() string {
	return a.pick(
		"{spawn: {prefab: Guard}}", "{spawn: {prefab: Nest}}", "{load: cave}", "{unload: cave}", "{emit: Attack}", "{emit: Attack}",
		"{emit: Calm}", "{emit: Bell}", "{emit: Knock}", "{each: {tagged: Foe}, as: foe, do: {despawn: foe}}",
		"{succeed: {launch: Helper}}", "{succeed: {launch: Flash}}", "{teleport: {entity: joe, to: [50, 100]}}",
		"{set: {water: 5.5}}", "{set: {n: n + 1}}", "{set: {n: n + round(dust)}}", "{set: {dust: dust / 2}}", "{log: '${round(dust * 1000)}'}",
		`{log: "`+busyReadings+`"}`, `{log: "`+busyReadings+`"}`,
	)
}

func (a *busyAuthor) waiting() string {
	walk := func(who string, y int) string {
		return fmt.Sprintf("{walk: {entity: %s, to: [%d, %d], speed: %d}}", who, a.IntN(60), y, 101+a.IntN(200))
	}
	wait := func() string { return fmt.Sprintf("{wait: %dms}", 1+a.IntN(200)) }
	return a.pick(
		"{say: Hello}", wait(), walk("joe", 100), walk("ann", 900), "{gesture: {gain: n}}", "{film: {}}",
		"{succeed: {timeout: 100ms, do: ["+walk("joe", 100)+", {log: arrived}]}}",
		"{parallel: [["+walk("joe", 100)+", "+a.instant()+"], ["+wait()+", "+a.instant()+"]]}",
		"{race: [["+wait()+", "+a.instant()+"], ["+wait()+", "+a.instant()+"]]}",
		"{succeed: {timeout: 200ms, do: [{spawn: {prefab: Nest}}, {wait_for: Ready}, {log: ready}]}}",
		"{succeed: {timeout: 100ms, do: {wait_until: \"count_tagged('Foe') == 0\"}}}",
	)
}

// busyProject returns a random project whose cutscene is S1. Not all have a condition that waits on a track, since a
// skip jumps further without one.
func busyProject(seed uint64) string {
	a := &busyAuthor{Rand: rand.New(rand.NewPCG(seed, 3))}
	a.sequence(0)
	return busyWorld + a.text.String() + "start: [" + a.pick("", "", "Flood", "Look", "Gauge", "Flood, Look, Gauge") + "]\n"
}

// viewerTicks is how long the player takes over a line, and the game over an action.
const viewerTicks = 12

// viewer plays a busy project as a game and its player would.
type viewer struct {
	*game
	pending map[int64][]func() // by tick
	line    uint64
}

func newViewer(t *testing.T, project string) *viewer {
	v := &viewer{pending: map[int64][]func(){}}
	v.game = load(t, project, func(w *stagetest.World) {
		plugin.Action(w.Stage, "gesture", func(c plugin.Call, fields struct{ Gain int64 }) flow.Status {
			finish := func() { v.must(v.Set("hits", flow.Int(v.Get("hits").Int()+fields.Gain))) }
			if c.Skipped() {
				finish()
				return flow.Done
			}
			v.later(func() {
				if c.Active() {
					finish()
					c.Complete()
				}
			})
			return flow.Waiting
		}, plugin.Skippable())
		plugin.Action(w.Stage, "film", func(c plugin.Call, _ struct{}) flow.Status {
			v.later(c.Complete)
			return flow.Waiting
		}, plugin.Waits())
	})
	v.tick(1)
	return v
}

func (v *viewer) later(do func()) {
	due := v.Stage.Tick() + viewerTicks
	v.pending[due] = append(v.pending[due], do)
}

// view plays S1, skips it at a tick unless that is negative, and plays on until all has settled.
// It returns the log with the state at the end, and how many ticks S1 took.
func (v *viewer) view(skipAt int) (outcome []string, ticks int) {
	scene := v.play("S1")
	for ; scene.Status() == flow.Waiting; ticks++ {
		if ticks == skipAt && !scene.Skip() || ticks > 10_000 {
			v.t.Fatalf("tick %d: the skip was refused, or the cutscene does not end", ticks)
		}
		v.tick(1)
		if line := v.Frame().Line.ID; line != v.line && line != 0 {
			v.line = line
			v.later(func() {
				if v.Frame().Line.ID == line {
					v.Answer(0)
				}
			})
		}
		for _, do := range v.pending[v.Stage.Tick()] {
			do()
		}
	}
	v.tick(20)
	return append(v.TakeLog(), v.describe()...), ticks
}

// describe lists the variables, the entities with their places, and the scripts that run with their steps.
func (v *viewer) describe() (lines []string) {
	e := stageparts.Of(v.Stage).Engine
	for _, name := range []string{"n", "hits", "water", "dust", "echo"} {
		lines = append(lines, fmt.Sprintf("%s %.6f", name, v.Get(name).Float()))
	}
	for _, entity := range e.OldestFirst() {
		at := e.World.Pose(entity.ID).At
		lines = append(lines, fmt.Sprintf("%s at %.4f %.4f", e.Label(entity.ID), at.X, at.Y))
	}
	for thread := range e.Threads.All() {
		if thread.ID != 0 {
			lines = append(lines, fmt.Sprint("step ", thread.Step, " on ", e.Label(e.RunOf(thread).Self)))
		}
	}
	slices.Sort(lines)
	return append(lines, fmt.Sprint(e.Levels, v.InputLocked()))
}

func TestSkippingAtAnyTickEqualsWatching(t *testing.T) {
	for seed := range uint64(60) {
		project, r := busyProject(seed), rand.New(rand.NewPCG(seed, 4))
		watched, length := newViewer(t, project).view(-1)
		for _, skipAt := range []int{0, r.IntN(length), r.IntN(length)} {
			skipped, ticks := newViewer(t, project).view(skipAt)
			if diff := cmp.Diff(watched, skipped); diff != "" {
				t.Fatalf("seed %d, skipped at tick %d (-watched +skipped):\n%s\n%s", seed, skipAt, diff, strings.TrimPrefix(project, busyWorld))
			}
			waits := strings.Contains(project, "film") || strings.Contains(project, "do: {wait_until: \"count") || strings.Contains(project, "{log: ready}")
			if !waits && ticks != skipAt+1 {
				t.Fatalf("seed %d: a skip at tick %d, with nothing to wait for, ended at tick %d", seed, skipAt, ticks)
			}
		}
	}
}

func TestASkipIsReplayedWithoutTheGame(t *testing.T) {
	for seed := range uint64(20) {
		v := newViewer(t, busyProject(seed))
		var file bytes.Buffer
		recording, err := v.Record(&file)
		v.must(err)
		v.view(int(seed % 5))
		v.must(recording.Stop())
		if _, err := plugin.Replay(&file, plugin.ReplayOptions{}); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

// leap is an action type that says how it is skipped.
type leap struct {
	Height int
	told   *[]string
}

func (l *leap) Start(plugin.Call) flow.Status { return flow.Waiting }
func (l *leap) Cancel(plugin.Call)            { *l.told = append(*l.told, "cancelled") }

func (l *leap) Skip(c plugin.Call) flow.Status {
	*l.told = append(*l.told, fmt.Sprint("skipped ", l.Height, " ", c.Skipped()))
	switch l.Height {
	case 1:
		return flow.Failed
	case 2:
		c.Complete()
		return flow.Waiting
	case 3:
		panic("too high")
	}
	_ = c.Return(flow.Int(7))
	return flow.Waiting
}

func TestAnActionTypeSaysHowItIsSkipped(t *testing.T) {
	var told []string
	g := load(t, `
sequences:
  S:
    tracks:
      - events:
          - {at: 1s, hold: true, do: [{leap: {height: 0}, as: landed}, {log: "landed ${landed}"}]}
          - {at: 2s, hold: true, do: {selector: [{leap: {height: 1}}, {log: failed}]}}
          - {at: 3s, hold: true, do: [{leap: {height: 2}}, {log: completed}]}
          - {at: 4s, hold: true, do: [{leap: {height: 3}}, {log: never}]}
          - {at: 5s, do: {log: over}}
`, func(w *stagetest.World) {
		plugin.ActionType(w.Stage, "leap", leap{told: &told}, plugin.Returns(flow.TypeInt))
	})
	scene := g.play("S")
	g.tick(90)
	equal(t, "whether the skip is accepted", g.Skip(), true)
	g.must(g.Tick(1))
	equal(t, "the status", scene.Status(), flow.Done)
	equal(t, "the log", strings.Join(g.TakeLog(), ", "), "landed 7, failed, completed, over")
	equal(t, "what the action was told", strings.Join(told, ", "), "skipped 0 true, skipped 1 true, skipped 2 true, skipped 3 true")
	equal(t, "the report", g.Diagnostics[0].Code, flow.CodePanic)
}

func TestAHugeSkipIsSpreadOverTicks(t *testing.T) {
	g := load(t, `
variables: {water: 0.0}
start: [Flood]
trees: {Flood: {do: [{wait_until: water > 9}, {log: flooded}]}}
sequences: {S: {tracks: [{property: water, keys: [{at: 2h, value: 10}]}]}}
`)
	scene := g.play("S")
	scene.Skip()
	g.tick(1)
	equal(t, "the status after one tick", scene.Status(), flow.Waiting)
	g.tick(5)
	equal(t, "the status after six", scene.Status(), flow.Done)
	equal(t, "the log", strings.Join(g.TakeLog(), ""), "flooded")
}

func TestASkipWritesATrackOnlyForTheKeysThatCouldSeeIt(t *testing.T) {
	var keys []string
	for tick := range 100 {
		keys = append(keys, fmt.Sprintf("{at: %d, do: {set: {sum: sum + level}}}", tick+1))
	}
	writes := 0
	g := load(t, `
settings: {tick_rate: 1}
variables: {sum: 0.0, level: 0.0}
entities: {lamp: {}}
sequences:
  S:
    tracks:
      - {property: level, keys: [{at: 100, value: 100}]}
      - {property: lamp.glow, keys: [{at: 100, value: 1}]}
      - events: [`+strings.Join(keys, ", ")+"]", func(w *stagetest.World) {
		plugin.Property(w.Stage, "glow", func(g *glow) *float64 {
			writes++
			return &g.Level
		})
	})
	g.ECS.Add(g.entity("lamp"), ecs.ComponentID[glow](g.ECS))
	g.play("S").Skip()
	g.tick(1)
	g.near("the sum of what the keys saw", g.Get("sum").Float(), 5050)
	if writes > 10 {
		t.Errorf("the property that no key reads was touched %d times", writes)
	}
}
