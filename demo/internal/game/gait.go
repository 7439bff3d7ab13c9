package game

import (
	"math"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// A gait is how an entity has been moving, whether the player, a walk step or a track moves it.
type gait struct {
	at      flow.Vec
	way     string // up, down or side; "" until it has moved
	left    bool
	walking bool
}

type gaits struct {
	drawn      []ecs.Entity
	of, before map[flow.EntityID]gait
}

func (g *gaits) update(stage *plugin.Stage) {
	const creep, jump = 0.2, 8 // in a tick; what is slower stands, and what is faster was put there
	if g.of == nil {
		g.of, g.before = map[flow.EntityID]gait{}, map[flow.EntityID]gait{}
	}
	g.of, g.before = g.before, g.of
	clear(g.of)
	g.drawn = stage.AppendTagged(g.drawn[:0], "Drawn")
	for _, entity := range g.drawn {
		subject := stage.On(entity)
		now, at := g.before[subject.ID()], subject.Position()
		dx, dy := at.X-now.at.X, at.Y-now.at.Y
		step := math.Hypot(dx, dy)
		now.at, now.walking = at, step > creep && step < jump
		switch {
		case !now.walking:
		case math.Abs(dx) > 0.8*math.Abs(dy):
			now.way, now.left = "side", dx < 0
		case dy < 0:
			now.way, now.left = "up", false
		default:
			now.way, now.left = "down", false
		}
		g.of[subject.ID()] = now
	}
}
