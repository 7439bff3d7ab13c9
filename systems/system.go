package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/internal/host"
)

// System is one part of a tick. It has the methods of arche-model's System.
type System interface {
	Initialize(world *ecs.World)
	Update(world *ecs.World)
	Finalize(world *ecs.World)
}

// Hooks are the work of the stage itself: before a tick, after it, and when the game ends. After may be nil.
type Hooks struct{ Before, After, Close func() }

// All returns the systems of one stage, in the order of a tick. Games call the stage's Systems method.
func All(h *host.Host, hooks Hooks) []System {
	p := part{h}
	return []System{&Lifecycle{p, hooks}, &Volumes{p}, &Contacts{p}, &Interactions{p}, &Flow{p}, &Timers{p}, &Sequencer{p, hooks.After}}
}

type part struct{ host *host.Host }

// Initialize checks that the world is the stage's.
func (p part) Initialize(world *ecs.World) {
	if world != p.host.World() {
		panic("stagecraft: a stage's systems must run in the world that was given to plugin.New")
	}
}

// Finalize does nothing.
func (part) Finalize(*ecs.World) {}
