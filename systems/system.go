package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/internal/backstage"
)

// System is one part of a tick. It has the methods of arche-model's System.
type System interface {
	Initialize(world *ecs.World)
	Update(world *ecs.World)
	Finalize(world *ecs.World)
}

type door = backstage.Door

// part is what all systems share. Only a stage makes ones that work.
type part struct{ door }

func (p *part) stage() *backstage.Parts { return backstage.Of(&p.door) }

// Initialize checks that the world is the stage's.
func (p *part) Initialize(world *ecs.World) {
	if world != p.stage().Host.World() {
		panic("stagecraft: a stage's systems must run in the world that was given to plugin.New")
	}
}

// Finalize does nothing.
func (*part) Finalize(*ecs.World) {}
