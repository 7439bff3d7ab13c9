package stageparts

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// Framing is where the editor's user has put the camera. The zero Framing leaves it to the game and its sequences.
type Framing struct {
	Look    flow.Vec
	HasLook bool
	Zoom    float64 // a factor on the game's own, or 0 to leave the zoom alone
}

// Apply puts the framing in the place of a frame's camera. It also lifts a fade, which would hide what is being framed.
func (f Framing) Apply(frame *cinematics.Frame) *cinematics.Frame {
	if f == (Framing{}) {
		return frame
	}
	frame.Fade, frame.Camera.Shake = cinematics.Fade{}, flow.Vec{}
	if f.HasLook {
		frame.Camera.Look, frame.Camera.Weight = f.Look, 1
	}
	if f.Zoom != 0 {
		frame.Camera.Zoom = f.Zoom
	}
	return frame
}
