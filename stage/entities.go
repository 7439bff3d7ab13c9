package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Placement tells where and as what Spawn makes an entity. The zero Placement works.
type Placement struct {
	Name      string
	At        flow.Vec
	Rotation  float64    // degrees
	Variables []flow.Arg // entity variables
}

// Spawn makes an entity from a prefab, in the main level. Its scripts start in the next Update. Inside a query or
// a physics callback the entity is made then too, and Spawn returns the zero Entity.
func (s *Stage[E]) Spawn(prefab string, p Placement) (E, error) {
	if err := s.check(); err != nil {
		return *new(E), err
	}
	id, err := s.engine.Spawn(prefab, p.Name, core.Pose{At: p.At, Rotation: p.Rotation}, p.Variables)
	entity, _ := s.entities.Entity(id)
	return entity, err
}

// Named returns the entity that bears a name.
func (s *Stage[E]) Named(name string) (E, bool) {
	return s.entities.Entity(s.shownStage().engine.Named(name))
}

// Entity returns the entity that an id, such as that of a flow.Value, stands for.
func (s *Stage[E]) Entity(id flow.EntityID) (E, bool) { return s.entities.Entity(id) }

// ID returns an entity's id, which flow.Ref makes a value of. It is 0 for the game and for what is not on the stage.
func (s Subject) ID() flow.EntityID { return s.id }

// Name returns an entity's name, or "".
func (s Subject) Name() string {
	if entity := s.shownOrOwn().record(); entity != nil {
		return entity.Name
	}
	return ""
}

// Position returns where an entity is, as scripts see it.
func (s Subject) Position() flow.Vec { return s.pose().At }

// Rotation returns how an entity is turned, in degrees.
func (s Subject) Rotation() float64 { return s.pose().Rotation }

func (s Subject) pose() core.Pose { return s.shownOrOwn().stage.host.Pose(s.id) }

// Teleport puts an entity somewhere and stops it. However short the jump is, it crosses no volume on the way.
func (s Subject) Teleport(to flow.Vec) error {
	if err := s.checkEntity(); err != nil {
		return err
	}
	if _, err := core.Checked(flow.Vector(to), flow.TypeVec, "a position"); err != nil {
		return err
	}
	s.stage.withoutPreview(func() {
		s.stage.host.PutBack(s.id) // inside a query the preview has stayed, and its end would undo the jump
		s.stage.host.Teleport(s.id, to)
	})
	return nil
}

// Enabled reports whether an entity's volume, interactable and solid shape are on.
func (s Subject) Enabled() bool {
	entity := s.shown().record()
	return entity != nil && entity.Flags&core.EntityDisabled == 0
}

// SetEnabled switches an entity's volume, interactable and solid shape on or off.
func (s Subject) SetEnabled(on bool) error {
	if err := s.checkEntity(); err != nil {
		return err
	}
	return s.command(core.Input{Op: core.OpEnable, Value: flow.Bool(on)})
}

// Despawn removes an entity and its body in the next Update, as a script's despawn does. Unlike the world's
// RemoveEntity, which works too, it is safe inside queries.
func (s Subject) Despawn() error {
	err := s.checkEntity()
	if err == nil {
		s.stage.engine.Remove(s.id)
	}
	return err
}
