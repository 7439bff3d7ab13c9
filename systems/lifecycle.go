package systems

import "github.com/mlange-42/arche/ecs"

// Lifecycle begins a tick: it follows what the game did to entities and bodies, ends those that were removed,
// and starts new entities and scripts.
type Lifecycle struct{ part }

// Update runs the system.
func (s *Lifecycle) Update(*ecs.World) {
	stage := s.stage()
	stage.BeforeTick()
	stage.Engine.BeginTick()
	stage.Host.Follow()
	stage.Engine.Lifecycle()
}

// Finalize closes the stage.
func (s *Lifecycle) Finalize(*ecs.World) { s.stage().Close() }
