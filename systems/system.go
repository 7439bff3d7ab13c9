package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// System is one part of a tick. It has the methods of arche-model's System.
type System interface {
	Initialize(world *ecs.World)
	Update(world *ecs.World)
	Finalize(world *ecs.World)
}

// Position reaches a component in which the game keeps positions, in place of Transform.
type Position struct {
	// Get returns an entity's position, or false if the entity has no such component. It must change nothing.
	Get func(entity ecs.Entity) (flow.Vec, bool)
	// Set moves an entity for which Get answers.
	Set func(entity ecs.Entity, to flow.Vec)
}

// Set is the systems of one stage. Package plugin makes it, and a game takes what it needs from its plugin.Stage.
type Set struct {
	entities *entities
	stage    *stageparts.Parts

	lifecycle    Lifecycle
	volumes      Volumes
	contacts     Contacts
	interactions Interactions
	flow         Flow
	timers       Timers
	sequencer    Sequencer
}

// New returns the systems for a world that is not locked. They work once stage.New has been given their World.
func New(world *ecs.World, position Position) *Set {
	if (position.Get == nil) != (position.Set == nil) {
		panic("stagecraft: Options.Position needs both Get and Set")
	}
	s := &Set{}
	s.entities = newEntities(world, position, s)
	shared := part{s, s.entities}
	s.lifecycle, s.volumes, s.contacts, s.interactions = newLifecycle(shared), newVolumes(shared), newContacts(shared), newInteractions(shared)
	s.flow, s.timers, s.sequencer = Flow{shared, newTreeRunners(s.entities)}, Timers{shared}, Sequencer{shared}
	return s
}

// World returns the arche world as stage.New takes it.
func (s *Set) World() (world stage.World[ecs.Entity]) {
	stageparts.Customize[ecs.Entity](&world, s.entities, func(parts *stageparts.Parts) {
		s.stage, parts.Host.TreeRunners = parts, s.flow.runners
		s.lifecycle.listener.installIfFree()
	})
	return world
}

// Systems returns the systems in the order of a tick.
func (s *Set) Systems() []System {
	return []System{&s.lifecycle, &s.volumes, &s.contacts, &s.interactions, &s.flow, &s.timers, &s.sequencer}
}

// Listener returns the listener that spares Lifecycle its look at every entity, for as long as it is installed.
func (s *Set) Listener() ecs.Listener { return &s.lifecycle.listener }

// part is what all systems share. Only New makes ones that work.
type part struct {
	set      *Set
	entities *entities
}

// Initialize checks that the world is the stage's.
func (p *part) Initialize(world *ecs.World) {
	if world != p.entities.world {
		panic("stagecraft: a stage's systems must run in the world that was given to plugin.New")
	}
}

// Finalize does nothing.
func (*part) Finalize(*ecs.World) {}

// Flow starts and stops the scripts of TreeRunner components. It then hands scripts the events and completions that
// were queued since the last tick, and what was sensed.
type Flow struct {
	part
	runners *treeRunners
}

// Update runs the system.
func (s *Flow) Update(*ecs.World) { s.set.stage.Tick.Flow() }

// Timers fires the timers that are due, oldest first.
type Timers struct{ part }

// Update runs the system.
func (s *Timers) Update(*ecs.World) { s.set.stage.Tick.Timers() }

// Sequencer advances the sequences that play, starts those that were requested, marks the TreeRunners whose scripts
// have ended, and ends the tick.
type Sequencer struct{ part }

// Update runs the system.
func (s *Sequencer) Update(*ecs.World) { s.set.stage.Tick.End() }
