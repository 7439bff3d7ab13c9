package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/physics"
)

// Made is an entity that the stage has just made, as Options.Dress sees it.
type Made[E comparable] struct {
	Subject
	Entity E
	Prefab string       // "" if it has none
	Spec   *flow.Entity // its declaration, with its prefabs folded in; it must not be changed
}

// Walk is one tick of a walk, as Options.Walk sees it.
type Walk[E comparable] struct {
	Entity E
	Step   flow.Vec // how far to move it in this tick, if nothing is in the way
	Goal   flow.Vec
	Speed  float64 // in units a second
}

// connectHooks gives the host the game's hooks, in terms of ids.
func (s *Stage[E]) connectHooks(options Options[E]) {
	hooks := &s.host.Hooks
	hooks.BindRemoved = func(id flow.EntityID) { s.handles.Set(id, s.entities.NewRemoved()) }
	if options.Dress != nil {
		hooks.Dress = func(id flow.EntityID) {
			subject := s.subjectOf(id)
			spec := &subject.stage.engine.TemplateOf(subject.record()).Spec
			options.Dress(Made[E]{subject, s.handle(id), s.host.Prefab(id), spec})
		}
	}
	if options.Gone != nil {
		hooks.Gone = func(id flow.EntityID) { options.Gone(s.handle(id)) }
	}
	if options.Walk != nil {
		hooks.Walk = func(id flow.EntityID, goal, step flow.Vec, speed float64) bool {
			return options.Walk(Walk[E]{Entity: s.handle(id), Step: step, Goal: goal, Speed: speed})
		}
	}
	if options.Recreate != nil {
		hooks.Recreate = func(id flow.EntityID) (host.Unbound, physics.Body) {
			entity, body := options.Recreate(s.missing(id))
			return s.entities.Offer(entity), body
		}
	}
}

// party returns the handle to show for an event's Target or Other. An event that a machine keeps may outlast the entity,
// or be restored without it.
func (s *Stage[E]) party(id flow.EntityID) E {
	entity, known := s.handles.Get(id)
	if !known && id != 0 {
		return s.removedHandle()
	}
	return entity
}

// removedHandle returns a handle that is not alive, to show in place of one that the stage does not have.
func (s *Stage[E]) removedHandle() E {
	var none E
	// A world that is reset, or that uses handles again, may have brought the last one to life.
	if (s.removed == none || s.entities.Offer(s.removed).Alive()) && !s.host.Locked() {
		s.removed = s.entities.NewRemoved()
	}
	return s.removed
}

// handle returns the game's handle of an entity that the engine knows, even if the game has just removed it.
func (s *Stage[E]) handle(id flow.EntityID) E {
	entity, _ := s.handles.Get(id)
	return entity
}
