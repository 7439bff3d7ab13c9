package preview_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

// thing is an entity of a game that draws from its own structs.
type thing struct {
	label   string
	at      flow.Vec
	angle   float64
	glow    float64
	removed bool
}

// game counts every call of its code that a preview must not make.
type game struct {
	*stage.Stage[*thing]
	t       *testing.T
	things  []*thing
	hero    *thing
	calls   map[string]int
	rumble  map[uint64]bool // the live keys of its own kind of track
	dress   func(stage.Made[*thing])
	onCue   func()
	waiting stage.Call[*thing] // the last call of the action open
}

type counted struct{ g *game }

func (c counted) Enter(stage.State[*thing]) { c.g.calls["class"]++ }

func newGame(t *testing.T, script string) *game {
	t.Helper()
	g := &game{t: t, calls: map[string]int{}, rumble: map[uint64]bool{}}
	g.Stage = stage.New(stage.World[*thing]{
		Create: func(string) *thing {
			g.things = append(g.things, &thing{})
			return g.things[len(g.things)-1]
		},
		Remove: func(e *thing) {
			e.removed, g.things = true, slices.DeleteFunc(g.things, func(other *thing) bool { return other == e })
		},
		Alive:       func(e *thing) bool { return !e.removed },
		Position:    func(e *thing) (flow.Vec, bool) { return e.at, true },
		SetPosition: func(e *thing, to flow.Vec) { e.at = to },
		Angle:       func(e *thing) (float64, bool) { return e.angle, true },
		SetAngle:    func(e *thing, to float64) { e.angle = to },
	}, stage.Options[*thing]{
		Dress: func(m stage.Made[*thing]) {
			m.Entity.label, m.Entity.glow = m.Prefab+m.Name(), 0.5
			if g.dress != nil {
				g.dress(m)
			}
		},
		Log:         func(string) { g.calls["log"]++ },
		Diagnostics: func(flow.Diagnostic) { g.calls["diagnostic"]++ }, Quiet: true, Seed: 7,
	})
	stage.Action(g.Stage, "checkpoint", func(stage.Call[*thing], struct{}) flow.Status {
		g.calls["action"]++
		return flow.Done
	})
	stage.Action(g.Stage, "open", func(c stage.Call[*thing], _ struct{}) flow.Status {
		g.waiting = c
		return flow.Waiting
	})
	stage.StateClass(g.Stage, "Counted", counted{g})
	stage.Property(g.Stage, "glow", func(e *thing) (float64, bool) { return e.glow, true }, func(e *thing, v float64) { e.glow = v })
	stage.Track(g, "rumble", func(cue cinematics.Cue, _ struct{}) {
		if g.onCue != nil {
			g.onCue()
		}
		if g.rumble[cue.ID] = true; cue.Last {
			delete(g.rumble, cue.ID)
		}
	})
	stage.Function(g, "hero_x", func(struct{}) float64 { return g.hero.at.X })
	stage.Keep(g, "data", func() int { g.calls["keep"]++; return 1 }, func(int) { g.calls["keep"]++ })
	g.must(g.Load(files(script), "."))
	g.Subscribe("Alarm", func(stage.Event[*thing]) { g.calls["subscriber"]++ })
	g.hero = &thing{label: "hero", at: flow.Vec{X: 3, Y: 4}, glow: 0.25}
	g.things = append(g.things, g.hero)
	g.must(g.Attach("hero", g.hero, stage.Actor{}))
	return g
}

func files(script string) fstest.MapFS {
	return fstest.MapFS{"game.yaml": {Data: []byte(world + script)}}
}

// world is what every test's sequences play in.
const world = `
variables:
  gold: 0
  wind: 0.0
events:
  Alarm: {}
prefabs:
  Bird: {tags: [Drawn], scripts: [Flutter], variables: {flaps: 0}}
entities:
  hero: {external: true, tags: [Player, Drawn], variables: {flaps: 0}}
  elder: {at: [100, 0], tags: [Drawn]}
  guard: {at: [0, 80], tags: [Drawn], scripts: [Guard]}
levels:
  Cave:
    entities:
      bat: {at: [7, 7], tags: [Drawn]}
trees:
  Flutter:
    do:
      - while: "true"
        do:
          - wait: 0.3s
          - set: {self.flaps: "self.flaps + int(random() * 9)"}
machines:
  Guard:
    states:
      Calm: {on: {Alarm: Alert}}
      Alert: {class: Counted, after: {time: 1s, to: Calm}}
`

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) update(ticks int) {
	for range ticks {
		g.must(g.Update())
	}
}

// picture is all that the game would draw: its own structs that are in sight, and what it reads from the stage.
func (g *game) picture() string {
	var lines []string
	for _, e := range g.things {
		if e.at.X < 1e5 {
			on := g.On(e)
			machine, _ := on.Machine("Guard")
			lines = append(lines, fmt.Sprint(e.label, e.at, e.angle, e.glow, on.Position(), on.Get("flaps"), on.Tagged("Marked"), machine.State))
		}
	}
	slices.Sort(lines)
	f := g.Frame()
	lines = append(lines, fmt.Sprint(g.Get("gold"), g.Get("wind"), len(g.AppendTagged(nil, "Drawn")), g.AppendLevels(nil)),
		fmt.Sprint(f.Camera, f.Fade, f.Letterbox, f.Line.Text, f.Line.Choices))
	for _, s := range f.Subtitles {
		lines = append(lines, fmt.Sprint(s.Text, s.Elapsed))
	}
	for _, s := range f.Sounds {
		lines = append(lines, fmt.Sprint(s.Clip, s.Offset, s.Volume))
	}
	for _, c := range f.Clips {
		entity, _ := g.Entity(c.Entity)
		lines = append(lines, fmt.Sprint(entity.label, c.Name, c.Offset))
	}
	return strings.Join(lines, "\n")
}

// marks is all in which a preview could leave one.
func (g *game) marks() string {
	text := fmt.Sprint(g.Hash(), g.Tick(), g.Paused(), g.InputLocked(), g.calls, slices.Sorted(maps.Keys(g.rumble)), "\n", g.picture())
	for _, e := range g.things {
		text += fmt.Sprintf("\n%p %v", e, *e)
	}
	return text
}
