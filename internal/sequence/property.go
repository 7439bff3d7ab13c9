package sequence

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Property is a value of an entity that the game keeps. A colour travels as an int: see PackColour.
type Property struct {
	cinematics.Property
	// Get returns the unset value if the entity lacks the property. Get and Set are nil for one that is only declared.
	Get    func(flow.EntityID) flow.Value
	Set    func(flow.EntityID, flow.Value)
	Floats Floats // may be nil
}

// valueType is the type that the property's values have in a track.
func (p *Property) valueType() flow.Type {
	switch p.Type {
	case cinematics.PropertyInt, cinematics.PropertyColor:
		return flow.TypeInt
	case cinematics.PropertyBool:
		return flow.TypeBool
	case cinematics.PropertyVec:
		return flow.TypeVec
	default:
		return flow.TypeFloat
	}
}

// target is the kind of thing that a property track writes.
type target uint8

const (
	toVariable target = iota
	toEntityVariable
	toPosition
	toRotation
	toGame // one of the game's properties
)

// blending is how the values between two keys are found.
type blending uint8

const (
	stepwise blending = iota
	asNumber
	asAngle
	asVector
	asColour
)

// propertyTrack animates one value.
type propertyTrack struct {
	place *core.Place

	// What it writes.
	target        target
	typ           flow.Type
	variable      *core.Variable // for toVariable and toEntityVariable
	property      *Property      // for toGame
	propertyIndex int32          // in Sequencer.Properties
	actor         *core.Variable // holds the entity; nil for self, and for toVariable

	// Its keys.
	curve
	values   []operand
	blending blending
	end      int64 // the time of the last
	leadIn   bool  // the first is not written, and stands for the value at the start

	before  *core.Variable // captures the value at the start, if that is needed
	restore bool           // whether that value is put back at the end
}

// actorOf returns the entity whose property the track writes in a run, and whether there is anything to write to.
func (track *propertyTrack) actorOf(e *core.Engine, root *core.Thread) (actor flow.EntityID, ok bool) {
	switch {
	case track.target == toVariable:
		return 0, true
	case track.actor == nil:
		actor = e.RunOf(root).Self
	default:
		actor = e.Slot(root, track.actor).Entity()
	}
	return actor, e.Alive(actor)
}

// keyValue returns the value of a key. A variable that was unset at the start begins at its first written key.
func (track *propertyTrack) keyValue(e *core.Engine, root *core.Thread, key int) flow.Value {
	value := track.values[key].value(e, root)
	if key == 0 && track.leadIn && !value.IsSet() {
		return track.values[1].value(e, root)
	}
	return value
}

// sample returns the track's value at a point. It is not ok if a key could not be worked out, or the value overflows.
func (track *propertyTrack) sample(e *core.Engine, root *core.Thread, at segment) (value flow.Value, ok bool) {
	from, to := track.keyValue(e, root, at.from), track.keyValue(e, root, at.to)
	switch {
	case !from.IsSet() || !to.IsSet():
		return value, false
	case at.fraction >= 1:
		value = to
	case at.fraction <= 0 || track.blending == stepwise:
		value = from
	default:
		value = track.blendValues(at, func(key int) flow.Value { return track.keyValue(e, root, key) })
	}
	return value, core.Finite(value)
}

func (track *propertyTrack) blendValues(at segment, valueAt func(key int) flow.Value) flow.Value {
	switch track.blending {
	case asColour:
		return track.blendColour(at, valueAt)
	case asVector:
		return flow.Vector(track.blendPoints(at, func(key int) flow.Vec { return valueAt(key).Vec() }))
	case asAngle:
		// Each key is taken the short way round from its neighbour.
		from := valueAt(at.from).Float()
		to := nearestAngle(valueAt(at.to).Float(), from)
		return flow.Float(track.blend(at, func(key int) float64 {
			if key > at.to {
				return nearestAngle(valueAt(key).Float(), to)
			}
			return nearestAngle(valueAt(key).Float(), from)
		}))
	}
	number := track.blend(at, func(key int) float64 { return valueAt(key).Float() })
	switch track.typ {
	case flow.TypeInt:
		// The bounds are there because processors disagree on what an overflow gives.
		return flow.Int(round(min(max(number, -1<<62), 1<<62)))
	case flow.TypeDuration:
		return flow.Seconds(number)
	default:
		return flow.Float(number)
	}
}

// nearestAngle returns the angle that points the same way as one, and is within half a turn of another.
func nearestAngle(degrees, other float64) float64 {
	if math.Abs(degrees-other) <= 180 {
		return degrees
	}
	return other + math.Remainder(degrees-other, 360)
}

// read returns what the track's target holds, for the current thread's run.
func (track *propertyTrack) read(e *core.Engine) flow.Value {
	actor, ok := track.actorOf(e, e.Current)
	switch {
	case !ok:
		return flow.Value{}
	case track.target == toVariable:
		return *e.Slot(e.Current, track.variable)
	case track.target == toEntityVariable:
		return e.EntityVar(e.Entity(actor), track.variable)
	case track.target == toPosition:
		return flow.Vector(e.World.Pose(actor).At)
	case track.target == toRotation:
		return flow.Float(e.World.Pose(actor).Rotation)
	}
	value := e.AskGame(func() core.Answer {
		if track.property.Get == nil {
			return core.Answer{Value: core.Zero(track.typ)}
		}
		return core.Answer{Value: track.property.Get(actor)}
	}).Value
	if !value.IsSet() {
		e.Faultf(flow.CodeBadValue, "%s does not have the component that holds %s", e.Label(actor), track.property.Name)
	}
	return value
}
