package inspector

import "github.com/stagecraft/stagecraft/flow"

// OnScreen returns where a point of the world was last drawn.
func (in *Inspector) OnScreen(p flow.Vec) flow.Vec { return in.world.project(p) }

// ScrubTo moves the playhead of the open sequence.
func (in *Inspector) ScrubTo(seconds float64) { in.scrubTo(seconds) }

// KeyTime returns the time at which a drag would make a key.
func (in *Inspector) KeyTime() float64 { return in.keyTime() }

// Sketched returns the points of the lines that the editor draws in the world.
func (in *Inspector) Sketched() []flow.Vec { return in.world.sketch.points }
