package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Path is the way that a track of points takes through its keys, for an editor to draw. The zero Path has no keys.
type Path struct {
	curve
	points []flow.Vec
}

// Clear takes all the keys away, and keeps their memory.
func (p *Path) Clear() { p.times, p.eases, p.points = p.times[:0], p.eases[:0], p.points[:0] }

// Add adds a key, which is no earlier than the others.
func (p *Path) Add(seconds float64, ease cinematics.Easing, point flow.Vec) {
	const perSecond = 1e6 // only the ratios of times count
	p.times, p.eases, p.points = append(p.times, round(seconds*perSecond)), append(p.eases, ease), append(p.points, point)
}

// Towards returns where the track is on its way to a key, when a fraction of the time since the key before has passed.
func (p *Path) Towards(key int, fraction float64) flow.Vec {
	return p.blendPoints(segment{key - 1, key, fraction}, func(key int) flow.Vec { return p.points[key] })
}

func (c *curve) blendPoints(at segment, pointAt func(key int) flow.Vec) flow.Vec {
	return flow.Vec{
		X: c.blend(at, func(key int) float64 { return pointAt(key).X }),
		Y: c.blend(at, func(key int) float64 { return pointAt(key).Y }),
	}
}

// KeyValue returns what a key of a property track comes to in a run, or the unset value. Keys count in the order of time,
// and the value at the start is the first if no key is at 0.
func (s *Sequencer) KeyValue(run *core.Run, track *core.Place, key int) flow.Value {
	root := s.engine.Threads.At(run.Root)
	if seq := s.sequenceOf(root); seq != nil && root.Step != seq.queued.Index {
		for _, property := range seq.properties {
			if track != nil && property.place.Pos == track.Pos && key < len(property.values) {
				return property.keyValue(s.engine, root, key)
			}
		}
	}
	return flow.Value{}
}
