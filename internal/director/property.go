package director

import (
	"math"
	"sort"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Property is a value of an entity that the game keeps. A colour travels as an int, 0xRRGGBBAA.
type Property struct {
	cinematics.Property
	// Get returns the unset value if the entity lacks the property. It is nil for a property that is only declared.
	Get    func(flow.EntityID) flow.Value
	Set    func(flow.EntityID, flow.Value)
	Floats Floats // may be nil
}

// Floats is a quicker way to set a float property, for entities that were given to Bind.
type Floats interface {
	Bind(flow.EntityID)
	Set(*Batch)
}

// target is the kind of thing that a property track writes.
type target uint8

const (
	toVariable target = iota
	toEntityVariable
	toPosition
	toRotation
	toGame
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

type propertyTrack struct {
	place    *core.Place
	target   target
	variable *core.Variable
	game     *Property
	property int32          // its index
	actor    *core.Variable // nil for self, and for toVariable
	typ      flow.Type
	blending blending
	before   *core.Variable // the value at the start, if that is needed
	restore  bool
	leadIn   bool // the first key stands for the value at the start
	curve
	values []operand
	end    int64
}

func (track *propertyTrack) audience() audience {
	if track.target == toGame {
		return forGame
	}
	return forScripts
}

// curve is the times and eases of a track's keys. The first is at 0.
type curve struct {
	times []int64
	eases []shape
}

// segment returns the keys between which a time lies. From the last key on, both are that one.
func (c *curve) segment(time float64) (from, to int) {
	to = sort.Search(len(c.times), func(i int) bool { return c.times[i] > int64(time) })
	return max(to-1, 0), min(to, len(c.times)-1)
}

// at also returns the fraction of the time between them that has passed.
func (c *curve) at(time int64) (from, to int, fraction float64) {
	if from, to = c.segment(float64(time)); from == to {
		return from, to, 1
	}
	return from, to, float64(time-c.times[from]) / float64(c.times[to]-c.times[from])
}

// between returns a number on the way from one key to the next, given the number at any key.
func (c *curve) between(from, to int, fraction float64, number func(key int) float64) float64 {
	if !c.eases[to].IsSpline() {
		return cinematics.Lerp(number(from), number(to), c.eases[to].At(fraction))
	}
	knot := func(key int) cinematics.Knot { return cinematics.Knot{Time: float64(c.times[key]), Value: number(key)} }
	return cinematics.Spline(knot(max(from-1, 0)), knot(from), knot(to), knot(min(to+1, len(c.times)-1)), fraction)
}

// actorOf returns whose property a track writes, and whether there is something to write to.
func (track *propertyTrack) actorOf(e *core.Engine, t *core.Thread) (actor flow.EntityID, there bool) {
	switch {
	case track.target == toVariable:
		return 0, true
	case track.actor == nil:
		actor = e.RunOf(t).Self
	default:
		actor = e.Slot(t, track.actor).Entity()
	}
	return actor, e.Alive(actor)
}

// key returns a key's value. A variable that was unset at the start begins at its first key.
func (track *propertyTrack) key(e *core.Engine, t *core.Thread, i int) *flow.Value {
	if value := &track.values[i]; value.kept == nil {
		return &value.fixed
	}
	return track.keptKey(e, t, i)
}

func (track *propertyTrack) keptKey(e *core.Engine, t *core.Thread, i int) *flow.Value {
	value := track.values[i].in(e, t)
	if i == 0 && track.leadIn && !isSet(*value) {
		return track.values[1].in(e, t)
	}
	return value
}

// sample is value, and reports whether that can be written.
func (track *propertyTrack) sample(e *core.Engine, t *core.Thread, from, to int, fraction float64) (value flow.Value, ok bool) {
	value = track.value(e, t, from, to, fraction)
	return value, isSet(value) && core.Finite(value)
}

// value returns the track's value between two keys, or the unset value if one of them could not be worked out.
func (track *propertyTrack) value(e *core.Engine, t *core.Thread, from, to int, fraction float64) flow.Value {
	first, last := track.key(e, t, from), track.key(e, t, to)
	switch {
	case !isSet(*first) || !isSet(*last):
		return flow.Value{}
	case fraction >= 1:
		return *last
	case fraction <= 0 || track.blending == stepwise:
		return *first
	}
	part := func(of func(flow.Value) float64) float64 {
		return track.between(from, to, fraction, func(key int) float64 { return of(*track.key(e, t, key)) })
	}
	switch track.blending {
	case asAngle:
		ahead := nearest(last.Float(), first.Float())
		return number(track.typ, track.between(from, to, fraction, func(key int) float64 {
			if key > to {
				return nearest(track.key(e, t, key).Float(), ahead)
			}
			return nearest(track.key(e, t, key).Float(), first.Float())
		}))
	case asVector:
		return flow.Vector(flow.Vec{
			X: part(func(v flow.Value) float64 { return v.Vec().X }),
			Y: part(func(v flow.Value) float64 { return v.Vec().Y }),
		})
	case asColour:
		return track.blendColour(from, to, fraction, func(key int) flow.Value { return *track.key(e, t, key) })
	default:
		return number(track.typ, part(flow.Value.Float))
	}
}

// nearest returns the angle that points the same way and is within half a turn of another.
func nearest(degrees, to float64) float64 {
	if math.Abs(degrees-to) <= 180 {
		return degrees
	}
	return to + math.Remainder(degrees-to, 360)
}

func number(typ flow.Type, n float64) flow.Value {
	switch typ {
	case flow.TypeInt:
		// Processors disagree on what an overflow gives.
		return flow.Int(round(min(max(n, -1<<62), 1<<62)))
	case flow.TypeDuration:
		return flow.Seconds(n)
	default:
		return flow.Float(n)
	}
}

func (p *Property) valueType() flow.Type {
	return [...]flow.Type{flow.TypeFloat, flow.TypeInt, flow.TypeBool, flow.TypeVec, flow.TypeInt}[p.Type%5]
}
