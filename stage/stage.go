package stage

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// partsReference is embedded under this name, which games cannot see.
type partsReference = stageparts.Reference

// Stage runs a project's scripts in a game's world. E is the game's own handle of an entity.
//
// Register actions and functions, then Load, then Attach the game's entities, and call Update once a tick.
// The methods that neither take nor return an E are those of Base. Only Post is safe from other goroutines.
type Stage[E comparable] struct {
	*Base
	engine   *core.Engine // the same as the Base's, which a Call then reaches with one read less
	entities host.Entities[E]
	handles  *host.Handles[E] // those of entities

	subscriptions map[string][]*subscription[E]
	instances     map[uint64]Starter[E] // the values of the waiting calls of action types, by ticket
	skippedCall   uint64                // the ticket of the call that a skip is ending, or 0
	activeStates  []*activeState[E]     // the values of the states that have a class, by the index of the machine's root
	removed       E                     // see removedHandle

	// Memory that is used again.
	eventData []flow.Arg
	tagged    []flow.EntityID
}

// Base is the part of a Stage that is the same in every world. Its Subject is the game as a whole.
type Base struct {
	Subject
	partsReference

	parts  stageparts.Parts
	engine *core.Engine
	host   *host.Host
	typed  typedPart

	ownCollisions bool // whether the game collides the declared bodies itself

	hasher    save.Hasher
	recording *Recording

	mailbox
	betweenTicks
	keeping
	goTypes
	lastEvent
	presenting
	previewing
}

// typedPart is what a Base needs of its Stage, whose entity type it does not know.
type typedPart interface {
	entityType() reflect.Type
	entitySetter(field reflect.Value) func(flow.Value)
	entityGetter(field reflect.Value) func() flow.Value
	subscribed() []string
	callValues() (callValues, error)
	forgetCalls()
	setRemoved(field reflect.Value)
}

// Any is a stage of any world: a *Stage[E], a *plugin.Stage or a *Base.
type Any interface {
	stageparts.Stage
	base() *Base
}

func (s *Base) base() *Base { return s }

// BaseOf returns the methods that every stage has.
func BaseOf(stage Any) *Base { return stage.base() }

// New returns a stage in the game's own world, which must not be locked.
func New[E comparable](world World[E], options Options[E]) *Stage[E] {
	entities, connect := stageparts.Custom[E](&world)
	if entities == nil {
		entities = newBinding(world)
	}
	s := &Stage[E]{
		Base: &Base{ownCollisions: options.OwnCollisions}, entities: entities, handles: entities.Handles(),
		subscriptions: map[string][]*subscription[E]{}, instances: map[uint64]Starter[E]{},
	}
	s.typed, s.Subject = s, Subject{stage: s.Base}
	s.engine = core.NewEngine(core.NewProgram(core.DefaultSettings()), nil)
	s.Base.engine = s.engine
	s.engine.Seed, s.engine.Heard = options.Seed, s.publish
	s.host = host.New(s.engine, entities, options.Physics)
	s.connectHooks(options)
	connectReports(s.engine, options)
	s.containCallbacks()
	s.parts = stageparts.Parts{
		Engine: s.engine, Host: s.host, Install: s.install,
		Tick: tick{s.Base}, Close: func() { must(s.Close()) }, CopyTo: s.copyTo, SetPreview: s.setPreview, Shown: s.shownParts,
	}
	s.game = options.Game
	s.parts.Game.Settings = options.Settings
	s.parts.Game.Sequencer.Locate = func(id flow.EntityID) flow.Vec { return s.host.Pose(id).At }
	stageparts.Connect(&s.partsReference, &s.parts)
	s.parts.Handle = func(id flow.EntityID) any {
		entity, _ := s.entities.Entity(id)
		return entity
	}
	s.parts.ID = func(handle any) (id flow.EntityID, given bool) {
		var none E
		entity, _ := handle.(E)
		return s.entities.ID(entity), handle != nil && handle != none
	}
	s.parts.Kept = func() (map[string][]byte, error) {
		kept, err := s.pack()
		return kept.values, err
	}
	if connect != nil {
		connect(&s.parts)
	}
	return s
}
