package host_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
)

// rig is a game. Its log has a line for each sensed event, and for each of the scripts' log steps.
type rig struct {
	*plugin.Stage
	t     testing.TB
	world *ecs.World
	space *cp.Space
	log   []string
}

// setup changes a rig's options, and may return what is to be done to its stage before it loads.
type setup func(r *rig, options *plugin.Options) (beforeLoad func())

func listening(r *rig, _ *plugin.Options) func() { return func() { r.world.SetListener(r.Listener()) } }

func byDefault(*rig, *plugin.Options) func() { return nil }

func scanning(r *rig, _ *plugin.Options) func() { return func() { r.world.SetListener(nil) } }

// eitherWay runs a test with the listener that the stage installs, without any, and with the one that a game installs.
func eitherWay(t *testing.T, test func(t *testing.T, way setup)) {
	t.Run("by default", func(t *testing.T) { test(t, byDefault) })
	t.Run("scanning", func(t *testing.T) { test(t, scanning) })
	t.Run("listening", func(t *testing.T) { test(t, listening) })
}

func newRig(t testing.TB, script string, setups ...setup) *rig {
	t.Helper()
	world := ecs.NewWorld()
	r := &rig{t: t, world: &world, space: cp.NewSpace()}
	options := plugin.Options{
		Space: r.space, Quiet: true,
		Log:         func(line string) { r.log = append(r.log, line) },
		Diagnostics: func(d flow.Diagnostic) { t.Error(d) },
	}
	var later []func()
	for _, s := range setups {
		later = append(later, s(r, &options))
	}
	r.Stage = plugin.New(&world, options)
	for _, f := range later {
		if f != nil {
			f()
		}
	}
	r.ok(r.Load(project(script)))
	return r
}

// hear logs events of these names. It goes below the public API, which has no label for an entity that has gone.
func (r *rig) hear(names ...string) *rig {
	e := stageparts.Of(r).Engine
	for _, name := range names {
		r.Subscribe(name, func(plugin.Event) {})
	}
	e.Heard = func(event *core.Event) {
		line := fmt.Sprint(e.TypeOf(event).Name, " ", e.Label(event.Target))
		if event.Other != 0 {
			line += " " + e.Label(event.Other)
		}
		if at := e.TypeOf(event).Field("teleported"); at >= 0 && e.EventData(event)[at].Bool() {
			line += " teleported"
		}
		r.log = append(r.log, line)
	}
	return r
}

func (r *rig) ok(err error) {
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

func (r *rig) tick(n int) {
	for range n {
		r.space.Step(dt)
		r.ok(r.Update())
	}
}

// expect runs a tick, and checks all that was logged since the last check.
func (r *rig) expect(lines ...string) {
	r.t.Helper()
	if r.tick(1); !slices.Equal(r.log, lines) {
		r.t.Fatalf("tick %d: the log is %q, want %q", r.Tick(), r.log, lines)
	}
	r.log = nil
}

func (r *rig) named(name string) ecs.Entity {
	entity, ok := r.Named(name)
	if !ok {
		r.t.Helper()
		r.t.Fatalf("there is no %s", name)
	}
	return entity
}

func (r *rig) the(name string) plugin.Subject { return r.On(r.named(name)) }

// component returns an entity's component, which it adds if need be.
func component[T any](r *rig, entity ecs.Entity) *T {
	id := ecs.ComponentID[T](r.world)
	if !r.world.Has(entity, id) {
		r.world.Add(entity, id)
	}
	return (*T)(r.world.Get(entity, id))
}

func has[T any](r *rig, entity ecs.Entity) bool {
	return r.world.Has(entity, ecs.ComponentID[T](r.world))
}

func (r *rig) entityAt(x, y float64) ecs.Entity {
	entity := r.world.NewEntity()
	component[components.Transform](r, entity).Position = flow.Vec{X: x, Y: y}
	return entity
}

// attachBox gives the game an entity with a 10 by 10 body.
func (r *rig) attachBox(name string, body *cp.Body, x float64) ecs.Entity {
	addBox(r.space, body, x)
	entity := r.world.NewEntity()
	r.ok(r.Attach(name, entity, plugin.Actor{Body: body}))
	return entity
}

func (r *rig) count() (entities, shapes int) {
	query := r.world.Query(ecs.All())
	defer query.Close()
	r.space.EachShape(func(*cp.Shape) { shapes++ })
	return query.Count(), shapes
}

func (r *rig) capture(s *plugin.Snapshot) *plugin.Snapshot {
	r.ok(r.Snapshot(s))
	return s
}

func (r *rig) restore(s *plugin.Snapshot) { r.ok(r.Rewind(s)) }

// moveTo saves the game, and restores it in another.
func (r *rig) moveTo(other *rig) *rig {
	var file bytes.Buffer
	r.ok(r.Save(&file))
	r.ok(other.Restore(&file))
	return other
}

func project(script string) (fs.FS, string) {
	return fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"
}

const dt = 1.0 / 60

func dynamic() *cp.Body { return cp.NewBody(1, cp.INFINITY) }

func addBox(space *cp.Space, body *cp.Body, x float64) *cp.Shape {
	body.SetPosition(cp.Vector{X: x})
	return space.AddShape(cp.NewBox(space.AddBody(body), 10, 10, 0))
}
