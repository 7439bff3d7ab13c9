package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// This file reads and writes single entities' components for the host.

func (w *entities) transform(entity ecs.Entity) *components.Transform {
	return (*components.Transform)(w.world.GetUnchecked(entity, w.ids.transform))
}

func transformOf(p sense.Pose) components.Transform {
	return components.Transform{Position: flow.Vec(p.At), Angle: p.Angle}
}

// ownsPosition reports whether the game keeps an entity's position in a component of its own.
func (w *entities) ownsPosition(entity ecs.Entity) (owns bool) {
	if w.position.Get != nil {
		_, owns = w.position.Get(entity)
	}
	return owns
}

func (w *entities) Pose(id flow.EntityID, last sense.Pose) (sense.Pose, bool) {
	if entity, ok := w.Entity(id); ok {
		return w.poseOf(entity, last)
	}
	return last, false
}

// poseOf reads the Transform, and then the game's own position, which overrides that in it.
func (w *entities) poseOf(entity ecs.Entity, pose sense.Pose) (_ sense.Pose, held bool) {
	if t := w.transform(entity); t != nil {
		pose, held = sense.Pose{At: sense.Vec(t.Position), Angle: t.Angle}, true
	}
	if w.position.Get != nil {
		if at, ok := w.position.Get(entity); ok {
			pose.At, held = sense.Vec(at), true
		}
	}
	return pose, held
}

// SetPose gives the entity a Transform if nothing else that it has can hold the pose.
func (w *entities) SetPose(id flow.EntityID, pose sense.Pose) bool {
	entity, ok := w.Entity(id)
	if !ok {
		return !w.world.IsLocked() // it may have yet to be made
	}
	owns := w.ownsPosition(entity)
	if owns {
		w.position.Set(entity, flow.Vec(pose.At))
	}
	if w.transform(entity) == nil {
		if owns && pose.Angle == 0 || w.host.Body(id) != nil {
			return true
		}
		if w.world.IsLocked() {
			return false
		}
	}
	if w.require(entity, w.ids.transform, true) {
		*w.transform(entity) = transformOf(pose)
	}
	return true
}

func (w *entities) Parts(id flow.EntityID) (host.Parts, bool) {
	if entity, ok := w.Entity(id); ok {
		return w.partsOf(entity), true
	}
	return host.Parts{}, false
}

func (w *entities) partsOf(entity ecs.Entity) (p host.Parts) {
	if c := (*components.Actor)(w.world.GetUnchecked(entity, w.ids.actor)); c != nil {
		p.HasActor, p.Actor = true, host.Actor{Shape: hostShape(c.Shape)}
	}
	if c := (*components.Volume)(w.world.GetUnchecked(entity, w.ids.volume)); c != nil {
		p.HasVolume, p.Volume = true, host.Volume{Shape: hostShape(c.Shape), Tag: host.Text(c.Tag)}
	}
	if c := (*components.Interactable)(w.world.GetUnchecked(entity, w.ids.interactable)); c != nil {
		p.HasInteractable, p.Interactable = true, host.Interactable{Range: c.Range, Prompt: host.Text(c.Prompt)}
	}
	return p
}

func (w *entities) SetParts(id flow.EntityID, parts *host.Parts) {
	entity, _ := w.handles.Get(id)
	if w.require(entity, w.ids.actor, parts.HasActor) {
		*(*components.Actor)(w.world.Get(entity, w.ids.actor)) = components.Actor{Shape: componentShape(parts.Actor.Shape)}
	}
	if w.require(entity, w.ids.volume, parts.HasVolume) {
		volume := components.Volume{Shape: componentShape(parts.Volume.Shape), Tag: components.Text(parts.Volume.Tag)}
		*(*components.Volume)(w.world.Get(entity, w.ids.volume)) = volume
	}
	if w.require(entity, w.ids.interactable, parts.HasInteractable) {
		usable := components.Interactable{Range: parts.Interactable.Range, Prompt: components.Text(parts.Interactable.Prompt)}
		*(*components.Interactable)(w.world.Get(entity, w.ids.interactable)) = usable
	}
}

func (w *entities) SetBody(id flow.EntityID, body physics.Body) {
	if entity, _ := w.handles.Get(id); w.require(entity, w.ids.body, body != nil) {
		(*components.Body)(w.world.Get(entity, w.ids.body)).Kind = body.Kind()
	}
}

func hostShape(s components.Shape) host.Shape {
	return host.Shape{Size: s.Size, Radius: s.Radius, Outline: host.Outline(s.Outline)}
}

func componentShape(s host.Shape) components.Shape {
	return components.Shape{Size: s.Size, Radius: s.Radius, Outline: components.Outline(s.Outline)}
}

// Shape returns any shape, such as a polygon, as a component holds it.
func (s *Set) Shape(shape flow.Shape) components.Shape {
	return componentShape(s.entities.host.Shape(shape))
}

// ShapeOf returns the shape that a component holds.
func (s *Set) ShapeOf(shape components.Shape) flow.Shape {
	return s.entities.host.ShapeOf(hostShape(shape))
}
