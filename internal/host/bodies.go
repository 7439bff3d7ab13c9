package host

import (
	"errors"
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// body is an entity's physics body, with what the host last saw of it.
type body struct {
	physics.Body
	made     bool      // it goes with its entity, whoever removes that
	velocity sense.Vec // with which it goes into the next step, unless the game changes it
	figure   sense.Figure
}

func (b *body) setVelocity(velocity sense.Vec, spin float64) {
	b.velocity = velocity
	b.SetVelocity(flow.Vec(velocity), spin)
}

func (h *Host) body(id flow.EntityID) *body { return h.placements.peek(id).body }

// movingBody returns an entity's body if the space moves it, and otherwise nil.
func (h *Host) movingBody(id flow.EntityID) *body {
	if b := h.body(id); b != nil && b.Kind() != flow.Static {
		return b
	}
	return nil
}

// Body returns an entity's body, or nil.
func (h *Host) Body(id flow.EntityID) physics.Body {
	if b := h.body(id); b != nil && h.roster.find(id) != nil {
		return b.Body
	}
	return nil
}

// CountBodies returns how many entities have a body.
func (h *Host) CountBodies() int { return h.bodies }

// checkBody refuses a body that belongs to an entity other than these two, unless the game has removed that one.
func (h *Host) checkBody(given physics.Body, id, alsoID flow.EntityID) error {
	if given == nil {
		return nil
	}
	if h.space == nil {
		return errors.New("a stage needs Options.Physics to take a body")
	}
	if owner := given.Owner(); owner != 0 && owner != id && owner != alsoID {
		if h.Present(owner) {
			return fmt.Errorf("that body belongs to %s", h.Engine.Label(owner))
		}
		h.Lost(owner)
		h.dropBody(owner)
	}
	return nil
}

// SetBody gives an entity one of the game's bodies, or none. On an entity that the stage made,
// the body is moved to where the entity is, and takes the place in the space of the one that it had.
func (h *Host) SetBody(id flow.EntityID, given physics.Body) error {
	if !h.Present(id) {
		return errNoEntity
	}
	if given != nil && given.Owner() == id {
		return nil
	}
	made := !h.roster.find(id).is(flagExternal)
	if made && h.Locked() {
		return fmt.Errorf("the body of %s cannot be replaced during a query or a physics step", h.Engine.Label(id))
	}
	if err := h.checkBody(given, id, 0); err != nil {
		return err
	}
	pose := h.pose(id)
	if old := h.body(id); old != nil && old.made {
		old.Remove()
	}
	h.dropBody(id)
	if made && given != nil {
		given.SetPose(pose.Physics())
	}
	if given != nil {
		h.giveBody(id, given, made)
	}
	if made || given == nil {
		h.writePose(id, pose)
	}
	h.finish(id)
	return nil
}

func (h *Host) giveBody(id flow.EntityID, given physics.Body, made bool) {
	given.Join(id)
	h.bodies++
	velocity, _ := given.Velocity()
	h.placements.of(id).Pose = sense.PoseOf(given.Pose())
	extra := h.placements.extra(id)
	extra.body, extra.unwritten = &body{Body: given, made: made, velocity: sense.Vec(velocity)}, false
	h.sensors.drop(sense.Actor, id)
	h.senseBody(id)
	given.SetSolid(h.mode(id) != sense.Off)
	h.RecordContacts()
}

// senseBody makes a body an actor with the shape that it has now, unless it is static.
func (h *Host) senseBody(id flow.EntityID) {
	b := h.movingBody(id)
	if b == nil {
		h.sensors.drop(sense.Actor, id)
		return
	}
	b.figure.SetPieces(b.Shape())
	h.sensors.add(sense.Actor, id, h.Placement(id).Pose, h.mode(id))
	h.sensors.setBodyFigure(id, &b.figure)
}

// dropBody forgets an entity's body, and leaves it as the game gave it. The entity stays where the body was.
func (h *Host) dropBody(id flow.EntityID) {
	h.noteSolid(id)
	if b := h.body(id); b != nil {
		h.placements.of(id).Pose, h.placements.extra(id).body = sense.PoseOf(b.Pose()), nil
		b.Leave()
		h.bodies--
		h.sensors.drop(sense.Actor, id)
	}
}

// releaseGamesBody lets go of the body of an entity that the game has removed, unless it is to go with the entity.
func (h *Host) releaseGamesBody(id flow.EntityID) {
	if b := h.body(id); b != nil && !b.made {
		h.dropBody(id)
	}
}

// followBodies reads the bodies, and passes their moves on to the sensors and the world.
func (h *Host) followBodies() {
	var elapsed float64
	var readings []physics.Reading
	if h.space != nil {
		elapsed, readings = h.space.Sync()
	}
	// Steps before the first tick or across a restore tell nothing of the game's pace.
	if elapsed > 0 && h.contacts.stepped {
		h.stepTime = elapsed
	}
	h.contacts.stepped = h.contacts.stepped || elapsed > 0
	h.movedBodies = h.movedBodies[:0]
	for i := range readings {
		h.followBody(&readings[i])
	}
	// The game's code has waited until now, since it may add bodies or take them away.
	for i := range readings {
		if readings[i].Changed {
			h.finish(readings[i].Owner)
		}
	}
	h.continueOrders(elapsed > 0)
	if len(readings) > 0 {
		h.world.FollowBodies(readings, h.movedBodies)
	}
}

func (h *Host) followBody(reading *physics.Reading) {
	id, index := reading.Owner, core.Index(reading.Owner)
	if reading.Changed {
		h.senseBody(id)
	}
	pose, b := &h.placements.list[index].Pose, h.placements.extras[index].body
	if order := h.orders.find(id); order != nil && order.Driven && b.Kind() != flow.Static {
		reading.Pose = order.Target.Physics() // continueOrders puts it there
	}
	if *pose == sense.PoseOf(reading.Pose) {
		b.velocity = sense.Vec(reading.Velocity)
		return
	}
	teleported := !h.isShortMove(pose, sense.Vec(reading.Pose.At)) && h.bodyJumped(*pose, b.velocity, reading)
	*pose, b.velocity = sense.PoseOf(reading.Pose), sense.Vec(reading.Velocity)
	h.sensors.move(id, *pose, teleported)
	h.noteSolid(id)
	if b.made {
		h.movedBodies = append(h.movedBodies, id)
	}
}

// bodyJumped reports whether neither a body's velocity before the step nor that after it explains its move.
func (h *Host) bodyJumped(from sense.Pose, before sense.Vec, reading *physics.Reading) bool {
	to := sense.PoseOf(reading.Pose)
	return h.jumped(from, to, before) && h.jumped(from, to, sense.Vec(reading.Velocity))
}
