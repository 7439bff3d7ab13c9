package stage

import (
	"errors"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

var errOffStage = errors.New("stagecraft: the entity is not on the stage: it has been removed, or needs Attach")

// Subject is what events, scripts, variables and tags belong to: one entity, or the game as a whole.
type Subject struct {
	stage  *Base
	id     flow.EntityID // 0 for the game
	absent bool
}

// On returns the subject of an entity. If that is not on the stage, its changes return an error and its reads zero.
func (s *Stage[E]) On(entity E) Subject {
	id := s.entities.ID(entity)
	if id == 0 && s.engine.Ticking {
		// One that the game has removed can be read while its last events are delivered.
		if former := s.handles.Find(entity); s.host.IsLost(former) {
			id = former
		}
	}
	return s.subjectOf(id)
}

// OnID is On for an id, such as that of a flow.Value.
func (s *Base) OnID(id flow.EntityID) Subject {
	if !s.host.Present(id) {
		id = 0
	}
	return s.subjectOf(id)
}

// subjectOf returns the subject of an entity, which is absent for 0. One that a preview has made belongs to its copy.
func (s *Base) subjectOf(id flow.EntityID) Subject {
	if s.copy != nil && core.Index(id) > s.lastOwnIndex {
		s = s.copy
	}
	return Subject{stage: s, id: id, absent: id == 0}
}

// record returns the engine's entity, or its record for the game, or nil.
func (s Subject) record() *core.Entity {
	if s.id == 0 && !s.absent {
		return s.stage.engine.Game()
	}
	return s.stage.engine.Entity(s.id)
}

func (s Subject) check() error {
	switch {
	case s.stage.parts.Linked == nil:
		return errNotLoaded
	case s.absent:
		return errOffStage
	case s.stage.calledByPreview():
		return errCalledByPreview
	}
	return nil
}

func (s Subject) command(in core.Input) error {
	if err := s.check(); err != nil {
		return err
	}
	in.Entity = s.id
	return s.stage.engine.Command(in)
}

// Get returns a global variable, or an entity's. It is the zero Value if there is none, or it is not set.
func (s Subject) Get(name string) flow.Value {
	s = s.shown()
	e, entity := s.stage.engine, s.record()
	if entity == nil {
		return flow.Value{}
	}
	if s.id == 0 {
		if v := e.Program.Globals.Find(name); v != nil {
			return e.Globals[v.Slot]
		}
	} else if v := e.Program.EntityVars.Find(name); v != nil {
		return e.EntityVar(entity, v)
	}
	return flow.Value{}
}

// Set sets a declared global variable, or an entity's. The zero Value unsets it.
// Conditions that wait on it are checked in the next Update.
func (s Subject) Set(name string, value flow.Value) error {
	return s.command(core.Input{Op: core.OpSet, Name: name, Value: value})
}

// Tag gives the subject a tag.
func (s Subject) Tag(tag string) error {
	return s.command(core.Input{Op: core.OpTag, Name: tag, Value: flow.Bool(true)})
}

// Untag takes that very tag away.
func (s Subject) Untag(tag string) error {
	return s.command(core.Input{Op: core.OpTag, Name: tag, Value: flow.Bool(false)})
}

// Tagged reports whether the subject holds a tag, or one below it: A.B satisfies A.
func (s Subject) Tagged(tag string) bool {
	s = s.shown()
	e, entity := s.stage.engine, s.record()
	index, known := e.Program.Tags.Index(tag)
	return known && entity != nil && e.HasTag(entity, index)
}

// AppendTagged appends the entities that have a tag, oldest first.
func (s *Stage[E]) AppendTagged(list []E, tag string) []E {
	s.tagged = s.AppendTaggedIDs(s.tagged[:0], tag)
	for _, id := range s.tagged {
		entity, _ := s.entities.Entity(id)
		list = append(list, entity)
	}
	return list
}

// AppendTaggedIDs is AppendTagged for code that works with any stage.
func (s *Base) AppendTaggedIDs(list []flow.EntityID, tag string) []flow.EntityID {
	e := s.shownStage().engine
	index, known := e.Program.Tags.Index(tag)
	if !known {
		return list
	}
	first := len(list)
	for _, holder := range e.Tags.From(core.Right, index) {
		if id := e.Entities.At(holder).ID; s.host.Present(id) {
			list = append(list, id)
		}
	}
	slices.Sort(list[first:])
	return list
}

var errNoEntity = errors.New("stagecraft: this needs an entity, as from Stage.On, and not the game as a whole")

// checkEntity is check for what only an entity can do.
func (s Subject) checkEntity() error {
	switch err := s.check(); {
	case err != nil:
		return err
	case s.id == 0:
		return errNoEntity
	case s.record() == nil:
		return errOffStage
	}
	return nil
}
