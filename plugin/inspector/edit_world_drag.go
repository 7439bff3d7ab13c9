package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/editor"
)

// entityGrip is the part of an entity that is dragged.
type entityGrip struct {
	entity flow.EntityID
	part   gripPart
	side   flow.Vec // of a box: -1, 0 or 1 along each axis
	point  int      // the index that a point of a polygon or a segment has, or is to have
	offset flow.Vec // from the cursor to the entity
}

type gripPart int

const (
	gripWhole gripPart = iota
	gripLever
	gripSize
	gripPoint
	gripNewPoint
)

// gripAtCursor returns the entity that a drag from the cursor would move. One that is large must be selected or held
// near its middle, so that a drag on a room's volume pans the picture and changes no file.
func (in *Inspector) gripAtCursor(selected flow.EntityID) entityGrip {
	const reach = 48
	u, w := &in.ui, &in.world
	if !u.Over(w.area) {
		return entityGrip{}
	}
	id := in.pick(u.Cursor)
	if id != selected && distance(w.project(in.shownParts().Host.Pose(id).At), u.Cursor) > reach {
		return entityGrip{}
	}
	return entityGrip{entity: id}
}

func (in *Inspector) offerDrag(grip entityGrip) {
	if grip.entity != 0 {
		grip.offset = minus(in.shownParts().Host.Pose(grip.entity).At, in.cursorInWorld())
		in.editing.world.drag.Offer(&in.ui, in.world.area, grip)
	}
}

// placementOf returns an entity's declared outline, at the pose that play has given it.
func (in *Inspector) placementOf(origin entityOrigin) editor.Placement {
	p := editor.PlacementOf(origin.template)
	p.Pose = in.shownParts().Host.Pose(origin.entity)
	return p
}

// draggedPose returns the pose that a drag of a whole entity or of its lever gives it, and shows that by the cursor.
func (in *Inspector) draggedPose(pose core.Pose, grip entityGrip) core.Pose {
	u := &in.ui
	if grip.part == gripLever {
		pose.Rotation = in.angleToCursor(pose.At)
		u.Explain(u.Join(u.Decimal(pose.Rotation, 'f', -1), "°"))
	} else {
		pose.At = in.snapPoint(plus(in.cursorInWorld(), grip.offset))
		u.Explain(in.pointText(pose.At))
	}
	return pose
}

// dragDeclared shows where a drag would leave an entity, and writes that into its declaration when it is let go.
func (in *Inspector) dragDeclared(grip entityGrip) {
	u, v, origin := &in.ui, &in.editing.world, in.originOf(grip.entity)
	if origin.template == nil {
		u.Explain(origin.sentence)
		return
	}
	from := in.placementOf(origin)
	to, verb := from, "Reshape "
	switch points := editor.Points(from.Outline); {
	case grip.part == gripWhole || grip.part == gripLever:
		to.Pose, verb = in.draggedPose(from.Pose, grip), "Move "
	case grip.part == gripSize:
		// The far side of a box stays put by moving the entity, which would also move a shape beside its volume.
		spec := &origin.template.Spec
		to = in.resized(from, grip.side, u.Alt || spec.Volume != nil && spec.Shape != nil || from.Pose != origin.template.Pose())
	case grip.point < len(points) || grip.part == gripNewPoint && grip.point == len(points):
		v.points = append(v.points[:0], points...)
		if grip.part == gripNewPoint {
			v.points = slices.Insert(v.points, grip.point, flow.Vec{})
		}
		v.points[grip.point] = in.cursorFrom(from.Pose)
		to.Outline = editor.WithPoints(to.Outline, v.points)
		u.Explain(in.pointText(v.points[grip.point]))
	}
	in.showPlacement(origin.entity, to, &grip)
	if v.drag.Dropped(u) {
		in.place(verb, origin, to)
	}
}

// place writes a placement into an entity's declaration.
func (in *Inspector) place(verb string, origin entityOrigin, to editor.Placement) {
	result, err := in.editing.Place(origin.template, in.placementOf(origin), to)
	in.applyEdit(verb+in.label(origin.entity), result, err)
}
