package sequence

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// cameraTarget is what a camera key looks at: a point, or an entity that it follows.
type cameraTarget struct {
	// point is the point. For an entity it is a variable with the place where that was last seen.
	point operand

	entity   operand
	declared *core.Name     // set if the key gives the entity by its name
	lastName *core.Variable // holds the entity's name once it has been removed, so that a respawn can be found
}

// followed returns the entity that the camera follows now, or nil. Once the first has gone, that is whichever has its name.
func (target *cameraTarget) followed(e *core.Engine, root *core.Thread) *core.Entity {
	if target.lastName == nil {
		return nil
	}
	if entity := e.Entity(target.entity.value(e, root).Entity()); entity != nil {
		return entity
	}
	if name := e.Slot(root, target.lastName).Text(); name != "" {
		return e.Entity(e.NamedIn(e.RunOf(root).Level, name))
	}
	if target.declared != nil {
		return e.Entity(e.NamedIn(e.RunOf(root).Level, target.declared.Text))
	}
	return nil
}

// locate returns the point to look at, or the unset value if there is none.
func (target *cameraTarget) locate(e *core.Engine, root *core.Thread, locate locator) flow.Value {
	if entity := target.followed(e, root); entity != nil {
		return flow.Vector(locate(entity.ID))
	}
	return target.point.value(e, root)
}

// BeforeRemoval is called just before entities leave the world. Each camera key that follows one of them notes where
// it is, so that the camera stays there.
func (s *Sequencer) BeforeRemoval(e *core.Engine) {
	if !s.followsEntities {
		return
	}
	s.engine = e
	s.refresh()
	for _, index := range s.active.visible {
		active := &s.active.sequences[index]
		if active.ended || len(active.seq.followed) == 0 && active.seq.depth == 0 {
			continue
		}
		s.writtenPositions = s.appendPositions(s.writtenPositions[:0], active.anchor(), active.direction())
		for _, at := range s.writtenPositions {
			for i := range at.seq.followed {
				at.seq.followed[i].noteRemoval(e, at)
			}
		}
	}
}

func (target *cameraTarget) noteRemoval(e *core.Engine, at position) {
	if at.root.Ticket != at.ticket {
		return // the game's position hook has ended the run
	}
	entity := target.followed(e, at.root)
	if entity == nil || e.Alive(entity.ID) {
		return
	}
	visitor := e.Visit(at.root)
	seen := flow.Vector(e.World.Pose(entity.ID).At)
	*e.Slot(at.root, target.point.variable), *e.Slot(at.root, target.lastName) = seen, flow.Text(entity.Name)
	e.Leave(visitor)
}
