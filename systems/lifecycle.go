package systems

import "github.com/mlange-42/arche/ecs"

// Lifecycle begins a tick: it follows what the game did to entities and bodies, ends those that were removed,
// and starts new entities and scripts.
type Lifecycle struct {
	part
	hooks Hooks
}

// Update runs the system.
func (s *Lifecycle) Update(*ecs.World) {
	s.hooks.Before()
	s.host.Engine.BeginTick()
	s.host.Follow()
	s.host.Engine.Lifecycle()
}

// Finalize closes the stage.
func (s *Lifecycle) Finalize(*ecs.World) { s.hooks.Close() }
