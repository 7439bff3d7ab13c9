package game

import (
	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const (
	walkSpeed     = 84
	hallWidth     = 1136
	ticksPerPace  = 15
	scriptsFolder = "council"
)

// A world is the story's stage, with its physics and its view. It needs no window.
type world struct {
	space *cp.Space
	stage *plugin.Stage
	view  *view.View
	hero  ecs.Entity
	body  *cp.Body

	layout  layout
	lantern view.Binding

	effects
	gaits gaits
}

func newWorld(stageOptions plugin.Options, viewOptions view.Options) (*world, error) {
	entities := ecs.NewWorld()
	w := &world{space: cp.NewSpace(), hero: entities.NewEntity(), layout: landscape, lantern: lantern()}
	w.space.SetDamping(0.0001) // the floor's drag
	w.body = w.space.AddBody(cp.NewBody(1, cp.INFINITY))
	w.body.SetPosition(cp.Vector{X: 150, Y: 590})
	w.space.AddShape(cp.NewCircle(w.body, 6, cp.Vector{}))
	// A velocity that is set before the step, and not within it, would carry her into walls before they can stop her.
	w.body.SetVelocityUpdateFunc(func(body *cp.Body, _ cp.Vector, _, _ float64) {
		body.SetVelocityVector(cp.Vector(w.view.Move()).Mult(walkSpeed))
	})

	stageOptions.Space = w.space
	w.stage = plugin.New(&entities, stageOptions)
	w.view = view.New(w.stage, viewOptions)
	w.view.Bind(w.lantern)
	w.view.Bind(journal())
	w.register()
	if err := w.stage.Load(assets.FS, scriptsFolder); err != nil {
		return nil, err
	}
	return w, w.stage.Attach("hero", w.hero, plugin.Actor{Body: w.body})
}

func (w *world) update() error {
	w.view.Update()
	if !w.stage.Paused() {
		w.space.Step(1 / float64(w.stage.TickRate()))
	}
	tick := w.stage.Tick()
	if err := w.stage.Update(); err != nil {
		return err
	}
	at := w.body.Position()
	halfView := w.layout.width / w.layout.zoom / 2
	w.view.Look(flow.Vec{X: min(max(at.X, halfView), hallWidth-halfView), Y: min(max(at.Y-50, 490), 521)}, w.layout.zoom)
	if w.stage.Tick() == tick {
		return nil
	}
	w.gaits.update(w.stage)
	hero := w.stage.On(w.hero)
	if tick%ticksPerPace == 0 && w.gaits.of[hero.ID()].walking {
		return hero.Mark([]string{"left", "right"}[tick/ticksPerPace%2])
	}
	return nil
}
